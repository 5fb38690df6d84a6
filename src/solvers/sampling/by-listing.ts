// Exactly uniform tours, for a problem whose tours can all be listed and kept.

import type { Indices } from "../../graph/types.js";
import type { Slices } from "../batch.js";
import type { Draw, Means } from "./sampler.js";

/** When a listing is given up. */
export interface ListingCap {
  readonly bytes: number;
  readonly slices: number;
}

/** Undefined if the listing passes its cap, or has no tour. */
export function drawByListing(slices: Slices, cap: ListingCap, { memory, budget }: Means): Draw | undefined {
  const batches: Indices[] = [];
  /** How many tours come before each batch. */
  const firsts: number[] = [];
  let [total, length, bytes, seen] = [0, 0, 0, 0];
  for (const batch of slices) {
    budget.check();
    bytes += batch.indices.byteLength;
    if (bytes > cap.bytes || ++seen > cap.slices) return undefined;
    memory?.require(bytes);
    if (batch.count === 0) continue;
    batches.push(batch.indices.slice());
    firsts.push(total);
    total += batch.count;
    length = batch.length;
  }
  if (total === 0) return undefined;
  return (random) => {
    const ordinal = random.below(total);
    let at = 0;
    for (let stride = 2 ** 30; stride > 0; stride >>= 1)
      if (at + stride < firsts.length && firsts[at + stride] <= ordinal) at += stride;
    const from = (ordinal - firsts[at]) * length;
    return batches[at].subarray(from, from + length);
  };
}
