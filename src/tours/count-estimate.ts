// What a count would take, from a dry run of it.

import type { Problem } from "../board/types.js";
import { MOST_SWEEP_WORDS } from "../engine/sweep.js";
import { oneOf } from "../input/allowed.js";
import type { CountOptions } from "../input/options.js";
import type { Instance } from "../instance/instance.js";
import type { Signature } from "../problem/signature.js";
import type { Job } from "../runtime/job.js";
import { MB, MemoryBudget } from "../runtime/memory.js";
import { threadCount } from "../runtime/threads.js";
import type { SweepCost } from "../solvers/sweep/forecast/cost.js";
import { inUnits, rough } from "../words.js";
import type { UpToSymmetry } from "./count.js";
import { COUNT_TOURS, countAll, requireCountable } from "./count.js";
import { inMemory, prepareCount } from "./count-call.js";
import { COUNT_EVERY_HEIGHT, countHeights, requireRanks } from "./count-heights.js";
import { COUNT_EVERY_MOVE, countMoves } from "./count-moves.js";
import { COUNT_EVERY_START, countFromEach } from "./count-starts.js";
import type { CountStore } from "./count-store.js";
import { DryRun, Stop } from "./dry-run.js";

export interface EstimateOptions extends Omit<CountOptions, "onProgress">, UpToSymmetry {
  /** Estimates `countEveryStart`, `countEveryMove` or `countEveryHeight` in place of `countTours`. */
  by?: "start" | "move" | "height" | undefined;
}

export interface KnownEstimate {
  status: "estimated";
  /** The most between two stages of a sweep. It is 0 if the count makes no sweep. */
  states: number;
  timeMs: number;
  /** The threads that the time is for. */
  threads: number;
  /** The peaks, of the whole process and of its files. */
  memoryMb: number;
  diskMb: number;
  /** What the workers of a shared count would write to their directory and read from it. */
  trafficMb: number;
  /** Whether there is room for the count. If not, `message` says what is lacking. */
  fits: boolean;
  message?: string;
}

export type CountEstimate = KnownEstimate | { status: "unknown"; message: string };

/** The bytes that a sweep needs, and what this machine lacks for it, if anything. */
export interface Needs {
  readonly memory: number;
  readonly disk: number;
  readonly lack?: string | undefined;
}

/** About half of the memory for the work on a bucket is the kernel's. */
const MOST_BUCKET_BYTES = 2 * 4 * MOST_SWEEP_WORDS;

export function needsInMemory({ memory: budget, bucket, working, held }: SweepCost): Needs {
  // Fewer threads are used when their memory would not fit.
  const [least, most] = [bucket, working].map((bytes) => budget.limitFor(held + bytes));
  const needs = { memory: Math.max(least, Math.min(most, budget.limit)), disk: 0 };
  if (least > budget.limit) return { ...needs, lack: `the memory limit is ${inUnits(budget.limit)}` };
  return bucket > MOST_BUCKET_BYTES
    ? { ...needs, lack: "one bucket of its states is past the 4 GB of a kernel" }
    : needs;
}

/** Does what the public function for this kind of count does. */
function countBy(by: EstimateOptions["by"], instance: Instance, job: Job, store: CountStore): Promise<unknown> {
  if (by === "start") return countFromEach(instance, job, store);
  if (by === "move") return countMoves(instance, job, store);
  if (by === "height") {
    requireRanks(instance);
    return countHeights(instance, job, store);
  }
  requireCountable(instance, job);
  return countAll(instance, { job, store });
}

/** `adapt` fits the count's signature to an entry of the package, and `needsOf` knows where that entry keeps states. */
export async function estimate(
  problem: Problem,
  options: EstimateOptions,
  adapt: (signature: Signature) => Signature,
  needsOf: (cost: SweepCost) => Needs | Promise<Needs>,
): Promise<CountEstimate> {
  const tables = { start: COUNT_EVERY_START, move: COUNT_EVERY_MOVE, height: COUNT_EVERY_HEIGHT };
  const signature = (options?.by && tables[options.by]) ?? COUNT_TOURS;
  const narrows = { ...signature.narrows, by: oneOf("start", "move", "height") };
  const { instance } = prepareCount(adapt({ ...signature, name: "estimateCount", narrows }), problem, options);
  const budget = new MemoryBudget(options.memoryLimitMb);
  // Threads beyond the cores add no speed.
  const threads = Math.min(
    ...[options.threads, undefined].map((wanted) => threadCount({ wanted, bytes: budget.room() / 4 })),
  );
  const run = new DryRun(options, threads);
  let done = 1;
  try {
    await countBy(options.by, instance, run.job, run);
  } catch (stop) {
    if (!(stop instanceof Stop)) throw stop;
    if (typeof stop.outcome === "string") return { status: "unknown", message: stop.outcome };
    done = stop.outcome;
  }
  const { costs, ms } = run;
  const needs = [{ memory: budget.limit - budget.room(), disk: 0 }, ...(await Promise.all(costs.map(needsOf)))];
  const most = (values: readonly number[]): number => values.reduce((one, other) => Math.max(one, other), 0);
  const message = needs.find(({ lack }) => lack)?.lack;
  return {
    status: "estimated",
    states: rough(Math.round(most(costs.map(({ states }) => states)))),
    timeMs: rough(Math.ceil(ms / done)),
    threads: Math.max(1, most(costs.map((cost) => cost.threads))),
    memoryMb: rough(most(needs.map(({ memory }) => memory)) / MB),
    diskMb: rough(Math.ceil(most(needs.map(({ disk }) => disk)) / MB)),
    trafficMb: rough(Math.ceil(costs.reduce((sum, { traffic }) => sum + traffic, 0) / done / MB)),
    fits: message === undefined,
    ...(message && { message }),
  };
}

/** About what a count would take on this machine, found in seconds. It takes the count's own options. */
export const estimateCount = (problem: Problem = {}, options: EstimateOptions = {}): Promise<CountEstimate> =>
  estimate(problem, options, inMemory, needsInMemory);
