// The tours from each square.

import type { Problem, Square } from "../board/types.js";
import type { CountOptions } from "../input/options.js";
import { ignoresStart } from "../instance/demands.js";
import type { Instance } from "../instance/instance.js";
import { startsOf } from "../instance/instance.js";
import type { Signature } from "../problem/signature.js";
import type { Job } from "../runtime/job.js";
import { countDirected } from "./count.js";
import { inMemory, prepareCount, tableSignature } from "./count-call.js";
import type { CountStore } from "./count-store.js";
import { IN_MEMORY } from "./count-store.js";
import { count } from "./counters.js";

export interface StartCount {
  start: Square;
  /** Directed tours. */
  count: bigint;
}

export const COUNT_EVERY_START: Signature = /* @__PURE__ */ tableSignature("countEveryStart");

/** Whether one count serves every start: there is only one, or every tour is a cycle through them all. */
export const startsAreAlike = (instance: Instance): boolean =>
  instance.opening.length > 0 || (instance.closed && instance.end === undefined && ignoresStart(instance));

export type CountFrom = (start: number) => bigint;

export async function countFromEach(instance: Instance, job: Job, store: CountStore): Promise<CountFrom> {
  if (startsAreAlike(instance)) {
    const directed = await countDirected(instance, { job, store });
    return () => directed;
  }
  const { byEnd } = await count(instance, { wanted: "ends", job, store });
  return (start) => byEnd.get(start) ?? 0n;
}

export function toStartCounts(instance: Instance, countFrom: CountFrom): StartCount[] {
  return startsOf(instance).map((start) => ({ start: instance.whole.nameOf(start), count: countFrom(start) }));
}

/** A row for each square that is not a hole, in index order; only one, if the problem fixes the start. */
export async function countEveryStart(problem: Problem = {}, options: CountOptions = {}): Promise<StartCount[]> {
  const { instance, job } = prepareCount(inMemory(COUNT_EVERY_START), problem, options);
  const countFrom = await countFromEach(instance, job, IN_MEMORY);
  job.finish();
  return toStartCounts(instance, countFrom);
}
