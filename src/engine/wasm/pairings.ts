import binary from "../../../build/pairings.wasm";
import type { Pairings } from "../pairings.js";
import { loaderOf } from "./instantiate.js";
import type { WordsExports } from "./words.js";
import { reserverOf } from "./words.js";

const instantiate = /* @__PURE__ */ loaderOf<Omit<Pairings, "reserve"> & WordsExports>(binary);

export function wasmPairings(): Pairings {
  const core = instantiate();
  return { reserve: reserverOf(core), open: core.open, gather: core.gather, retreat: core.retreat };
}
