// Halves the states at one line of a sweep, if the problem is the same in the mirror that reverses every line.
//
// Say that the degrees across the frontier are 2 1 1 0. Reflecting a tour with that pattern gives a tour with 0 1 1 2,
// so the two patterns have equally many tours. One of them is dropped, and the other's counts are doubled (in
// bucket.ts). A pattern that is its own reflection, such as 1 2 2 1, is left alone.
//
// This can be done only once, since the states that remain are no longer symmetric. It is done at the middle line,
// which has the most states.

import type { ByPattern } from "./patterns.js";
import { BUCKET_BLOCKS, bucketCount, tabulate } from "./patterns.js";
import type { Stage } from "./plan.js";
import { innerCount } from "./plan.js";

/**
 * A pattern's side is `byOuter[outer] + byInner[inner]`, and reflecting the pattern negates its side. Patterns with a
 * positive side are dropped, and those with a negative side doubled. Only a symmetric pattern has side 0.
 */
export function sidesOf({ mirroredSlots = [], touched, untouched, hasEnds }: Stage): ByPattern {
  const weightOf = (slot: number): number =>
    mirroredSlots.reduce((sum, [a, b], place) => sum + 3 ** place * (Number(slot === a) - Number(slot === b)), 0);
  function tableOf(weights: readonly number[]): Int32Array {
    // `tabulate` takes a negative term for `NO_ADDRESS`. So each term gets an offset, and the offsets' total, which is
    // `table[0]`, is subtracted afterwards.
    const table = tabulate(weights.map((weight) => (digit: number) => digit * weight + 2 * Math.abs(weight)));
    for (let at = table.length - 1; at >= 0; at--) table[at] -= table[0];
    return table;
  }
  return {
    byOuter: tableOf(untouched.map(weightOf)),
    byInner: tableOf([...touched.map(weightOf), ...(hasEnds ? [0] : [])]),
  };
}

/** Clears the patterns with a positive side from `bits`, a stage's feasible patterns. Returns how many it cleared. */
export function dropImages(stage: Stage, bits: Int32Array): number {
  const { byOuter, byInner } = sidesOf(stage);
  const [buckets, patterns] = [bucketCount(stage), innerCount(stage)];
  let dropped = 0;
  for (let word = 0; word < bits.length; word++) {
    for (let blocks = bits[word]; blocks !== 0; blocks &= blocks - 1) {
      const outer = Math.floor(word / patterns) + (BUCKET_BLOCKS - 1 - Math.clz32(blocks & -blocks)) * buckets;
      if (byOuter[outer] + byInner[word % patterns] <= 0) continue;
      bits[word] ^= blocks & -blocks;
      dropped++;
    }
  }
  return dropped;
}
