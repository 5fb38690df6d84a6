// Puts a job's shards on BullMQ and gathers their results. The queue is not trusted to keep anything: whatever the
// ledger lacks is sent again under the same id, which does nothing if it is still there.

import { setTimeout as sleep } from "node:timers/promises";
import type { Queue } from "bullmq";
import type { TallyData } from "../../census/tally.js";
import type { ErrorCode } from "../../error.js";
import { KnightwiseError } from "../../error.js";
import { startClock } from "../../runtime/budget.js";
import type { Job } from "../../runtime/job.js";
import type { Identity } from "../checkpoint/identity.js";
import { digestOf, VERSION } from "../checkpoint/identity.js";
import type { CheckpointStore, Saved } from "../checkpoint/record.js";
import { formatRecord, parseRecord, tellingIfSaved } from "../checkpoint/record.js";
import { format1KeyOf } from "../format-1/records.js";
import type { Ledger } from "../ledger.js";
import type { QueueOptions } from "../options.js";
import type { Connection } from "./connection.js";
import { withConnection } from "./connection.js";
import type { Envelope, QueueName } from "./protocol.js";
import { DECLINED, PREFIX } from "./protocol.js";

const POLL_MS = 50;
const RESEND_MS = 5000;
/** The longest wait for a reply; and for one that only tidies up. */
const REPLY_MS = 10_000;
const SHUTDOWN_MS = 500;
/** The shards on the queue at once: enough that no worker waits, and few enough to leave Redis small. */
const WINDOW = { least: 256, forEachAtWork: 4 };
const MOST_FAILURES = 3;
/** What a coordinator that never comes back leaves behind expires. Workers drop its shards once its lease has. */
const KEPT_SECONDS = { lease: 30, result: 86_400, ledger: 30 * 86_400 };
/** A worker's errors that mean the same here. */
const PASSED_ON: readonly string[] = ["bad-module", "too-large"] satisfies ErrorCode[];

type Outcome = { index: number; result?: TallyData; failure?: string };

const briefly = (work: Promise<unknown>): Promise<unknown> =>
  Promise.race([work.catch(() => {}), sleep(SHUTDOWN_MS, undefined, { ref: false })]);

class Coordinator {
  private readonly connection: Connection;
  private readonly queue: Queue<Envelope, TallyData>;
  private readonly ledger: Ledger;
  private readonly idPrefix: string;
  private readonly lease: string;
  private readonly unsent: Iterator<number, void>;
  /** The shards that should be on the queue, and those of them that are known not to be. */
  private readonly out = new Set<number>();
  private readonly missing = new Set<number>();
  private readonly failures = new Map<number, number>();
  private resendIsDue = startClock(RESEND_MS);

  constructor(connection: Connection, name: QueueName, identity: Identity, ledger: Ledger) {
    this.connection = connection;
    this.queue = new connection.bullmq.Queue(name, { connection: connection.redis, prefix: PREFIX });
    this.queue.on("error", connection.reportError);
    this.ledger = ledger;
    this.idPrefix = `${digestOf([VERSION, identity, ledger.digest]).slice(0, 32)}-`;
    this.lease = `${PREFIX}:lease:${this.idPrefix}all`;
    this.unsent = ledger.undone();
  }

  async run(job: Job): Promise<void> {
    const { connection } = this;
    try {
      await job.wait(connection.require<unknown>(this.queue.waitUntilReady()));
      while (this.ledger.left > 0) {
        connection.failed.throwIfAborted();
        const outcomes = await job.wait(this.exchange().catch(connection.reportError));
        for (const outcome of outcomes ?? []) await this.enter(outcome);
        if (this.ledger.left > 0 && (outcomes?.length ?? 0) < WINDOW.least / 2) await job.wait(sleep(POLL_MS));
      }
    } finally {
      await briefly(connection.redis.del(this.lease));
      await briefly(Promise.all([...this.out].map((index) => this.queue.remove(this.idPrefix + index))));
      await briefly(this.queue.close());
    }
  }

  /** Tops the queue up, and takes off it what has ended. A result that is lost on the way is worked out again. */
  private async exchange(): Promise<Outcome[]> {
    const { queue, idPrefix, out, missing } = this;
    await this.connection.redis.set(this.lease, "", "EX", KEPT_SECONDS.lease);
    const atWork = await queue.getActiveCount();
    while (out.size < WINDOW.least + WINDOW.forEachAtWork * atWork) {
      const { done, value } = this.unsent.next();
      if (done) break;
      out.add(value);
      missing.add(value);
    }
    if (this.resendIsDue()) {
      this.resendIsDue = startClock(RESEND_MS);
      for (const index of out) missing.add(index);
      // Hosted servers often deny the command that lists workers.
      if (atWork === 0 && (await queue.getWorkers().catch(() => [])).length === 0) {
        this.connection.notice(`waiting for a worker: run knightwise worker --redis ${this.connection.where}`);
      }
    }
    if (missing.size > 0) await queue.addBulk([...missing].map((index) => this.toQueued(index)));
    missing.clear();

    const ended = (await queue.getRanges(["completed", "failed"], 0, -1)).filter((id) => id.startsWith(idPrefix));
    return Promise.all(
      ended.map(async (id) => {
        const [queued] = await Promise.all([queue.getJob(id), queue.remove(id)]);
        return { index: Number(id.slice(idPrefix.length)), result: queued?.returnvalue, failure: queued?.failedReason };
      }),
    );
  }

  private toQueued(index: number): Parameters<Queue<Envelope>["addBulk"]>[0][number] {
    const expiry = { age: KEPT_SECONDS.result };
    return {
      name: "shard",
      data: { version: VERSION, task: this.ledger.shards.taskFor(index), lease: this.lease },
      opts: { jobId: this.idPrefix + index, removeOnComplete: expiry, removeOnFail: expiry, stackTraceLimit: 0 },
    };
  }

  private async enter({ index, result, failure }: Outcome): Promise<void> {
    if (result) {
      this.out.delete(index);
      return this.ledger.add(index, result);
    }
    if (!this.out.has(index)) return;
    this.missing.add(index);
    if (failure === undefined) return;
    const [, code, message = failure] = /^([a-z-]+): (.*)$/s.exec(failure) ?? [];
    if (code === DECLINED) return this.connection.notice(`a worker gave a shard back: ${message}`);
    const failures = (this.failures.get(index) ?? 0) + 1;
    this.failures.set(index, failures);
    if (failures < MOST_FAILURES) return;
    const passed = PASSED_ON.includes(code) ? (code as ErrorCode) : "queue-failed";
    throw new KnightwiseError(passed, `a shard failed on the workers ${failures} times: ${message}`);
  }
}

/** A store that loses nothing but time when the server is away, or forgets. */
async function storeOn(
  connection: Connection,
  [key, oldKey]: string[],
  identity: Identity,
): Promise<CheckpointStore & { isSaved: boolean }> {
  const { redis, where } = connection;
  const place = `the key ${key} at ${where}`;
  const text = (await connection.require(redis.get(key))) ?? (await connection.require(redis.get(oldKey)));
  const store = {
    where: place,
    saved: text === null ? {} : parseRecord(text, identity, place),
    isSaved: text !== null,
    async save(saved: Saved): Promise<void> {
      store.isSaved =
        (await briefly(redis.set(key, formatRecord(identity, saved), "EX", KEPT_SECONDS.ledger))) === "OK";
    },
  };
  return store;
}

/** Has workers do a job's shards. Without a checkpoint, the ledger is kept on the server until the job is done. */
export function coordinate(
  options: QueueOptions & { redis: string },
  identity: Identity & { work: QueueName },
  checkpoint: CheckpointStore | undefined,
  openLedger: (store: CheckpointStore) => Promise<Ledger>,
  job: Job,
): Promise<TallyData> {
  // A command that cannot be sent fails at once. The next round makes up for it.
  const settings = { enableOfflineQueue: false, maxRetriesPerRequest: 0, commandTimeout: REPLY_MS };
  return withConnection(options, settings, async (connection) => {
    const keys = [digestOf(identity), format1KeyOf(identity)].map((name) => `${PREFIX}:ledger:${name}`);
    const store = checkpoint ?? (await storeOn(connection, keys, identity));
    const ledger = await openLedger(store);
    const tally = await tellingIfSaved(
      () => "isSaved" in store && store.isSaved === true,
      () => ledger.fill(() => new Coordinator(connection, identity.work, identity, ledger).run(job)),
    );
    await briefly(connection.redis.del(keys));
    return tally;
  });
}
