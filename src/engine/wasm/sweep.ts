import binary from "../../../build/sweep.wasm";
import type { Sweep } from "../sweep.js";
import { loaderOf } from "./instantiate.js";
import type { WordsExports } from "./words.js";
import { reserverOf } from "./words.js";

const instantiate = /* @__PURE__ */ loaderOf<Omit<Sweep, "reserve"> & WordsExports>(binary);

export function wasmSweep(): Sweep {
  const core = instantiate();
  return { ...core, reserve: reserverOf(core) };
}
