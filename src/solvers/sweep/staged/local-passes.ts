// Works on a sweep's buckets in this process: on its threads, or on the caller's while the stages are small.

import { forEachConcurrently } from "../../../runtime/concurrently.js";
import type { Job } from "../../../runtime/job.js";
import type { MemoryBudget } from "../../../runtime/memory.js";
import { threadCount } from "../../../runtime/threads.js";
import { BucketWorker } from "./kernels.js";
import type { Bucket, Pass, StateStore } from "./state-store.js";
import type { BucketResult, BucketTask } from "./task.js";
import { buffersOf, readerOf } from "./task.js";
import { WorkerPool } from "./worker-pool.js";

/** On the way back a bucket keeps every layer, and a record of each step. Room for that is left from the start. */
export const RECORDING_COST = 2.5;

export class LocalPasses {
  private readonly store: StateStore;
  private readonly job: Job;
  private readonly memory: MemoryBudget;
  private readonly pool: WorkerPool;
  private readonly mostAtOnce: number;
  private readonly worker = new BucketWorker();

  constructor(store: StateStore, job: Job, memory: MemoryBudget) {
    this.store = store;
    this.job = job;
    this.memory = memory;
    this.pool = new WorkerPool(job.options.threads, memory);
    this.mostAtOnce = threadCount({ wanted: job.options.threads, bytes: memory.room() });
  }

  run(pass: Pass): Promise<void> {
    const { job, memory, store, pool } = this;
    pool.begin(pass.waiting.reduce((sum, [, size]) => sum + size, 0));
    return forEachConcurrently(Math.min(this.mostAtOnce, pass.waiting.length), pass.waiting, (bucket) =>
      pool.lend(bucket[1], async () => {
        await store.settle(pass.place, pool.bytes, memory);
        const result = await this.work(pass, bucket[0]);
        this.deliver(pass, bucket, result);
        job.report(pass.place.fraction);
        return pass.keeps ? RECORDING_COST * result.bytes : result.bytes;
      }),
    );
  }

  stop(): Promise<void> {
    return this.pool.stop();
  }

  private async work(pass: Pass, bucket: number): Promise<BucketResult> {
    const { job, store } = this;
    const { threads } = this.pool;
    const states = await store.take(pass.states, bucket, pass.keeps);
    const backwardCounts = pass.backwardCounts ? await store.take(pass.backwardCounts, bucket, false) : undefined;
    const task: BucketTask = {
      engine: job.options.engine,
      ...pass.workOf(bucket),
      chunks: states.chunks,
      backwardCounts: backwardCounts?.chunks,
    };
    if (!threads) return job.run(this.worker.run(task));
    return job.wait(
      threads.run<BucketResult>(task, buffersOf([...states.transferable, ...(backwardCounts?.transferable ?? [])])),
    );
  }

  /** Swaps a bucket's chunks for their results in one step, so that no checkpoint sees half of it. */
  private deliver(pass: Pass, bucket: Bucket, result: BucketResult): void {
    const { store } = this;
    pass.enter(bucket, result);
    for (const chunk of result.chunks) store.put(pass.target, readerOf(chunk, Boolean(pass.backwardCounts)), chunk);
    if (pass.backwardCounts) store.drop(pass.backwardCounts, bucket[0]);
    if (!pass.keeps) store.drop(pass.states, bucket[0]);
  }
}
