// A worker's side of a shared count. Each shard is read, worked on and written by one of its threads.

import { hostname } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import threadScript from "../../../build/shared-thread.txt";
import { KnightwiseError, quote } from "../../error.js";
import type { JobOptions } from "../../input/options.js";
import { MemoryBudget } from "../../runtime/memory.js";
import type { Threads } from "../../runtime/threads.js";
import { THREAD_BYTES, threadCount } from "../../runtime/threads.js";
import { WorkerPool } from "../../solvers/sweep/staged/worker-pool.js";
import { diskFailure, FULL, sync } from "../disk.js";
import type { Consumer } from "../queue/consumer.js";
import { NotNow } from "../queue/protocol.js";
import { isUnseen, lookAgainIn, UNREADABLE } from "./layer-file.js";
import type { BucketShard, BucketShardResult } from "./shard.js";
import { inputBytesOf, sourcesOf } from "./shard.js";
import type { ThreadCall, ThreadResult } from "./thread.js";

/** How long to wait for a file to show, before its shard is left to others. It comes round again if none takes it. */
const LATE = { patienceMs: 2000, pauseMs: 20 };
/** After this long without a shard, the threads end and give up their memory. */
const IDLE_MS = 10_000;

const RELATIVE_PATH = /^[\w-]+(\/[\w-]+)*$/;

export class ShardWorker implements Consumer<BucketShard> {
  readonly queue = "buckets";
  readonly shardsAtOnce: number;
  /** A bucket that one worker has no room for may fit on another. */
  readonly ownFaults = ["too-large"] as const;
  private readonly shared: string;
  private readonly options: JobOptions;
  private readonly memory: MemoryBudget;
  private pool: WorkerPool | undefined;
  private target = "";
  private inHand = 0;
  private idle: NodeJS.Timeout | undefined;

  constructor(shared: string, options: JobOptions) {
    this.shared = shared;
    this.options = options;
    this.memory = new MemoryBudget(options.memoryLimitMb);
    // One more shard stands ready for the next thread that is free. Holding many would keep them from other workers.
    this.shardsAtOnce = 1 + threadCount({ wanted: options.threads, bytes: this.memory.room() / 4 });
  }

  objection(shard: BucketShard): string | undefined {
    const names = sourcesOf(shard).flatMap(({ folder, files }) => [folder, ...files.map(([name]) => name)]);
    const stray = [shard.target, ...names].find((name) => !RELATIVE_PATH.test(name));
    return stray === undefined ? undefined : `it names ${quote(stray)}, which is no file of a count`;
  }

  /** A full disk is full for every worker. Any other trouble with the directory may be this worker's alone, or may pass. */
  async work(shard: BucketShard, signal: AbortSignal): Promise<BucketShardResult> {
    const { shared } = this;
    const folders = [shard.target, ...sourcesOf(shard).map(({ folder }) => folder)];
    for (let since: number | undefined; ; await sleep(LATE.pauseMs, undefined, { signal })) {
      try {
        const { bytes: _, ...result } = await this.onThread(shard, signal);
        if (shard.syncs) await sync(join(shared, shard.target, result.file[0]));
        return result;
      } catch (error) {
        const fault = error as NodeJS.ErrnoException;
        if (signal.aborted || fault instanceof KnightwiseError || fault.code === undefined) throw fault;
        if (FULL.includes(fault.code)) throw diskFailure(shared, fault);
        since ??= performance.now();
        if (performance.now() - since > LATE.patienceMs) throw new NotNow(this.complaintOf(fault));
        for (const folder of new Set(folders)) await lookAgainIn(shared, folder);
      }
    }
  }

  async stop(): Promise<void> {
    const { pool } = this;
    [this.pool, this.target] = [undefined, ""];
    await pool?.stop();
  }

  private async onThread(shard: BucketShard, signal: AbortSignal): Promise<ThreadResult> {
    const { shared, options, memory } = this;
    const size = inputBytesOf(shard);
    this.pool ??= new WorkerPool(options.threads, memory, threadScript);
    const { pool } = this;
    if (this.target !== shard.target) pool.begin(Infinity);
    this.target = shard.target;
    clearTimeout(this.idle);
    this.inHand++;
    try {
      memory.require(THREAD_BYTES + pool.needOf(size));
      let result!: ThreadResult;
      await pool.lend(size, async () => {
        signal.throwIfAborted();
        const call: ThreadCall = { shared, shard, engine: options.engine };
        result = await (pool.threads as Threads).run<ThreadResult>(call, [], signal);
        return result.bytes;
      });
      return result;
    } finally {
      if (--this.inHand === 0) this.idle = setTimeout(() => this.stop(), IDLE_MS).unref();
    }
  }

  /** It names no file, so that it is told once a minute and not for each shard. */
  private complaintOf(fault: NodeJS.ErrnoException): string {
    const worker = `the worker on ${hostname()}`;
    if (fault.code === UNREADABLE) return `${worker} does not yet see all of the count's files in ${this.shared}`;
    if (!isUnseen(fault)) return `${worker} cannot use the shared directory ${this.shared} (${fault.code})`;
    return `${worker} does not see the count's folder in ${this.shared}: that is not the same shared directory as the coordinator's, or is slow to show new files`;
  }
}
