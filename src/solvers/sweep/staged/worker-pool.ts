// The threads of a sweep, and how many buckets they may work on at once.
//
// A kernel's memory never shrinks, and a stage's few largest buckets need many times the rest. So where memory is
// short, those are done on fewer threads, which are then replaced by fresh ones.

import threadScript from "../../../../build/sweep-thread.txt";
import { Gate } from "../../../runtime/concurrently.js";
import type { MemoryBudget } from "../../../runtime/memory.js";
import type { Threads } from "../../../runtime/threads.js";
import { startThreads, THREAD_BYTES } from "../../../runtime/threads.js";

/** A stage with less than this is done before threads could start. */
export const THREADED_BYTES = 4_000_000;
/** A bucket at work holds its states several times over: as chunks, in the kernel, and waiting to be sent. */
const WORKING_COPIES = 5;
/** The rest of the memory is for the states. */
const THREADS_SHARE = 0.45;

export class WorkerPool {
  threads: Threads | undefined;
  private readonly wanted: number | undefined;
  private readonly memory: MemoryBudget;
  private readonly script: string | undefined;
  private readonly gate = new Gate();
  private hasTried = false;
  private stageBytes = 0;
  /** A shift is a series of buckets for one number of workers. Each stage begins a new one. */
  private shift: { readonly workers: number; taken: number } | undefined;
  private atWork = 0;
  /** Since the threads started: the most that a bucket has needed, and the most that were at work at once. */
  private bucketBytes = 0;
  private mostAtOnce = 1;
  /** Of this stage's buckets so far, the one that needed the most memory: its size, and the bytes that it needed. */
  private heaviest = { size: 1, bytes: 0 };

  /** A `script` takes the place of the threads' usual one. All the work is then theirs, however little it is. */
  constructor(wanted: number | undefined, memory: MemoryBudget, script?: string) {
    this.wanted = wanted;
    this.memory = memory;
    this.script = script;
  }

  /** The memory to leave for the work. */
  get bytes(): number {
    return this.mostAtOnce * (this.bucketBytes + (this.threads ? THREAD_BYTES : 0));
  }

  /** The bytes that a bucket is likely to need, going by the heaviest one. A much smaller one tells little. */
  needOf(size: number): number {
    return Math.max(WORKING_COPIES * size, this.heaviest.bytes * Math.min(2, size / this.heaviest.size));
  }

  /** Begins a stage whose states take this many bytes. Its largest buckets should come first. */
  begin(bytes: number): void {
    this.stageBytes = bytes;
    this.shift = undefined;
  }

  /** Runs `work` on a bucket of this size, once a worker and its memory are free. `work` returns the bytes that it needed. */
  lend(size: number, work: () => Promise<number>): Promise<void> {
    return this.gate.pass(
      () => this.admit(size),
      async () => {
        const needed = await work();
        this.bucketBytes = Math.max(this.bucketBytes, needed);
        if (needed > this.heaviest.bytes) this.heaviest = { size, bytes: needed };
      },
      () => this.atWork--,
    );
  }

  async stop(): Promise<void> {
    await this.threads?.stop();
  }

  private async start(): Promise<void> {
    const { wanted, script } = this;
    this.hasTried = true;
    this.threads = await startThreads(script ?? threadScript, {
      wanted,
      isolates: script !== undefined,
      bytes: this.memory.room() / 4,
    });
  }

  private async admit(size: number): Promise<void> {
    if (!this.hasTried && this.stageBytes > THREADED_BYTES) await this.start();
    await this.gate.until(() => this.atWork < (this.shift?.workers ?? Infinity));
    if (!this.shift || !this.suits(this.shift, size)) {
      // A stage's first bucket is taken to need as much as the heaviest of the stage before.
      const least = this.shift ? 0 : this.heaviest.bytes;
      if (!this.shift) this.heaviest = { size: 1, bytes: 0 };
      await this.gate.until(() => this.atWork === 0);
      this.shift = { workers: await this.claim(Math.max(least, this.needOf(size))), taken: 0 };
    }
    this.shift.taken++;
    this.atWork++;
  }

  /** A shift ends when its workers' memory no longer fits, or the buckets are so small that twice as many workers would. */
  private suits({ workers, taken }: { workers: number; taken: number }, size: number): boolean {
    const [most, need] = [this.threads?.count ?? 1, this.needOf(size)];
    const isTooFew = taken >= workers && workers < most && this.workersFor(need) >= Math.min(most, 2 * workers);
    return !isTooFew && this.workersFor(Math.max(this.bucketBytes, need)) >= workers;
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
}
