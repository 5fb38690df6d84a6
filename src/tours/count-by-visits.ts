// Counts by listing, and looking at each tour.

import type { ListOptions } from "../input/options.js";
import type { Instance } from "../instance/instance.js";
import type { Job } from "../runtime/job.js";
import type { ListRequest } from "../solvers/lister.js";
import type { Folded } from "../solvers/quotient/voltages.js";
import type { Counts, Wanted } from "../solvers/sweep/counts.js";
import { moveKey, newCounts } from "../solvers/sweep/counts.js";
import { listTours } from "./listers.js";

/** When a listing that stands in for a count is given up. */
export interface VisitLimit {
  readonly slices: number;
  /** The squares of all its tours. */
  readonly squares: number;
  /** Whether the job's progress is the listing's just now. By default it always is. */
  readonly reports?: () => boolean;
}

export const NO_LIMIT: VisitLimit = { slices: Infinity, squares: Infinity };

/** Undefined if the listing passes its limit. */
export function* countByVisits(
  instance: Instance,
  wanted: Wanted,
  limit: VisitLimit,
  job: Job,
  strategy?: ListOptions["strategy"],
): Generator<void, Counts | undefined> {
  const { span } = instance.graph;
  // A folded instance lists the drawings of its parent.
  const { closed } = (instance as Partial<Folded>).quotient?.parent ?? instance;
  const request = { engine: job.options.engine, strategy, undirected: wanted !== "ends" && !instance.isUneven };
  const seen = new Map<number, number>();
  const see = (key: number): unknown => seen.set(key, (seen.get(key) ?? 0) + 1);
  let [tours, slices] = [0, 0];
  for (const { count, length, indices, progress } of listTours(instance, request, job)) {
    tours += count;
    if (tours * length > limit.squares || ++slices > limit.slices) return undefined;
    for (let from = 0; wanted !== "total" && from < count * length; from += length) {
      if (wanted === "ends") see(indices[from]);
      else
        for (let at = from + Number(!closed); at < from + length; at++)
          see(moveKey(span, indices[at], indices[at > from ? at - 1 : from + length - 1]));
    }
    if (progress !== undefined && (limit.reports?.() ?? true)) job.report(progress);
    yield;
  }
  const counts = new Map(Array.from(seen, ([key, count]) => [key, BigInt(count)]));
  return { ...newCounts(), total: BigInt(tours), [wanted === "ends" ? "byEnd" : "byMove"]: counts };
}

/** How many tours a listing has. */
export function* countListed(instance: Instance, request: ListRequest, job: Job): Generator<void, bigint> {
  let tours = 0n;
  for (const { count } of listTours(instance, { ...request, engine: job.options.engine }, job)) {
    tours += BigInt(count);
    yield;
  }
  return tours;
}
