// The counts, with a disk or a queue to help.

import type { Problem } from "../board/types.js";
import type { TallyData } from "../census/tally.js";
import { KnightwiseError } from "../error.js";
import type { CountOptions } from "../input/options.js";
import type { Instance } from "../instance/instance.js";
import { startingOn, startsOf } from "../instance/instance.js";
import type { PlainProblem } from "../problem/plain-problem.js";
import { toPlainProblem } from "../problem/plain-problem.js";
import type { Signature } from "../problem/signature.js";
import type { Job } from "../runtime/job.js";
import type { ClassCount, TourCount, UpToSymmetry } from "../tours/count.js";
import { COUNT_TOURS, countAll, requireCountable } from "../tours/count.js";
import { prepareCount } from "../tours/count-call.js";
import type { HeightCount } from "../tours/count-heights.js";
import { COUNT_EVERY_HEIGHT, countHeights, requireRanks } from "../tours/count-heights.js";
import type { MoveCount } from "../tours/count-moves.js";
import { COUNT_EVERY_MOVE, countMoves } from "../tours/count-moves.js";
import { likeStarts } from "../tours/count-parts.js";
import type { CountFrom, StartCount } from "../tours/count-starts.js";
import { COUNT_EVERY_START, countFromEach, startsAreAlike, toStartCounts } from "../tours/count-starts.js";
import type { CountStore } from "../tours/count-store.js";
import { isKnownToBeZero, requireMethod } from "../tours/counters.js";
import { tallyOnThreads } from "./census/on-threads.js";
import type { Checkpoint } from "./checkpoint/directory.js";
import { answerOf } from "./checkpoint/directory.js";
import type { Identity } from "./checkpoint/identity.js";
import { digestOf } from "./checkpoint/identity.js";
import { Journal } from "./checkpoint/journal.js";
import type { CheckpointStore } from "./checkpoint/record.js";
import { dividedOtherwise } from "./checkpoint/record.js";
import { holdsTally, Ledger } from "./ledger.js";
import type { DiskOptions, QueueOptions } from "./options.js";
import { NODE_OPTIONS } from "./options.js";
import { tallyOnWorkers } from "./queue/tally.js";
import { holdCount } from "./shared/home.js";
import { storeFor } from "./states/choose-store.js";

export interface DiskCountOptions extends CountOptions, DiskOptions, QueueOptions {}

export type StartCountOptions = DiskCountOptions;

/** A shard of a count from every start: the directed tours of one problem, to be entered under `place`. */
export interface StartTask {
  readonly problem: PlainProblem;
  readonly place: number;
}

export const withDisk = (signature: Signature): Signature => ({
  ...signature,
  narrows: { ...signature.narrows, ...NODE_OPTIONS },
});

/** Only a count from every start has parts that workers can do without each other's states. */
function prepareWhole(
  signature: Signature,
  problem: Problem,
  options: DiskCountOptions,
): ReturnType<typeof prepareCount> {
  const prepared = prepareCount(withDisk(signature), problem, options);
  if (options.redis !== undefined && options.shared === undefined)
    throw new KnightwiseError("bad-option", "a count on redis needs shared, a directory that every worker mounts");
  return prepared;
}

/** In formats 1 and 2, a count that had to visit its tours was a census by ends. It goes on as one. */
function visit(instance: Instance, checkpoint: Checkpoint, job: Job): Promise<TallyData> {
  return tallyOnThreads(
    { problem: toPlainProblem(instance), by: "ends", tours: "directed" },
    undefined,
    checkpoint,
    job,
  );
}

/** As the main entry's, but what does not fit in memory goes to disk; and it can keep a checkpoint, or use workers. */
export function countTours(
  problem: Problem | undefined,
  options: DiskCountOptions & { upToSymmetry: true },
): Promise<ClassCount>;
export function countTours(problem?: Problem, options?: DiskCountOptions & UpToSymmetry): Promise<TourCount>;
export async function countTours(
  problem: Problem = {},
  options: DiskCountOptions & UpToSymmetry = {},
): Promise<TourCount> {
  const { instance, job } = prepareWhole(COUNT_TOURS, problem, options);
  requireCountable(instance, job);
  const identity = { work: "count", problem: toPlainProblem(instance) } as const;
  const counts = await holdCount(identity, options, job, async (checkpoint, sharing) => {
    if (checkpoint && holdsTally(checkpoint))
      await answerOf(checkpoint, async () => (await visit(instance, checkpoint, job)).tours);
    const known = checkpoint?.latest.answer as string | undefined;
    const journal = checkpoint && new Journal(checkpoint);
    const all = await countAll(
      instance,
      { job, store: storeFor(options, journal, job, sharing) },
      known === undefined ? known : BigInt(known),
    );
    await journal?.close(String(all.directed));
    return all;
  });
  job.finish();
  return counts;
}

/** A checkpoint keeps its answer as JSON, so the rows' counts pass through decimal. */
async function tabulate<Row extends object>(
  identity: Identity,
  counts: readonly (keyof Row)[],
  options: DiskCountOptions,
  job: Job,
  work: (store: CountStore, checkpoint?: Checkpoint) => Promise<Row[]>,
): Promise<Row[]> {
  const convert = (rows: Row[], to: (count: string) => unknown): Row[] =>
    rows.map((row) => ({ ...row, ...Object.fromEntries(counts.map((key) => [key, to(row[key] as string)])) }));
  const rows = await holdCount(identity, options, job, async (checkpoint, sharing) => {
    const store = storeFor(options, checkpoint && new Journal(checkpoint), job, sharing);
    if (!checkpoint) return work(store);
    return convert(await answerOf(checkpoint, async () => convert(await work(store, checkpoint), String)), BigInt);
  });
  job.finish();
  return rows;
}

/** As the main entry's, with a disk as for `countTours`. */
export async function countEveryMove(problem: Problem = {}, options: DiskCountOptions = {}): Promise<MoveCount[]> {
  const { instance, job } = prepareWhole(COUNT_EVERY_MOVE, problem, options);
  return tabulate<MoveCount>({ work: "moves", problem: toPlainProblem(instance) }, ["count"], options, job, (store) =>
    countMoves(instance, job, store),
  );
}

/** As the main entry's, with a disk as for `countTours`. */
export async function countEveryHeight(problem: Problem = {}, options: DiskCountOptions = {}): Promise<HeightCount[]> {
  const { instance, job } = prepareWhole(COUNT_EVERY_HEIGHT, problem, options);
  requireRanks(instance);
  const identity = { work: "heights", problem: toPlainProblem(instance) } as const;
  return tabulate<HeightCount>(identity, ["directed", "undirected"], options, job, (store) =>
    countHeights(instance, job, store),
  );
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
  requireMethod(instance, job);
  const starts = startsOf(instance);
  const likeOf = startsAreAlike(instance) ? new Map(starts.map((start) => [start, starts[0]])) : likeStarts(instance);
  const distinct = [...new Set(likeOf.values())];
  const layout = digestOf(distinct);
  const shards = {
    identity: distinct,
    describe: () => ({ layout }),
    count: distinct.length,
    taskFor: (index: number): StartTask => ({
      problem: toPlainProblem(startingOn(instance, distinct[index])),
      place: distinct[index],
    }),
  };
  const identity = { work: "starts", problem: toPlainProblem(instance) } as const;
  async function openLedger(store: CheckpointStore): Promise<Ledger> {
    const progress = store.saved.progress as { layout?: string } | undefined;
    if (store.saved.part || (progress && progress.layout !== layout)) throw dividedOtherwise(store);
    return new Ledger(shards, store, job);
  }
  const { rows } = await tallyOnWorkers(options, identity, checkpoint, openLedger, job);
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

/** As the main entry's, with a disk as for `countTours`. With `redis` but not `shared`, workers count one start each. */
export async function countEveryStart(problem: Problem = {}, options: StartCountOptions = {}): Promise<StartCount[]> {
  const { instance, job } = prepareCount(withDisk(COUNT_EVERY_START), problem, options);
  const { redis, shared, onNotice } = options;
  function count(store: CountStore, checkpoint?: Checkpoint): Promise<CountFrom> {
    if (redis !== undefined && shared === undefined && !isKnownToBeZero(instance, job))
      return countOnQueue(instance, { redis, onNotice }, checkpoint, job);
    if (checkpoint && holdsTally(checkpoint)) return countByVisiting(instance, checkpoint, job);
    return countFromEach(instance, job, store);
  }
  const identity = { work: "starts", problem: toPlainProblem(instance) } as const;
  return tabulate<StartCount>(identity, ["count"], options, job, async (store, checkpoint) =>
    toStartCounts(instance, await count(store, checkpoint)),
  );
}
