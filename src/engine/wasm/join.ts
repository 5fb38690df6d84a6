import binary from "../../../build/join.wasm";
import { MAX_VERTICES } from "../../graph/bitboard.js";
import { KEY_LANES } from "../../instance/edge-keys.js";
import type { Join, JoinTables } from "../join.js";
import { ARCS, JOIN_BATCH, JOIN_IMAGE, JOIN_TEXT_BYTES } from "../join.js";
import type { Constant } from "./instantiate.js";
import { loaderOf } from "./instantiate.js";

type Table =
  | ("ADJACENCY" | "NEEDS" | "FIXED_DEGREES" | "FIXED_LINKS" | "FIXED_MATES" | "EDGE_KEYS" | "FIXED_KEY")
  | ("CODES" | "IMAGES" | "IMAGES_BY_TIES" | "SEGMENTS" | "TEXT" | "BATCH" | "TIES");
type Exports = Omit<Join, keyof JoinTables | "batch" | "ties"> & Record<Table, Constant>;

const instantiate = /* @__PURE__ */ loaderOf<Exports>(binary);

/** Each listing has an instance of its own, so that its batches can be views of that memory. */
export function wasmJoin(): Join {
  const core = instantiate();
  const { buffer } = core.memory;
  return {
    ...core,
    adjacency: new Int32Array(buffer, core.ADJACENCY.value, 4 * MAX_VERTICES),
    needs: new Uint8Array(buffer, core.NEEDS.value, 2 * MAX_VERTICES),
    fixedDegrees: new Uint8Array(buffer, core.FIXED_DEGREES.value, 2 * MAX_VERTICES),
    fixedLinks: new Uint8Array(buffer, core.FIXED_LINKS.value, 4 * MAX_VERTICES),
    fixedMates: new Uint8Array(buffer, core.FIXED_MATES.value, 2 * MAX_VERTICES),
    edgeKeys: new Int16Array(buffer, core.EDGE_KEYS.value, KEY_LANES * ARCS),
    fixedKey: new Int16Array(buffer, core.FIXED_KEY.value, KEY_LANES),
    codes: new Uint8Array(buffer, core.CODES.value, MAX_VERTICES),
    images: new Uint8Array(buffer, core.IMAGES.value, 16 * JOIN_IMAGE.bytes),
    imagesByTies: new Uint16Array(buffer, core.IMAGES_BY_TIES.value, 2 ** KEY_LANES),
    segments: new Int32Array(buffer, core.SEGMENTS.value, 2 * ARCS),
    text: new Uint8Array(buffer, core.TEXT.value, JOIN_TEXT_BYTES),
    batch: new Uint8Array(buffer, core.BATCH.value - JOIN_BATCH.roomBefore, JOIN_BATCH.roomBefore + JOIN_BATCH.bytes),
    ties: new Uint16Array(buffer, core.TIES.value, JOIN_BATCH.mostTies),
  };
}
