// The counts, with a disk or a queue to help.

import { tmpdir } from "node:os";
import { resolve } from "node:path";
import type { Problem } from "../board/types.js";
import type { TallyData } from "../census/tally.js";
import { checkEngine } from "../engine/index.js";
import type { CountOptions } from "../input/options.js";
import type { Signature } from "../input/signature.js";
import { checkCall } from "../input/signature.js";
import type { Instance } from "../problem/instance.js";
import { startingOn, startsOf, toInstance } from "../problem/instance.js";
import type { PlainProblem } from "../problem/plain-problem.js";
import { toPlainProblem } from "../problem/plain-problem.js";
import { Job } from "../runtime/job.js";
import type { CountFrom, StartCount, TourCount } from "../tours/count.js";
import {
  COUNTING,
  countDirected,
  countFromEach,
  isKnownToBeZero,
  likeStarts,
  needsSearch,
  startsAreAlike,
  toStartCounts,
  toTourCount,
} from "../tours/count.js";
import { tallyHere } from "./census/census.js";
import type { Checkpoint } from "./checkpoint/directory.js";
import { withCheckpoint } from "./checkpoint/directory.js";
import { digestOf } from "./checkpoint/identity.js";
import { Ledger } from "./ledger.js";
import type { DiskOptions, QueueOptions } from "./options.js";
import { NODE_RULES } from "./options.js";
import { coordinate } from "./queue/coordinator.js";
import { SavingStore } from "./states/saving-store.js";
import { SpillingStore } from "./states/spilling-store.js";

export interface DiskCountOptions extends CountOptions, DiskOptions {}

export interface StartCountOptions extends DiskCountOptions, QueueOptions {}

/** A shard of a count from every start: the directed tours of one problem, to be entered under `place`. */
export interface StartTask {
  readonly problem: PlainProblem;
  readonly place: number;
}

const COUNT_EVERY_START: Signature = {
  ...COUNTING,
  name: "countEveryStart",
  rules: { ...COUNTING.rules, ...NODE_RULES },
};
const COUNT_TOURS: Signature = {
  ...COUNT_EVERY_START,
  name: "countTours",
  refuses: {
    ...COUNTING.refuses,
    redis: "one count cannot be shared out on Redis; a census, or a count from every start, can",
  },
};

function stateStoreFor({ spill = tmpdir() }: DiskOptions, checkpoint: Checkpoint | undefined, job: Job): SpillingStore {
  return checkpoint ? new SavingStore(checkpoint, job) : new SpillingStore(resolve(spill));
}

/** The search has no state to save. A count that has to visit its tours keeps a checkpoint as a census does. */
function visit(instance: Instance, checkpoint: Checkpoint, job: Job): Promise<TallyData> {
  return tallyHere({ problem: toPlainProblem(instance), by: "ends", tours: "directed" }, undefined, checkpoint, job);
}

/** Checks a count's input, and says whether it has to visit its tours. */
function prepare(
  signature: Signature,
  problem: Problem,
  options: StartCountOptions,
): { instance: Instance; visits: boolean; job: Job } {
  checkCall(signature, problem, options);
  checkEngine(options);
  const instance = toInstance(problem);
  const job = new Job(options);
  return { instance, visits: needsSearch(instance, job), job };
}

/** As the main entry's, but what does not fit in memory goes to disk, and it can keep a checkpoint. */
export async function countTours(problem: Problem = {}, options: DiskCountOptions = {}): Promise<TourCount> {
  const { instance, visits, job } = prepare(COUNT_TOURS, problem, options);
  const identity = { work: "count", problem: toPlainProblem(instance) } as const;
  const directed = await withCheckpoint(options.checkpoint, identity, async (checkpoint) => {
    if (checkpoint && visits) return (await visit(instance, checkpoint, job)).tours;
    const store = stateStoreFor(options, checkpoint, job);
    return String(await store.serve(() => countDirected(instance, job, store)));
  });
  job.finish();
  return toTourCount(instance, BigInt(directed));
}

export async function runStartTask({ problem, place }: StartTask, options: DiskCountOptions): Promise<TallyData> {
  const tours = String((await countTours(problem, options)).directed);
  return { tours, rows: [[place, tours, []]] };
}

/** One shard for each start, but for those that symmetry makes alike. */
async function countOnQueue(
  instance: Instance,
  options: QueueOptions & { redis: string },
  checkpoint: Checkpoint | undefined,
  job: Job,
): Promise<CountFrom> {
  const starts = startsOf(instance);
  const likeOf = startsAreAlike(instance) ? new Map(starts.map((start) => [start, starts[0]])) : likeStarts(instance);
  const distinct = [...new Set(likeOf.values())];
  const shards = {
    division: null,
    layout: digestOf(distinct),
    count: distinct.length,
    taskFor: (index: number): StartTask => ({
      problem: toPlainProblem(startingOn(instance, distinct[index])),
      place: distinct[index],
    }),
  };
  const identity = { work: "starts", problem: toPlainProblem(instance) } as const;
  const { rows } = await coordinate(
    options,
    identity,
    checkpoint,
    async (store) => new Ledger(shards, store, job),
    job,
  );
  const counts = new Map(rows.map(([place, count]) => [place, BigInt(count)]));
  return (start) => counts.get(likeOf.get(start) as number) as bigint;
}

async function countByVisiting(instance: Instance, checkpoint: Checkpoint, job: Job): Promise<CountFrom> {
  const { tours, rows } = await visit(instance, checkpoint, job);
  if (startsAreAlike(instance)) return () => BigInt(tours);
  const counts = new Map<number, bigint>();
  // A row is for one pair of ends, so its tours all start where its example does.
  for (const [, count, [start]] of rows) counts.set(start, (counts.get(start) ?? 0n) + BigInt(count));
  return (start) => counts.get(start) ?? 0n;
}

/** As the main entry's, with a disk as for `countTours`; or with `redis`, on workers that count one start each. */
export async function countEveryStart(problem: Problem = {}, options: StartCountOptions = {}): Promise<StartCount[]> {
  const { instance, visits, job } = prepare(COUNT_EVERY_START, problem, options);
  const { redis, onNotice } = options;
  function count(checkpoint?: Checkpoint): Promise<CountFrom> {
    if (redis !== undefined && !isKnownToBeZero(instance, job))
      return countOnQueue(instance, { redis, onNotice }, checkpoint, job);
    if (checkpoint && visits) return countByVisiting(instance, checkpoint, job);
    const store = stateStoreFor(options, checkpoint, job);
    return store.serve(() => countFromEach(instance, job, store));
  }
  const rows = await withCheckpoint(
    options.checkpoint,
    { work: "starts", problem: toPlainProblem(instance) },
    async (checkpoint) =>
      toStartCounts(instance, await count(checkpoint)).map(({ start, count }) => ({ start, count: String(count) })),
  );
  job.finish();
  return rows.map(({ start, count }) => ({ start, count: BigInt(count) }));
}
