import { nameOf } from "../board/names.js";
import { representative } from "../board/symmetry.js";
import type { Problem, Square } from "../board/types.js";
import { checkEngine } from "../engine/index.js";
import type { KnightwiseError } from "../error.js";
import { PROBLEM_FIELDS } from "../input/fields.js";
import type { CountOptions } from "../input/options.js";
import { JOB_OPTIONS } from "../input/options.js";
import { oneOf } from "../input/rules.js";
import { checkCall } from "../input/signature.js";
import type { Instance } from "../problem/instance.js";
import { automorphisms, pathsRound, startingOn, startsOf, toInstance } from "../problem/instance.js";
import { Job } from "../runtime/job.js";
import { isRefuted, plainReason } from "../solvers/certificates/certify.js";
import { countBySearch } from "../solvers/depth-first/count.js";
import type { Sweepable } from "../solvers/frontier/count.js";
import { countBySweep, toSweepable } from "../solvers/frontier/count.js";
import type { StateStore } from "../solvers/frontier/state-store.js";
import { MemoryStore } from "../solvers/frontier/state-store.js";
import { countByNumbering } from "../solvers/numbering/list.js";
import { chooseCounters, isCountedByVisits, isForNumbering } from "./choose.js";

export interface TourCount {
  directed: bigint;
  undirected: bigint;
}

export interface StartCount {
  start: Square;
  /** Directed tours. */
  count: bigint;
}

/** What both counts take, in either entry. */
export const COUNTING = {
  fields: PROBLEM_FIELDS,
  options: JOB_OPTIONS,
  rules: { strategy: /* @__PURE__ */ oneOf("auto", "sweep", "search") },
  refuses: {
    upToSymmetry: "count the tours that enumerateBatches lists with it",
    shard: "count the tours that enumerateBatches lists with it",
  },
};

function prepare(name: string, problem: Problem, options: CountOptions): { instance: Instance; job: Job } {
  const elsewhere = `import ${name} from "knightwise/node", which does`;
  const refuses = {
    ...COUNTING.refuses,
    checkpoint: elsewhere,
    spill: elsewhere,
    redis: 'only "knightwise/node" does',
  };
  checkCall({ ...COUNTING, name, refuses }, problem, options);
  checkEngine(options);
  return { instance: toInstance(problem), job: new Job(options) };
}

/** Reasons come before any count, but a strategy that is asked for gives way only to the plain ones. */
export const isKnownToBeZero = (instance: Instance, job: Job): boolean =>
  ((job.options as CountOptions).strategy ?? "auto") === "auto"
    ? isRefuted(instance, job)
    : plainReason(instance) !== undefined;

/** Whether a checkpoint must record visits, since there may be no sweep. It refuses a board that no method can count. */
export function needsSearch(instance: Instance, job: Job): boolean {
  if (isKnownToBeZero(instance, job)) return false;
  if (isForNumbering(instance)) return true;
  const { slices } = chooseCounters(instance, job.options);
  return slices === Infinity || (slices > 0 && isCountedByVisits(instance));
}

export async function countDirected(instance: Instance, job: Job, store: StateStore): Promise<bigint> {
  if (isKnownToBeZero(instance, job)) return 0n;
  if (isForNumbering(instance)) {
    return [...(await job.run(countByNumbering(instance, job))).values()].reduce((sum, count) => sum + count, 0n);
  }
  const { slices, sweep, byListing } = chooseCounters(instance, job.options);
  const searched = slices > 0 && (await job.run(countBySearch([instance], slices, job)));
  if (searched) return searched[0];
  try {
    const { total } = await countBySweep(sweep as Sweepable, false, job, store);
    return instance.reversible ? 2n * total : total;
  } catch (error) {
    const listed =
      byListing && (error as KnightwiseError).code === "too-large" ? await job.run(byListing(job)) : undefined;
    if (listed === undefined) throw error;
    return listed;
  }
}

export function toTourCount({ reversible }: Instance, directed: bigint): TourCount {
  return { directed, undirected: reversible ? directed / 2n : directed };
}

/** Counts exactly, by search where the tours are few and otherwise without visiting them. */
export async function countTours(problem: Problem = {}, options: CountOptions = {}): Promise<TourCount> {
  const { instance, job } = prepare("countTours", problem, options);
  const directed = await countDirected(instance, job, new MemoryStore());
  job.finish();
  return toTourCount(instance, directed);
}

/** Whether one count serves every start: there is only one, or every tour is a cycle through them all. */
export const startsAreAlike = ({ problem: { opening, closed, end, clues } }: Instance): boolean =>
  opening.length > 0 || (closed && end === undefined && clues.length === 0);

/** Takes each start to one that has as many tours. */
export function likeStarts(instance: Instance): Map<number, number> {
  const symmetries = automorphisms(instance);
  return new Map(startsOf(instance).map((start) => [start, representative(symmetries, start)]));
}

export type CountFrom = (start: number) => bigint;

/** Past this even rows of zeros take a gigabyte, so the limits of counting apply. */
const MOST_ROWS = 4_000_000;

/** One sweep tallies the paths by their ends. Undefined if it would be a wide one. */
async function sweepFromEach(instance: Instance, job: Job, store: StateStore): Promise<CountFrom | undefined> {
  const { problem, anchor } = instance;
  // A cycle with a given end is a path from that end, read backwards. If the end has a required move, every cycle can
  // leave by it, and is then also a tour from that move's other square.
  const [partner] = anchor === undefined ? [] : problem.required.at(anchor);
  const opening = partner === undefined ? [anchor as number] : [anchor as number, partner];
  const paths = anchor === undefined ? instance : pathsRound({ ...problem, opening, end: undefined });
  const sweep = toSweepable(paths);
  if (!sweep || sweep.isWide) return undefined;
  const { total, byEnd } = await countBySweep(sweep, true, job, store);
  return (start) => (start === problem.end ? 0n : start === partner ? total : (byEnd.get(start) ?? 0n));
}

export async function countFromEach(instance: Instance, job: Job, store: StateStore): Promise<CountFrom> {
  if (startsAreAlike(instance) || (instance.graph.vertexCount <= MOST_ROWS && isKnownToBeZero(instance, job))) {
    const count = await countDirected(instance, job, store);
    return () => count;
  }
  if (isForNumbering(instance)) {
    const counts = await job.run(countByNumbering(instance, job));
    return (start) => counts.get(start) ?? 0n;
  }
  const { slices } = chooseCounters(instance, job.options);
  const swept = slices === 0 && (await sweepFromEach(instance, job, store));
  if (swept) return swept;
  const likes = likeStarts(instance);
  const distinct = [...new Set(likes.values())];
  const instances = distinct.map((start) => startingOn(instance, start));
  const counts = (slices > 0 && (await job.run(countBySearch(instances, slices, job)))) || [];
  const sweptLater = counts.length === 0 && slices > 0 && (await sweepFromEach(instance, job, store));
  if (sweptLater) return sweptLater;
  // A store holds one sweep, so these have their own.
  for (const own of instances.slice(counts.length)) counts.push(await countDirected(own, job, new MemoryStore()));
  return (start) => counts[distinct.indexOf(likes.get(start) as number)];
}

export function toStartCounts(instance: Instance, countFrom: CountFrom): StartCount[] {
  return startsOf(instance).map((start) => ({ start: nameOf(instance.graph.grid, start), count: countFrom(start) }));
}

/** A row for each square that is not a hole, in index order; only one, if the problem fixes the start. */
export async function countEveryStart(problem: Problem = {}, options: CountOptions = {}): Promise<StartCount[]> {
  const { instance, job } = prepare("countEveryStart", problem, options);
  const countFrom = await countFromEach(instance, job, new MemoryStore());
  job.finish();
  return toStartCounts(instance, countFrom);
}
