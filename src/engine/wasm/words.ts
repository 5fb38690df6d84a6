import type { Constant } from "./instantiate.js";

export interface WordsExports {
  memory: WebAssembly.Memory;
  WORDS: Constant;
  reserve(length: number): number;
}

/** The `reserve` of a sweep's kernel. Each count has an instance of its own, whose memory is garbage when it ends. */
export function reserverOf({ memory, WORDS, reserve }: WordsExports): (length: number) => Uint32Array | undefined {
  let words = new Uint32Array(0);
  return (length) => {
    if (length <= words.length) return words;
    // Growing is slow, and pages cost nothing until they are touched, so ask for more than is needed first.
    if (!reserve(1.5 * length) && !reserve(length)) return undefined;
    words = new Uint32Array(memory.buffer, WORDS.value);
    return words;
  };
}
