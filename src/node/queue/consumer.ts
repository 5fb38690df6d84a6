// A worker's side of the queues.
import { once, setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Worker } from "bullmq";
import type { ErrorCode } from "../../error.js";
import { KnightwiseError, quote } from "../../error.js";
import { VERSION } from "../checkpoint/identity.js";
import type { Connection } from "./connection.js";
import type { Envelope, QueueName } from "./protocol.js";
import { DECLINED, NotNow, PREFIX, UNWANTED } from "./protocol.js";

export interface Consumer<Task> {
  readonly queue: QueueName;
  readonly shardsAtOnce: number;
  /** Why this worker will not do a shard, if it will not. */
  objection?(task: Task): string | undefined;
  /** It must leave the event loop free, which renews the shard's lock, and must end when the signal fires. */
  work(task: Task, signal: AbortSignal): Promise<object>;
  /** After one of these errors, the shard is left to other workers. */
  readonly ownFaults?: readonly ErrorCode[];
}

/** Holding a refused shard this long keeps one wrong worker from churning the whole queue. */
const REFUSAL_MS = 1000;
const SHUTDOWN_MS = 1000;
/** How often a shard at work checks that it is still wanted. */
const WATCH_MS = 1000;

/** Takes shards until the signal fires, which it must if the connection fails. One whose worker is silent for `stallMs` goes to another. */
export async function consume<Task>(
  connection: Connection,
  consumer: Consumer<Task>,
  stallMs: number,
  signal: AbortSignal,
): Promise<void> {
  const { bullmq, redis, notice, reportError } = connection;
  // Only an error's message crosses the queue, so the code goes in front.
  const failure = (code: string, message: string): Error => new Error(`${code}: ${message}`);

  /** The shards that this worker has had no room for, and the message of each. */
  const unfit = new Map<string, string>();
  // While the server is away, the work goes on.
  const isWanted = async (lease: string): Promise<boolean> => (await redis.exists(lease).catch(() => 1)) > 0;

  async function take(id: string, { version, task, lease }: Envelope<Task>): Promise<object> {
    const otherVersion = `it is from knightwise ${quote(version)}, and the worker is "${VERSION}"`;
    if (typeof lease === "string" && !(await isWanted(lease))) throw failure(DECLINED, UNWANTED);
    const objection = version === VERSION ? (unfit.get(id) ?? consumer.objection?.(task)) : otherVersion;
    if (objection) {
      notice(`refused a shard: ${objection}`);
      await sleep(REFUSAL_MS, undefined, { signal }).catch(() => {});
      throw failure(DECLINED, objection);
    }

    const stop = new AbortController();
    setMaxListeners(0, stop.signal);
    const abort = (): void => stop.abort();
    signal.addEventListener("abort", abort);
    const watch = setInterval(async () => (await isWanted(lease)) || abort(), WATCH_MS);
    try {
      signal.throwIfAborted();
      return await consumer.work(task, stop.signal);
    } catch (error) {
      if (signal.aborted) throw failure(DECLINED, "the worker was stopped");
      if (stop.signal.aborted) throw failure(DECLINED, UNWANTED);
      const { message } = error as Error;
      const code = error instanceof KnightwiseError ? error.code : "queue-failed";
      const isNotNow = error instanceof NotNow;
      notice(`${isNotNow ? "gave a shard back" : "a shard failed"}: ${message}`);
      if (consumer.ownFaults?.includes(code)) unfit.set(id, message);
      throw failure(isNotNow || unfit.has(id) ? DECLINED : code, message);
    } finally {
      clearInterval(watch);
      signal.removeEventListener("abort", abort);
    }
  }

  const worker: Worker<Envelope<Task>> = new bullmq.Worker(consumer.queue, ({ id, data }) => take(id as string, data), {
    connection: redis,
    prefix: PREFIX,
    concurrency: consumer.shardsAtOnce,
    lockDuration: stallMs,
    stalledInterval: Math.ceil(stallMs / 2),
    // A worker that stalls is no fault of its shard's, so BullMQ must not fail the shard for it.
    maxStalledCount: 1_000_000,
    runRetryDelay: 1000,
    // A worker whose start-up check has failed would try again without a pause.
    autorun: false,
  });
  worker.on("error", reportError);
  try {
    await connection.require<unknown>(worker.waitUntilReady());
    worker.run().catch((error) => connection.fail(error));
    if (!signal.aborted) await once(signal, "abort");
  } finally {
    // Closing gives back the shards in hand, which cannot be done unless the server is there and willing.
    const closing = worker.close(connection.failed.aborted || redis.status !== "ready").catch(() => {});
    await Promise.race([closing, sleep(SHUTDOWN_MS, undefined, { ref: false })]);
  }
}
