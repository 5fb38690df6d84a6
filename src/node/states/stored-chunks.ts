// Chunks as files hold them: each one's words follow its `from`, `to`, `limbs` and number of words.

import type { Chunk } from "../../solvers/sweep/staged/chunk.js";
import { bytesOf } from "../../solvers/sweep/staged/chunk.js";

const HEAD_WORDS = 4;

export const storedBytesOf = (chunks: readonly Chunk[]): number => bytesOf(chunks) + 4 * HEAD_WORDS * chunks.length;

/** What to write, in order. No words are copied. */
export function viewsOf(chunks: readonly Chunk[]): Uint32Array[] {
  const heads = new Uint32Array(HEAD_WORDS * chunks.length);
  const views: Uint32Array[] = [];
  for (const [at, { from, to, limbs, words }] of chunks.entries()) {
    heads.set([from, to, limbs, words.length], at * HEAD_WORDS);
    views.push(heads.subarray(at * HEAD_WORDS, (at + 1) * HEAD_WORDS), words);
  }
  return views;
}

/** The chunks share the buffer of `stored`. */
export function chunksIn(stored: Uint32Array): Chunk[] {
  const chunks: Chunk[] = [];
  for (let at = 0; at < stored.length; at += HEAD_WORDS + stored[at + 3]) {
    const words = stored.subarray(at + HEAD_WORDS, at + HEAD_WORDS + stored[at + 3]);
    chunks.push({ from: stored[at], to: stored[at + 1], limbs: stored[at + 2], words });
  }
  return chunks;
}
