// The twin of assembly/crossings.ts. Without SIMD it is quicker to take one tour at a time, with its edges as bits:
// crossing edges mostly lie the same distance apart, so a few shifts and masks find them all.

import { sizeOf } from "../../graph/bits.js";
import type { Indices } from "../../graph/types.js";
import type { Crossings, CrossingTable } from "../crossings.js";

/** Four numbers a test: a word, another, how far to turn the second, and the bits where both being set is a crossing. */
function testsOf({ lists }: CrossingTable): Int32Array {
  const tests = new Map<string, number[]>();
  for (const [edge, crossing] of lists) {
    for (const other of crossing) {
      const [low, high] = [Math.min(edge, other), Math.max(edge, other)];
      const key = [low >> 5, high >> 5, (high - low) & 31];
      const test = tests.get(String(key)) ?? [...key, 0];
      test[3] |= 1 << low;
      tests.set(String(key), test);
    }
  }
  return Int32Array.from([...tests.values()].flat());
}

function draw(tours: Indices, from: number, end: number, { offsets, closed }: CrossingTable, words: Int32Array): void {
  const middle = offsets.length >> 1;
  for (let word = 0; word < words.length; word++) words[word] = 0;
  for (let at = closed ? from : from + 1, square = tours[closed ? end - 1 : from]; at < end; square = tours[at++]) {
    const bit = (square + offsets[middle + tours[at] - square]) | 0;
    words[bit >> 5] |= 1 << bit;
  }
}

function crossingsIn(words: Int32Array, tests: Int32Array): number {
  let crossings = 0;
  for (let at = 0; at < tests.length; at += 4) {
    const other = words[tests[at + 1]];
    const turn = tests[at + 2];
    crossings =
      (crossings + sizeOf(words[tests[at]] & ((other >>> turn) | (other << (32 - turn))) & tests[at + 3])) | 0;
  }
  return crossings;
}

export function tsCrossings(table: CrossingTable): Crossings {
  const tests = testsOf(table);
  const words = new Int32Array(Math.ceil(table.size / 32));
  let totals = new Uint32Array(0);
  return (indices, length, step) => {
    const count = indices.length / length / step;
    if (totals.length < count) totals = new Uint32Array(2 * count);
    for (let tour = 0; tour < count; tour++) {
      draw(indices, tour * step * length, (tour * step + 1) * length, table, words);
      totals[tour] = crossingsIn(words, tests);
    }
    return totals;
  };
}
