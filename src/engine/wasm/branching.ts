import binary from "../../../build/branching.wasm";
import { MAX_VERTICES } from "../../graph/bitboard.js";
import type { Branching, CycleSpelling } from "../branching.js";
import { batchRoom, FRAME } from "../branching.js";
import type { ArenaExports } from "./arena.js";
import { Arena } from "./arena.js";
import type { Constant } from "./instantiate.js";
import { loaderOf } from "./instantiate.js";

type Calls = "forget" | "setImage" | "begin" | "run" | "foundCount" | "isWriting" | "frameCount" | "settledEdges";
type Exports = ArenaExports &
  Pick<Branching, Calls> &
  Record<"ADJACENCY" | "VERTEX_OF" | "TRAIL" | "FRAMES", Constant> &
  Record<"setGraph" | "setOutput" | "take", (...args: (number | boolean)[]) => number>;

const instantiate = /* @__PURE__ */ loaderOf<Exports>(binary);

/** An instance that a listing has finished with. A new one would cost more than many a small listing does. */
let idle: Exports | undefined;
const MOST_IDLE_BYTES = 2 ** 23;

export function wasmBranching(spelling: CycleSpelling): Branching {
  const { size, labels, lead, rootPlace, isReversible } = spelling;
  const core = idle ?? instantiate();
  idle = undefined;
  const arena = new Arena(core);
  const width = lead.BYTES_PER_ELEMENT;
  const room = width * batchRoom(spelling);
  const [exits, work, texts, batch] = [4 * size, 6 * size, 2 * width * labels.length + 128, room].map((bytes) =>
    arena.allocate(bytes),
  );
  core.setGraph(size, spelling.labelled, Math.log2(width), exits, arena.copyIn(labels), work, texts);
  core.setOutput(
    arena.copyIn(lead),
    lead.byteLength,
    rootPlace === "first",
    rootPlace === "last",
    isReversible,
    batch,
    room,
  );
  const buffer = core.memory.buffer as ArrayBuffer;
  const tours = new (lead.constructor as Uint8ArrayConstructor)(buffer, batch, room / width);
  return {
    ...core,
    exits: new Uint16Array(buffer, exits, 2 * size).fill(0),
    adjacency: new Int32Array(buffer, core.ADJACENCY.value, 2 * MAX_VERTICES),
    vertexOf: new Uint16Array(buffer, core.VERTEX_OF.value, MAX_VERTICES),
    mates: new Uint8Array(buffer, core.FRAMES.value + 4 * FRAME.mates, MAX_VERTICES),
    trail: new Uint8Array(buffer, core.TRAIL.value, 2 * MAX_VERTICES),
    frames: new Int32Array(buffer, core.FRAMES.value, FRAME.words * MAX_VERTICES),
    take: () => tours.subarray(0, core.take() / width),
    release() {
      if (buffer.byteLength <= MOST_IDLE_BYTES) idle = core;
    },
  };
}
