// Counts by listing, and looking at each tour.

import type { ListOptions } from "../input/options.js";
import type { Instance } from "../instance/instance.js";
import type { Job } from "../runtime/job.js";
import type { Slices } from "../solvers/batch.js";
import type { Folded } from "../solvers/quotient/voltages.js";
import type { Counts } from "../solvers/sweep/counts.js";
import { moveKey, newCounts } from "../solvers/sweep/counts.js";
import type { Visit } from "./count-store.js";
import type { CountMeans } from "./counter.js";
import { requestOf } from "./list.js";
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

/** Which of an instance's tours a visit lists. */
export const listedBy = ({ isUneven }: Instance, visit: Visit): { undirected: boolean; upToSymmetry: boolean } => ({
  undirected: visit === "drawings" || (visit !== "ends" && !isUneven),
  upToSymmetry: visit === "classes",
});

/** Counts the tours of some slices, and yields each slice's progress. Undefined if the slices pass the limit. */
export function* countSlices(
  instance: Instance,
  visit: Visit,
  listing: Slices,
  limit = NO_LIMIT,
): Generator<number | undefined, Counts | undefined> {
  const { span } = instance.graph;
  // A folded instance lists the drawings of its parent.
  const { closed } = (instance as Partial<Folded>).quotient?.parent ?? instance;
  const seen = new Map<number, number>();
  const see = (key: number): unknown => seen.set(key, (seen.get(key) ?? 0) + 1);
  const isTable = visit === "ends" || visit === "moves";
  let [tours, slices] = [0, 0];
  for (const { count, length, indices, progress } of listing) {
    tours += count;
    if (tours * length > limit.squares || ++slices > limit.slices) return undefined;
    for (let from = 0; isTable && from < count * length; from += length) {
      if (visit === "ends") see(indices[from]);
      else
        for (let at = from + Number(!closed); at < from + length; at++)
          see(moveKey(span, indices[at], indices[at > from ? at - 1 : from + length - 1]));
    }
    yield progress;
  }
  return visitedCounts(visit, tours, seen);
}

/** `table` has the tours from each start, or with each move. */
export function visitedCounts(
  visit: Visit,
  tours: number | string,
  table: Iterable<[number, number | string]>,
): Counts {
  const counts = new Map(Array.from(table, ([key, count]) => [key, BigInt(count)]));
  return { ...newCounts(), total: BigInt(tours), [visit === "ends" ? "byEnd" : "byMove"]: counts };
}

/** Saves nothing, so it is for trials. Undefined if the listing passes its limit. */
export function* countByVisits(
  instance: Instance,
  visit: Visit,
  limit: VisitLimit,
  job: Job,
  strategy?: ListOptions["strategy"],
): Generator<void, Counts | undefined> {
  const request = requestOf(instance, { engine: job.options.engine, strategy, ...listedBy(instance, visit) });
  const steps = countSlices(instance, visit, listTours(instance, request, job), limit);
  for (let step = steps.next(); ; step = steps.next()) {
    if (step.done) return step.value;
    if (step.value !== undefined && (limit.reports?.() ?? true)) job.report(step.value);
    yield;
  }
}

/** Visits every tour, however long that takes. */
export function visitAll(instance: Instance, visit: Visit, { job, store }: CountMeans): Promise<Counts> {
  return store.visit?.(instance, visit) ?? (job.run(countByVisits(instance, visit, NO_LIMIT, job)) as Promise<Counts>);
}

/** Visits the drawings, or one of each class, as a part of a count. */
export async function visitApart(
  instance: Instance,
  visit: "drawings" | "classes",
  means: CountMeans,
): Promise<bigint> {
  return (await means.store.part({ tours: visit }, (store) => visitAll(instance, visit, { ...means, store }))).total;
}
