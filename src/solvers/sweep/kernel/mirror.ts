// Where a mirror keeps the problem and the part of the board that is swept, a state and its image have as many tours. So
// of each two patterns that are images, one is dropped and the other counted twice. This holds at only one line, since
// what is left is no longer symmetric; the middle line has the most states.

import { BUCKET_BLOCKS, bucketCount, tabulate } from "./patterns.js";
import type { Stage } from "./plan.js";
import { innerCount } from "./plan.js";

/** `byOuter[outer] + byInner[inner]` is positive for a pattern to drop, negative for its image, and 0 if it is its own. */
export function sidesOf({
  mirroredSlots = [],
  touched,
  untouched,
  hasEnds,
}: Stage): Record<"byOuter" | "byInner", Int32Array> {
  const weightOf = (slot: number): number =>
    mirroredSlots.reduce((sum, [a, b], place) => sum + 3 ** place * (Number(slot === a) - Number(slot === b)), 0);
  function tableOf(weights: readonly number[]): Int32Array {
    // A table's parts may not be negative, so each is raised, and the sum lowered again.
    const table = tabulate(weights.map((weight) => (digit: number) => digit * weight + 2 * Math.abs(weight)));
    for (let at = table.length - 1; at >= 0; at--) table[at] -= table[0];
    return table;
  }
  return {
    byOuter: tableOf(untouched.map(weightOf)),
    byInner: tableOf([...touched.map(weightOf), ...(hasEnds ? [0] : [])]),
  };
}

/** Takes the patterns to drop out of a stage's feasible ones. Returns how many there were. */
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
