// Visits a census's tours on this machine's threads, shard by shard.

import type { TallyData } from "../../census/tally.js";
import { Tally } from "../../census/tally.js";
import { forEachConcurrently } from "../../runtime/concurrently.js";
import type { Job } from "../../runtime/job.js";
import type { CheckpointStore } from "../checkpoint/record.js";
import { dividedOtherwise } from "../checkpoint/record.js";
import { format1Shards } from "../format-1/census.js";
import { Ledger } from "../ledger.js";
import type { UserModule } from "./by-module.js";
import type { Division } from "./division.js";
import { divide } from "./division.js";
import type { Question } from "./question.js";
import type { ShardTask } from "./shard-task.js";
import { withPool } from "./worker-pool.js";

/** The work of a count by visits is mostly search, which the number of its tours does not foretell. */
const SHARDS_OF_VISIT = 1000;

/** A saved ledger keeps the division that it had. */
export async function openLedger(
  question: Question,
  store: CheckpointStore | undefined,
  job: Job,
): Promise<Ledger<ShardTask>> {
  const isVisit = typeof question.by === "object" && "visit" in question.by;
  const wanted = isVisit ? SHARDS_OF_VISIT : (job.options as { shards?: number }).shards;
  const progress = store?.saved.progress as { division?: Division; layout?: string } | undefined;
  if (store && (store.saved.part || (progress && !progress.division))) throw dividedOtherwise(store);
  const shards =
    store && progress?.layout
      ? await job.run(format1Shards(question, store))
      : await divide(question, wanted, job, progress?.division);
  return new Ledger(shards, store, job);
}

/** A census under way: its ledger, and the tally so far of each shard that a thread is working on. */
export interface UnderWay {
  ledger?: Ledger<ShardTask>;
  readonly running: Map<number, TallyData>;
}

/** Answers a question on this machine's threads. */
export async function tallyOnThreads(
  question: Question,
  module: UserModule | undefined,
  store: CheckpointStore | undefined,
  job: Job,
  underWay: UnderWay = { running: new Map() },
): Promise<TallyData> {
  const ledger = await openLedger(question, store, job);
  underWay.ledger = ledger;
  return withPool(module, Math.max(1, ledger.left), job, (pool) =>
    ledger.fill(() =>
      forEachConcurrently(pool.size, ledger.undone(), async (index) => {
        const tally = await pool.run(ledger.taskFor(index), undefined, (soFar) => underWay.running.set(index, soFar));
        underWay.running.delete(index);
        await ledger.add(index, tally);
      }),
    ),
  );
}

export function tallySoFar({ ledger, running }: UnderWay): TallyData {
  const tally = new Tally();
  if (ledger) tally.add(ledger.sum);
  for (const soFar of running.values()) tally.add(soFar);
  return tally.toJSON();
}
