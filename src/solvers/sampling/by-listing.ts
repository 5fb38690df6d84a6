// Exactly uniform tours, for a problem whose tours can all be listed and kept.

import type { Indices } from "../../board/types.js";
import type { Slices } from "../batch.js";
import type { Draw, Means } from "./draw.js";

/** Undefined if the tours take more than `mostBytes`, or the listing more than `mostSlices`. There must be a tour. */
export function drawByListing(
  slices: Slices,
  mostBytes: number,
  mostSlices: number,
  { random, memory, budget }: Means,
): Draw | undefined {
  const batches: Indices[] = [];
  /** How many tours come before each batch. */
  const firsts: number[] = [];
  let [total, length, bytes] = [0, 0, 0];
  for (const batch of slices) {
    budget.check();
    bytes += batch.indices.byteLength;
    if (bytes > Math.min(mostBytes, memory.spare()) || mostSlices-- === 0) return undefined;
    if (batch.count === 0) continue;
    batches.push(batch.indices.slice());
    firsts.push(total);
    total += batch.count;
    length = batch.length;
  }
  return () => {
    const ordinal = random.below(total);
    let at = 0;
    for (let stride = 2 ** 30; stride > 0; stride >>= 1)
      if (at + stride < firsts.length && firsts[at + stride] <= ordinal) at += stride;
    const from = (ordinal - firsts[at]) * length;
    return batches[at].subarray(from, from + length);
  };
}
