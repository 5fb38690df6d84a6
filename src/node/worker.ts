import { setMaxListeners } from "node:events";
import { resolve } from "node:path";
import type { TallyData } from "../census/tally.js";
import type { ErrorCode } from "../error.js";
import { KnightwiseError } from "../error.js";
import type { Allowed } from "../input/allowed.js";
import type { JobOptions } from "../input/options.js";
import { JOB_OPTIONS } from "../input/options.js";
import { PROBLEM_FIELDS } from "../problem/fields.js";
import type { Signature } from "../problem/signature.js";
import { checkCall } from "../problem/signature.js";
import { Job } from "../runtime/job.js";
import { counted } from "../words.js";
import type { UserModule } from "./census/by-module.js";
import { findModule } from "./census/module-files.js";
import type { ShardTask } from "./census/shard-task.js";
import { withPool } from "./census/worker-pool.js";
import { VERSION } from "./checkpoint/identity.js";
import type { StartTask } from "./count.js";
import { runStartTask } from "./count.js";
import type { DiskOptions, QueueOptions } from "./options.js";
import { NODE_OPTIONS } from "./options.js";
import type { Connection } from "./queue/connection.js";
import { withConnection } from "./queue/connection.js";
import { consume } from "./queue/consumer.js";
import { ShardWorker } from "./shared/shard-worker.js";

export interface WorkerOptions
  extends Omit<JobOptions, "onProgress" | "timeoutMs">,
    QueueOptions,
    Pick<DiskOptions, "spill"> {
  redis: string;
  /** The one module that this worker runs, for a census that was given the same file. */
  module?: string | URL | undefined;
  /** How long this worker may be silent before its shards go to others. 15,000 by default. */
  stallMs?: number | undefined;
}

const STALL_MS = 15_000;
const STALL: Allowed = [
  "from 500 milliseconds to a day",
  (ms) => typeof ms === "number" && ms >= 500 && ms <= 86_400_000,
];

const RUN_WORKER: Signature = {
  name: "runWorker",
  fields: [],
  // A worker is given its problems by others, so its options may hold one.
  passes: PROBLEM_FIELDS,
  options: JOB_OPTIONS,
  narrows: { ...NODE_OPTIONS, stallMs: STALL },
};

/** A count that one worker has no room for may fit on another. */
const SHORTAGES: readonly ErrorCode[] = ["too-large", "disk-failed"];

function objectionTo({ by }: ShardTask, module: UserModule | undefined): string | undefined {
  if (typeof by === "string" || "visit" in by || by.module === module?.sha256) return undefined;
  return `it needs a module, and the worker was started with ${module ? "a different one" : "none"}`;
}

async function takeShards(connection: Connection, options: WorkerOptions, module?: UserModule): Promise<void> {
  const { onNotice, engine, threads, memoryLimitMb, spill } = options;
  const signal = AbortSignal.any([connection.failed, options.signal ?? []].flat());
  // Each shard in hand listens to it.
  setMaxListeners(0, signal);
  const stallMs = Math.round(options.stallMs ?? STALL_MS);
  const limits = { engine, threads, memoryLimitMb, spill, signal };
  await withPool(module, Infinity, new Job(limits), async (pool) => {
    onNotice?.(`knightwise ${VERSION} is taking shards from ${connection.where}, on ${counted(pool.size, "thread")}`);
    const objection = (task: ShardTask): string | undefined => objectionTo(task, module);
    // A count has threads of its own and may use all the memory, so there is one at a time.
    const countStart = (task: StartTask, signal: AbortSignal): Promise<TallyData> =>
      runStartTask(task, { ...limits, signal });
    const buckets = options.shared === undefined ? undefined : new ShardWorker(resolve(options.shared), limits);
    await Promise.all([
      buckets && consume(connection, buckets, stallMs, signal).finally(() => buckets.stop()),
      consume(connection, { queue: "census", shardsAtOnce: pool.size, objection, work: pool.run }, stallMs, signal),
      consume(
        connection,
        { queue: "starts", shardsAtOnce: 1, work: countStart, ownFaults: SHORTAGES },
        stallMs,
        signal,
      ),
    ]);
  });
  connection.failed.throwIfAborted();
}

/** Takes shards from Redis until the signal fires. Then it gives back those in hand, and resolves. */
export async function runWorker(options: WorkerOptions): Promise<void> {
  checkCall(RUN_WORKER, {}, options);
  if (options.redis === undefined)
    throw new KnightwiseError("bad-option", "a worker needs redis, the URL of its server");
  const module = options.module === undefined ? undefined : await findModule(options.module);
  await withConnection(options, { maxRetriesPerRequest: null }, (connection) =>
    takeShards(connection, options, module).catch((error) => {
      if (!options.signal?.aborted) throw error;
    }),
  );
}
