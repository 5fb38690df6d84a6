// Puts a job's shards on BullMQ and gathers their results. The queue is not trusted to keep anything: whatever the
// coordinator lacks is sent again under the same id, which does nothing if it is still there.

import { setTimeout as sleep } from "node:timers/promises";
import type { Queue } from "bullmq";
import type { ErrorCode } from "../../error.js";
import { KnightwiseError } from "../../error.js";
import { startClock } from "../../runtime/budget.js";
import type { Job } from "../../runtime/job.js";
import { digestOf, VERSION } from "../checkpoint/identity.js";
import type { QueueOptions } from "../options.js";
import type { Connection } from "./connection.js";
import { withConnection } from "./connection.js";
import type { Envelope, QueueName } from "./protocol.js";
import { DECLINED, PREFIX, UNWANTED } from "./protocol.js";

/** The pause between looks at the queue is a share of the time so far: a smaller one once the last shards are at work. */
const POLL = { shortestMs: 1, longestMs: 50, share: 0.05, shareAtEnd: 0.003 };
const RESEND_MS = 5000;
/** The longest wait for a reply; and for one that only tidies up. */
const REPLY_MS = 10_000;
const SHUTDOWN_MS = 500;
/** The shards on the queue at once: enough that no worker waits, and few enough to leave Redis small. */
const WINDOW = { least: 256, forEachAtWork: 4 };
const MOST_FAILURES = 3;
/** What a coordinator that never comes back leaves behind expires. Workers drop its shards once its lease has. */
const KEPT_SECONDS = { lease: 30, result: 86_400 };
/** A worker's errors that mean the same here. */
const PASSED_ON: readonly string[] = ["bad-module", "too-large", "disk-failed"] satisfies ErrorCode[];

/** Numbered shards for workers to do, and the one place where their results are added. */
export interface Assignment<Result> {
  /** The same for two assignments of one job only if their shards are. */
  readonly digest: string;
  readonly left: number;
  undone(): Iterator<number, void>;
  /** What a worker needs in order to do a shard, as JSON. */
  taskFor(index: number): unknown;
  /** Ignores a shard that is in already. If the result cannot be used, it gives the reason, and the shard has failed. */
  add(index: number, result: Result): Promise<string | undefined>;
  /** Is called when a worker gives a shard back, and throws if no worker could do it. */
  examine?(index: number): Promise<void>;
}

type Outcome<Result> = { index: number; result?: Result; failure?: string };

export const briefly = (work: Promise<unknown>): Promise<unknown> =>
  Promise.race([work.catch(() => {}), sleep(SHUTDOWN_MS, undefined, { ref: false })]);

/** Sees one assignment through one queue. */
class Dispatch<Result> {
  private readonly connection: Connection;
  private readonly queue: Queue<Envelope>;
  private readonly assignment: Assignment<Result>;
  private readonly idPrefix: string;
  private readonly lease: string;
  private readonly unsent: Iterator<number, void>;
  /** The shards that should be on the queue, and those of them that are known not to be. */
  private readonly out = new Set<number>();
  private readonly missing = new Set<number>();
  private readonly failures = new Map<number, number>();
  private atWork = 0;
  private resendIsDue = startClock(RESEND_MS);

  constructor(connection: Connection, queue: Queue<Envelope>, identity: object, assignment: Assignment<Result>) {
    this.connection = connection;
    this.queue = queue;
    this.assignment = assignment;
    this.idPrefix = `${digestOf([VERSION, identity, assignment.digest]).slice(0, 32)}-`;
    this.lease = `${PREFIX}:lease:${this.idPrefix}all`;
    this.unsent = assignment.undone();
  }

  async run(job: Job): Promise<void> {
    const { connection, assignment } = this;
    const started = performance.now();
    // Adding a result may take longer than the lease lasts.
    const renewal = setInterval(() => this.renewLease().catch(() => {}), RESEND_MS);
    try {
      while (assignment.left > 0) {
        connection.failed.throwIfAborted();
        const outcomes = await job.wait(this.exchange().catch(connection.reportError));
        for (const outcome of outcomes ?? []) await this.enter(outcome);
        if (assignment.left === 0 || (outcomes?.length ?? 0) >= WINDOW.least / 2) continue;
        const pauseMs = (performance.now() - started) * (assignment.left > this.atWork ? POLL.share : POLL.shareAtEnd);
        await job.wait(sleep(Math.max(POLL.shortestMs, Math.min(pauseMs, POLL.longestMs))));
      }
    } finally {
      clearInterval(renewal);
      await briefly(connection.redis.del(this.lease));
      await briefly(Promise.all([...this.out].map((index) => this.queue.remove(this.idPrefix + index))));
    }
  }

  private renewLease(): Promise<unknown> {
    return this.connection.redis.set(this.lease, "", "EX", KEPT_SECONDS.lease);
  }

  /** Tops the queue up, and takes off it what has ended. A result that is lost on the way is worked out again. */
  private async exchange(): Promise<Outcome<Result>[]> {
    const { queue, idPrefix, out, missing } = this;
    const [, atWork] = await Promise.all([this.renewLease(), queue.getActiveCount()]);
    this.atWork = atWork;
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
        const flags = `--redis ${this.connection.where}${queue.name === "buckets" ? " --shared DIR" : ""}`;
        this.connection.notice(`waiting for a worker: run knightwise worker ${flags}`);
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
      data: { version: VERSION, task: this.assignment.taskFor(index), lease: this.lease },
      opts: { jobId: this.idPrefix + index, removeOnComplete: expiry, removeOnFail: expiry, stackTraceLimit: 0 },
    };
  }

  private async enter({ index, result, failure }: Outcome<Result>): Promise<void> {
    if (result) {
      failure = await this.assignment.add(index, result);
      if (failure === undefined) this.out.delete(index);
    }
    if (!this.out.has(index)) return;
    this.missing.add(index);
    if (failure === undefined) return;
    const [, code, message = failure] = /^([a-z-]+): (.*)$/s.exec(failure) ?? [];
    if (code === DECLINED) {
      // That is left from an earlier run, or from a server that lost its data, and explains no wait.
      if (message === UNWANTED) return;
      await this.assignment.examine?.(index);
      return this.connection.notice(`a worker gave a shard back: ${message}`);
    }
    const failures = (this.failures.get(index) ?? 0) + 1;
    this.failures.set(index, failures);
    if (failures < MOST_FAILURES) return;
    const passed = PASSED_ON.includes(code) ? (code as ErrorCode) : "queue-failed";
    throw new KnightwiseError(passed, `a shard failed on the workers ${failures} times: ${message}`);
  }
}

export interface Coordinator {
  readonly connection: Connection;
  /** Resolves when workers have done every shard. `identity` is JSON that tells this job's shards from any other's. */
  dispatch<Result>(queue: QueueName, identity: object, assignment: Assignment<Result>): Promise<void>;
}

/** Lends a coordinator for these queues. The server must answer now; later on, it is waited for. */
export function withCoordinator<Result>(
  options: QueueOptions & { redis: string },
  names: readonly QueueName[],
  job: Job,
  work: (coordinator: Coordinator) => Promise<Result>,
): Promise<Result> {
  // A command that cannot be sent fails at once. The next round makes up for it.
  const settings = { enableOfflineQueue: false, maxRetriesPerRequest: 0, commandTimeout: REPLY_MS };
  return withConnection(options, settings, async (connection) => {
    // Nobody listens to a queue's events, of which the server would keep 10,000, each with its shard's result.
    const own = { connection: connection.redis, prefix: PREFIX, streams: { events: { maxLen: 0 } } };
    const queues = names.map((name) => new connection.bullmq.Queue<Envelope>(name, own));
    try {
      for (const queue of queues) queue.on("error", connection.reportError);
      await job.wait(connection.require(Promise.all(queues.map((queue) => queue.waitUntilReady()))));
      return await work({
        connection,
        dispatch: (name, identity, assignment) =>
          new Dispatch(connection, queues[names.indexOf(name)], identity, assignment).run(job),
      });
    } finally {
      await briefly(Promise.all(queues.map((queue) => queue.close())));
    }
  });
}
