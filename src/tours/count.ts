import { TRIVIAL } from "../board/symmetry.js";
import type { Problem } from "../board/types.js";
import type { CountOptions } from "../input/options.js";
import { JOB_OPTIONS } from "../input/options.js";
import type { Signature } from "../input/signature.js";
import type { Instance } from "../problem/instance.js";
import { automorphisms } from "../problem/instance.js";
import type { Job } from "../runtime/job.js";
import { countBySearch } from "../solvers/depth-first/count.js";
import { countBySweep } from "../solvers/frontier/count.js";
import type { StateStore } from "../solvers/frontier/state-store.js";
import { MemoryStore } from "../solvers/frontier/state-store.js";
import { countByNumbering } from "../solvers/numbering/list.js";
import { requireQuotientSize } from "../solvers/quotient/quotient.js";
import { chooseCounters, chooseLister, isCountedByVisits, isForNumbering, isSymmetric } from "./choose.js";
import { SymmetricCounts } from "./count-symmetric.js";
import { countBy, countSignature, inMemory, isKnownToBeZero, prepareCount, visitTours } from "./counting.js";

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

/** Whether a checkpoint must record visits, since there may be no sweep. It refuses a board that no method can count. */
export function needsSearch(instance: Instance, job: Job): boolean {
  if (isKnownToBeZero(instance, job)) return false;
  if (isForNumbering(instance)) return true;
  if (isSymmetric(instance)) return false;
  const { slices } = chooseCounters(instance, job.options);
  return slices === Infinity || (slices > 0 && isCountedByVisits(instance));
}

/** How many tours each drawing is. */
export const directionsOf = ({ reversible }: Instance): bigint => (reversible ? 2n : 1n);

/** `store` holds one sweep, so a count that needs several does not use it. */
export async function countDirected(instance: Instance, job: Job, store: StateStore): Promise<bigint> {
  if (isKnownToBeZero(instance, job)) return 0n;
  if (isForNumbering(instance)) {
    return [...(await job.run(countByNumbering(instance, job))).values()].reduce((sum, count) => sum + count, 0n);
  }
  const directions = directionsOf(instance);
  if (isSymmetric(instance)) return directions * (await new SymmetricCounts(instance, job).keptBy(TRIVIAL));
  return countBy(chooseCounters(instance, job.options), {
    search: async (slices) => (await job.run(countBySearch([instance], slices, job)))?.[0],
    sweep: async (sweepable) => directions * (await countBySweep(sweepable, "total", job, store)).total,
    async list(limit) {
      const tasks = chooseLister(instance, {}).tasks(instance, { engine: job.options.engine, undirected: true });
      const drawings = await job.run(visitTours(tasks, limit, job));
      return drawings && directions * drawings;
    },
  });
}

/** Ends the job, once it has counted the classes if those are wanted. */
export async function toTourCount(instance: Instance, directed: bigint, job: Job): Promise<TourCount> {
  const undirected = directed / directionsOf(instance);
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
