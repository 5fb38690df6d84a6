// The tours from each square.

import { nameOf } from "../board/names.js";
import { representative } from "../board/symmetry.js";
import type { Problem, Square } from "../board/types.js";
import type { CountOptions } from "../input/options.js";
import type { Signature } from "../input/signature.js";
import type { Instance } from "../problem/instance.js";
import { automorphisms, pathsRound, startingOn, startsOf } from "../problem/instance.js";
import type { Job } from "../runtime/job.js";
import { countBySearch } from "../solvers/depth-first/count.js";
import { countBySweep, toSweepable } from "../solvers/frontier/count.js";
import type { StateStore } from "../solvers/frontier/state-store.js";
import { MemoryStore } from "../solvers/frontier/state-store.js";
import { countByNumbering } from "../solvers/numbering/list.js";
import { chooseCounters, isForNumbering, isSymmetric } from "./choose.js";
import { countDirected } from "./count.js";
import { inMemory, isKnownToBeZero, prepareCount, tableSignature } from "./counting.js";

export interface StartCount {
  start: Square;
  /** Directed tours. */
  count: bigint;
}

export const COUNT_EVERY_START: Signature = /* @__PURE__ */ tableSignature("countEveryStart");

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
  const { total, byEnd } = await countBySweep(sweep, "ends", job, store);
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
  const slices = isSymmetric(instance) ? 0 : chooseCounters(instance, job.options).slices;
  const likes = likeStarts(instance);
  const distinct = [...new Set(likes.values())];
  const fromEach = (): Instance[] => distinct.map((start) => startingOn(instance, start));
  let counts = slices > 0 && (await job.run(countBySearch(fromEach(), slices, job)));
  if (!counts) {
    const swept = !isSymmetric(instance) && (await sweepFromEach(instance, job, store));
    if (swept) return swept;
    counts = await job.inParts(fromEach(), (own) => countDirected(own, job, new MemoryStore()));
  }
  return (start) => counts[distinct.indexOf(likes.get(start) as number)];
}

export function toStartCounts(instance: Instance, countFrom: CountFrom): StartCount[] {
  return startsOf(instance).map((start) => ({ start: nameOf(instance.graph.grid, start), count: countFrom(start) }));
}

/** A row for each square that is not a hole, in index order; only one, if the problem fixes the start. */
export async function countEveryStart(problem: Problem = {}, options: CountOptions = {}): Promise<StartCount[]> {
  const { instance, job } = prepareCount(inMemory(COUNT_EVERY_START), problem, options);
  const countFrom = await countFromEach(instance, job, new MemoryStore());
  job.finish();
  return toStartCounts(instance, countFrom);
}
