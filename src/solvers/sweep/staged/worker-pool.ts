// The threads of a sweep, and how many buckets they may work on at once.
//
// A kernel's memory never shrinks, and a stage's few largest buckets need many times the rest. So where memory is
// short, those are done on fewer threads, which are then replaced by fresh ones.

import threadScript from "../../../../build/sweep-thread.txt";
import { forEachConcurrently } from "../../../runtime/concurrently.js";
import type { MemoryBudget } from "../../../runtime/memory.js";
import type { Threads } from "../../../runtime/threads.js";
import { startThreads, THREAD_BYTES } from "../../../runtime/threads.js";

/** A stage with less than this is done before threads could start. */
export const THREADED_BYTES = 4_000_000;
/** A bucket at work holds its states several times over: as chunks, in the kernel, and waiting to be sent. */
const WORKING_COPIES = 5;
/** The rest of the memory is for the states. */
const THREADS_SHARE = 0.45;

export type Bucket = readonly [bucket: number, size: number];

export class WorkerPool {
  threads: Threads | undefined;
  private readonly wanted: number | undefined;
  private readonly memory: MemoryBudget;
  private hasTried = false;
  /** Since the threads started: the most that a bucket has needed, and the most that were at work at once. */
  private bucketBytes = 0;
  private mostAtOnce = 1;
  /** Of this stage's buckets so far, the one that needed the most memory: its size, and the bytes that it needed. */
  private heaviest = { size: 1, bytes: 0 };

  constructor(wanted: number | undefined, memory: MemoryBudget) {
    this.wanted = wanted;
    this.memory = memory;
  }

  /** The memory to leave for the work. */
  get bytes(): number {
    return this.mostAtOnce * (this.bucketBytes + (this.threads ? THREAD_BYTES : 0));
  }

  /** Runs `work` on a stage's buckets, which `waiting` lists largest first. `work` returns the bytes that it needed. */
  async share(waiting: Bucket[], bytes: number, work: (bucket: Bucket) => Promise<number>): Promise<void> {
    if (bytes > THREADED_BYTES && !this.hasTried) await this.start();
    let least = this.heaviest.bytes;
    this.heaviest = { size: 1, bytes: 0 };
    while (waiting.length > 0) {
      const workers = await this.claim(Math.max(least, this.needOf(waiting[0])));
      least = 0;
      await forEachConcurrently(workers, this.shift(waiting, workers), async (bucket) => {
        const needed = await work(bucket);
        this.bucketBytes = Math.max(this.bucketBytes, needed);
        if (needed > this.heaviest.bytes) this.heaviest = { size: bucket[1], bytes: needed };
      });
    }
  }

  async stop(): Promise<void> {
    await this.threads?.stop();
  }

  private async start(): Promise<void> {
    this.hasTried = true;
    this.threads = await startThreads(threadScript, { wanted: this.wanted, bytes: this.memory.room() / 4 });
  }

  /** The bytes that a bucket is likely to need, if its need is in the same ratio to its size as the heaviest one's. */
  private needOf([, size]: Bucket): number {
    return size * Math.max(WORKING_COPIES, this.heaviest.bytes / this.heaviest.size);
  }

  private workersFor(bucketBytes: number): number {
    const affordable = Math.floor((THREADS_SHARE * this.memory.room()) / (bucketBytes + THREAD_BYTES));
    return Math.max(1, Math.min(this.threads?.count ?? 1, affordable));
  }

  /** How many workers to use on buckets that need this much. Replaces threads whose kernels have grown too large. */
  private async claim(need: number): Promise<number> {
    let workers = this.workersFor(need);
    if (this.workersFor(Math.max(this.bucketBytes, need)) < Math.max(this.mostAtOnce, workers)) {
      await this.stop();
      await this.start();
      [this.bucketBytes, this.mostAtOnce] = [0, 1];
      // There may now be no threads, and two buckets at once on this one would overwrite each other's states.
      workers = this.workersFor(need);
    }
    this.bucketBytes = Math.max(this.bucketBytes, need);
    this.mostAtOnce = Math.max(this.mostAtOnce, workers);
    return workers;
  }

  /**
   * Hands out buckets for as long as this number of workers suits them. It stops when their memory no longer fits, or
   * when the buckets have become so small that twice as many workers would.
   */
  private *shift(waiting: Bucket[], workers: number): Generator<Bucket, void> {
    const most = this.threads?.count ?? 1;
    const suits = (bucket: Bucket): boolean =>
      this.workersFor(this.bucketBytes) >= workers &&
      (workers === most || this.workersFor(this.needOf(bucket)) < Math.min(most, 2 * workers));
    for (let taken = 0; waiting.length > 0 && (taken < workers || suits(waiting[0])); taken++) {
      yield waiting.shift() as Bucket;
    }
  }
}
