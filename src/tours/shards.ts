// The one scheme of shards. A lister splits a listing into sublistings, and can list any range of one. A caller's shard is
// several such ranges, and a census cuts ranges further and deals them out one at a time.

import { refuse, requireObject } from "../error.js";
import { integerFrom } from "../input/allowed.js";
import type { Shard } from "../input/options.js";
import type { Budget } from "../runtime/budget.js";
import { hash32 } from "../runtime/random.js";
import type { Slices } from "../solvers/batch.js";
import { NO_TOURS } from "../solvers/batch.js";
import type { Sublisting } from "../solvers/lister.js";
import { markOf } from "../solvers/lister.js";

export const MOST_SHARDS = 1_000_000;

export function checkShard(shard: Shard): void {
  requireObject("bad-option", "shard", shard);
  const { index, count, ...others } = shard;
  for (const key in others) refuse("bad-option", "each key of a shard", "index or count", key);
  if (!integerFrom(count, 1, MOST_SHARDS))
    refuse("bad-option", "a shard's count", "an integer from 1 to 1,000,000", count);
  if (!integerFrom(index, 0, count - 1))
    refuse("bad-option", "a shard's index", `an integer from 0 to ${count - 1}`, index);
}

/** Part `index` of a sublisting's `count` parts, which have about equal shares of its tours. */
export interface Part extends Shard {
  readonly sublisting: Sublisting;
}

/**
 * The parts of a listing, or of one shard of it. A shard takes several parts of each sublisting, far apart, so that errors
 * in the estimate of their sizes average out. Each part has a cost of its own, so the smaller the shards the fewer they take.
 */
export function* partsOf(sublistings: Iterable<Sublisting>, shard?: Shard): Generator<Part> {
  if (!shard || shard.count === 1) {
    for (const sublisting of sublistings) yield { sublisting, index: 0, count: 1 };
    return;
  }
  const { index, count } = shard;
  const all = [...sublistings];
  const each = Math.ceil((count <= 1000 ? 24 : 3) / all.length);
  for (const [ordinal, sublisting] of all.entries()) {
    for (let at = 0; at < each; at++)
      yield { sublisting, index: at * count + ((index + hash32(ordinal * each + at)) % count), count: each * count };
  }
}

export function* listParts(parts: Iterable<Part>, budget: Budget): Slices {
  for (const { sublisting, index, count } of parts) {
    yield NO_TOURS;
    yield* sublisting.list(budget, [
      markOf(sublisting, index / count, budget),
      markOf(sublisting, (index + 1) / count, budget),
    ]);
  }
}
