// What all the counts share: their options, and the order in which methods are tried.

import type { Problem } from "../board/types.js";
import { checkEngine } from "../engine/index.js";
import { isTooLarge } from "../error.js";
import { PROBLEM_FIELDS } from "../input/fields.js";
import type { CountOptions } from "../input/options.js";
import { JOB_OPTIONS } from "../input/options.js";
import { oneOf } from "../input/rules.js";
import type { Signature } from "../input/signature.js";
import { checkCall } from "../input/signature.js";
import type { Instance } from "../problem/instance.js";
import { toInstance } from "../problem/instance.js";
import { Job } from "../runtime/job.js";
import type { Batch } from "../solvers/batch.js";
import { isRefuted, plainReason } from "../solvers/certificates/certify.js";
import type { Sweepable } from "../solvers/frontier/count.js";
import type { Task } from "../solvers/solver.js";
import type { Counters, ListingLimit } from "./choose.js";
import { listTasks } from "./shards.js";

export const countSignature = (name: string): Signature => ({
  name,
  fields: PROBLEM_FIELDS,
  options: JOB_OPTIONS,
  rules: { strategy: oneOf("auto", "sweep", "search") },
  refuses: { shard: "count the tours that enumerateBatches lists with it" },
});

/** For a count with a row for each square, move or height. */
export function tableSignature(name: string): Signature {
  const signature = countSignature(name);
  return { ...signature, refuses: { ...signature.refuses, upToSymmetry: "only countTours counts classes" } };
}

/** The main entry's version, which has no files. */
export function inMemory(signature: Signature): Signature {
  const elsewhere = `import ${signature.name} from "knightwise/node", which does`;
  const refuses = { checkpoint: elsewhere, spill: elsewhere, redis: 'only "knightwise/node" does' };
  return { ...signature, refuses: { ...signature.refuses, ...refuses } };
}

export function prepareCount(
  signature: Signature,
  problem: Problem,
  options: CountOptions,
): { instance: Instance; job: Job } {
  checkCall(signature, problem, options);
  checkEngine(options);
  return { instance: toInstance(problem), job: new Job(options) };
}

/** Reasons come before any count, but a strategy that is asked for gives way only to the plain ones. */
export const isKnownToBeZero = (instance: Instance, job: Job): boolean =>
  ((job.options as CountOptions).strategy ?? "auto") === "auto"
    ? isRefuted(instance, job)
    : plainReason(instance) !== undefined;

/** Shows `onBatch` the tours of some tasks, and gives their number; or undefined, if they are past the limit. */
export function* visitTours(
  tasks: Iterable<Task>,
  limit: ListingLimit,
  job: Job,
  onBatch?: (batch: Batch) => void,
): Generator<void, bigint | undefined> {
  let [tours, slices] = [0, 0];
  for (const batch of listTasks(tasks, job)) {
    tours += batch.count;
    if (tours * batch.length > limit.squares || ++slices > limit.slices) return undefined;
    onBatch?.(batch);
    yield;
  }
  return BigInt(tours);
}

/** The ways to one answer. The first two give undefined if they pass their limits. */
export interface Methods<Answer> {
  search(slices: number): Promise<Answer | undefined>;
  list(limit: ListingLimit): Promise<Answer | undefined>;
  sweep(sweepable: Sweepable): Promise<Answer>;
}

export async function countBy<Answer>(
  { slices, sweep, lastResort }: Counters,
  methods: Methods<Answer>,
): Promise<Answer> {
  const searched = slices > 0 ? await methods.search(slices) : undefined;
  try {
    return searched ?? (await methods.sweep(sweep as Sweepable));
  } catch (error) {
    const listed = lastResort && isTooLarge(error) ? await methods.list(lastResort) : undefined;
    if (listed === undefined) throw error;
    return listed;
  }
}
