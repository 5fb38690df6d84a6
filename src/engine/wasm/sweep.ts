import binary from "../../../build/sweep.wasm";
import type { Sweep } from "../types.js";
import type { Constant } from "./instantiate.js";
import { loaderOf } from "./instantiate.js";

type Exports = Omit<Sweep, "reserve"> & { WORDS: Constant; reserve(length: number): number };

const instantiate = /* @__PURE__ */ loaderOf<Exports>(binary);

/** Each count has an instance of its own, whose memory is garbage when it ends. */
export function wasmSweep(): Sweep {
  const { memory, WORDS, reserve, link, advance, statesMade, retreat } = instantiate();
  let words = new Uint32Array(0);
  return {
    reserve(length) {
      if (length <= words.length) return words;
      // Growing is slow, and pages cost nothing until they are touched, so ask for more than is needed first.
      if (!reserve(1.5 * length) && !reserve(length)) return undefined;
      words = new Uint32Array(memory.buffer, WORDS.value);
      return words;
    },
    link,
    advance,
    statesMade,
    retreat,
  };
}
