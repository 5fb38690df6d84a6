import binary from "../../../build/lift.wasm";
import { compose } from "../../board/symmetry.js";
import type { Covering, Lifting } from "../lift.js";
import type { Constant } from "./instantiate.js";
import { loaderOf } from "./instantiate.js";

interface Exports extends Record<"VOLTAGES" | "IMAGES" | "PRODUCTS" | "PATHS" | "DRAWINGS", Constant> {
  cover(size: number, length: number, area: number, generators: number, firstKind: number, lastKind: number): void;
  begin(count: number): void;
  run(most: number): number;
}

const instantiate = /* @__PURE__ */ loaderOf<Exports>(binary);

export function wasmLifting({
  size,
  length,
  area,
  voltages,
  images,
  generators,
  firstKind,
  lastKind,
}: Covering): Lifting {
  const core = instantiate();
  const bytes = new Uint8Array(core.memory.buffer);
  const setRows = (table: Int32Array | Uint8Array, place: Constant): void => {
    for (let row = 0; row * area < table.length; row++)
      bytes.set(table.subarray(row * area, (row + 1) * area), place.value + 256 * row);
  };
  setRows(voltages as Uint8Array, core.VOLTAGES);
  setRows(images, core.IMAGES);
  for (let pair = 0; pair < 64; pair++) bytes[core.PRODUCTS.value + pair] = compose(pair >> 3, pair & 7);
  core.cover(size, length, area, generators, firstKind, lastKind);
  return {
    begin(paths) {
      bytes.set(paths, core.PATHS.value);
      core.begin(paths.length / size);
    },
    run(drawings) {
      const count = core.run(drawings.length / length);
      drawings.set(bytes.subarray(core.DRAWINGS.value, core.DRAWINGS.value + count * length));
      return count;
    },
  };
}
