import type { Problem } from "../board/types.js";
import type { CountOptions } from "../input/options.js";
import { JOB_OPTIONS } from "../input/options.js";
import type { Instance } from "../instance/instance.js";
import { automorphisms, directionsOf } from "../instance/instance.js";
import type { Signature } from "../problem/signature.js";
import type { Job } from "../runtime/job.js";
import { twoWayPartOf } from "../solvers/directed/find.js";
import { requireQuotientSize } from "../solvers/quotient/quotient.js";
import type { StateStore } from "../solvers/sweep/staged/state-store.js";
import { MemoryStore } from "../solvers/sweep/staged/state-store.js";
import { countListed } from "./count-by-visits.js";
import { countSignature, inMemory, prepareCount } from "./count-call.js";
import { SymmetricCounts } from "./count-symmetric.js";
import { count, countApart, isKnownToBeZero } from "./counters.js";

export interface TourCount {
  directed: bigint;
  undirected: bigint;
  /** With `upToSymmetry`: the classes under reversal and the problem's symmetries. */
  distinct?: bigint;
}

export type ClassCount = Required<TourCount>;

export interface UpToSymmetry {
  /** Adds `distinct`. */
  upToSymmetry?: boolean | undefined;
}

export const COUNT_TOURS: Signature = /* @__PURE__ */ (() => ({
  ...countSignature("countTours"),
  options: [...JOB_OPTIONS, "upToSymmetry"],
}))();

/** Refuses, before the count itself, a problem whose classes could not be counted after it. */
export function requireCountable(instance: Instance, job: Job): void {
  const wantsClasses = (job.options as UpToSymmetry).upToSymmetry && !isKnownToBeZero(instance, job);
  if (wantsClasses && automorphisms(instance).length > 1) requireQuotientSize(instance);
}

export async function countDirected(instance: Instance, job: Job, store: StateStore): Promise<bigint> {
  return directionsOf(instance) * (await count(instance, { wanted: "total", job, store })).total;
}

/** How many drawings an instance's tours have between them. */
async function drawingsOf(instance: Instance, directed: bigint, job: Job): Promise<bigint> {
  if (!instance.isUneven || directed === 0n) return directed / directionsOf(instance);
  // One-way moves leave a drawing both its directions just if it has no such move.
  const twoWay = instance.barred.size > 0 ? twoWayPartOf(instance) : undefined;
  if (twoWay?.reversible) return directed - (await countApart(twoWay, "total", job)).total;
  return job.run(countListed(instance, { undirected: true }, job));
}

/** Ends the job, once it has counted the classes if those are wanted. */
export async function toTourCount(instance: Instance, directed: bigint, job: Job): Promise<TourCount> {
  const undirected = await drawingsOf(instance, directed, job);
  const wantsClasses = (job.options as UpToSymmetry).upToSymmetry === true;
  const distinct = wantsClasses && undirected && (await new SymmetricCounts(instance, job, undirected).classes());
  job.finish();
  return distinct === false ? { directed, undirected } : { directed, undirected, distinct };
}

/** Counts exactly, by search where the tours are few and otherwise without visiting them. */
export function countTours(
  problem: Problem | undefined,
  options: CountOptions & { upToSymmetry: true },
): Promise<ClassCount>;
export function countTours(problem?: Problem, options?: CountOptions & UpToSymmetry): Promise<TourCount>;
export async function countTours(problem: Problem = {}, options: CountOptions & UpToSymmetry = {}): Promise<TourCount> {
  const { instance, job } = prepareCount(inMemory(COUNT_TOURS), problem, options);
  requireCountable(instance, job);
  return toTourCount(instance, await countDirected(instance, job, new MemoryStore()), job);
}
