import type { Problem } from "../board/types.js";
import type { CountOptions } from "../input/options.js";
import { JOB_OPTIONS } from "../input/options.js";
import type { Instance } from "../instance/instance.js";
import { automorphisms, directionsOf } from "../instance/instance.js";
import type { Signature } from "../problem/signature.js";
import type { Job } from "../runtime/job.js";
import { twoWayPartOf } from "../solvers/directed/find.js";
import { requireQuotientSize } from "../solvers/quotient/quotient.js";
import { visitApart } from "./count-by-visits.js";
import { countSignature, inMemory, prepareCount } from "./count-call.js";
import { ALL_TOURS, IN_MEMORY } from "./count-store.js";
import { SymmetricCounts } from "./count-symmetric.js";
import type { CountMeans } from "./counter.js";
import { countApart, isKnownToBeZero } from "./counters.js";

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

export async function countDirected(instance: Instance, means: CountMeans): Promise<bigint> {
  return directionsOf(instance) * (await countApart(instance, ALL_TOURS, "total", means)).total;
}

/** The states of a two-way part have no directions, so counting it costs only this share of counting the directed tours. */
const TWO_WAY_COST = 0.05;

/**
 * One-way moves leave a drawing both its directions just if it has no such move. This gives the instance without them,
 * unless another rule tells the directions apart too.
 */
function reversiblePartOf(instance: Instance): Instance | undefined {
  const twoWay = instance.isUneven && instance.barred.size > 0 ? twoWayPartOf(instance) : undefined;
  return twoWay?.reversible ? twoWay : undefined;
}

/** Counts the tours, unless `known` says how many they are; then their drawings, and their classes if those are wanted. */
export async function countAll(instance: Instance, means: CountMeans, known?: bigint): Promise<TourCount> {
  const symmetric = (means.job.options as UpToSymmetry).upToSymmetry && new SymmetricCounts(instance, means);
  const counts: TourCount = { directed: 0n, undirected: 0n };
  const twoWay = reversiblePartOf(instance);
  async function countDrawings(): Promise<bigint> {
    const { directed } = counts;
    if (!instance.isUneven || directed === 0n) return directed / directionsOf(instance);
    if (twoWay) return directed - (await countApart(twoWay, { tours: "two-way" }, "total", means)).total;
    return visitApart(instance, "drawings", means);
  }
  const steps: [keyof TourCount, count: () => Promise<bigint>, cost: number][] = [
    ["directed", async () => known ?? countDirected(instance, means), 1],
    ["undirected", countDrawings, twoWay ? TWO_WAY_COST : Number(instance.isUneven)],
  ];
  if (symmetric)
    steps.push([
      "distinct",
      async () => counts.undirected && symmetric.classes(counts.undirected),
      symmetric.costOfClasses(),
    ]);
  await means.job.inParts(
    steps,
    async ([key, count]) => Object.assign(counts, { [key]: await count() }),
    ([, , cost]) => cost,
  );
  return counts;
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
  const counts = await countAll(instance, { job, store: IN_MEMORY });
  job.finish();
  return counts;
}
