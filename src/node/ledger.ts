// The one place where shards are added up. Which are done and what they came to are saved as one record, so however
// often a shard runs, and whatever restarts, it is in the sum once.

import type { TallyData } from "../census/tally.js";
import { ROWS_SHARE, Tally } from "../census/tally.js";
import type { Job } from "../runtime/job.js";
import { MemoryBudget } from "../runtime/memory.js";
import { digestOf } from "./checkpoint/identity.js";
import type { CheckpointStore } from "./checkpoint/record.js";
import { Saver } from "./checkpoint/saver.js";

/** Runs of shards, each from its first up to but not including its end. */
type Runs = [first: number, end: number][];

/** A job, cut into shards. A resumed job must be cut as it was before. */
export interface Shards<Task = unknown> {
  readonly count: number;
  /** JSON that is the same for two cuts of one job only if their shards are. */
  readonly identity: unknown;
  /** What a thread or a worker needs in order to do one, as JSON. */
  taskFor(index: number): Task;
  /** Takes note of what a shard's result says of the cut. */
  settle?(index: number, result: TallyData): void;
  /** What a checkpoint must record of the cut, once these shards are done. */
  describe(done: Runs): object;
}

export interface LedgerProgress {
  readonly done: Runs;
  readonly tally: TallyData;
}

/** Whether a checkpoint's progress is a ledger of the whole job. */
export const holdsTally = (store: CheckpointStore | undefined): boolean =>
  !store?.saved.part && "tally" in Object(store?.saved.progress);

/** The time left is estimated once this many shards are done. */
const WARM_UP_SHARDS = 20;

export class Ledger<Task = unknown> {
  private readonly shards: Shards<Task>;
  /** The same for two ledgers only if their shards are. */
  readonly digest: string;
  private readonly job: Job;
  private readonly done: Uint8Array;
  private readonly tally: Tally;
  private readonly saver: Saver;
  private doneCount = 0;

  constructor(shards: Shards<Task>, store: CheckpointStore | undefined, job: Job) {
    this.shards = shards;
    this.digest = digestOf(shards.identity);
    this.job = job;
    this.tally = new Tally(ROWS_SHARE * new MemoryBudget(job.options.memoryLimitMb).room());
    this.done = new Uint8Array(shards.count);
    const progress = store?.saved.progress as LedgerProgress | undefined;
    if (progress) {
      for (const [first, end] of progress.done) this.done.fill(1, first, end);
      this.doneCount = this.done.reduce((sum, bit) => sum + bit, 0);
      this.tally.add(progress.tally);
    }
    this.saver = new Saver(job, this.doneCount / shards.count, async () => {
      // With nothing to lose, the place stays free for a job that is put right, such as one with a mended module.
      if (this.doneCount > 0) await store?.save({ progress: this.toJSON() });
    });
  }

  get left(): number {
    return this.shards.count - this.doneCount;
  }

  *undone(): Generator<number, void> {
    for (let index = 0; index < this.done.length; index++) if (!this.done[index]) yield index;
  }

  taskFor(index: number): Task {
    return this.shards.taskFor(index);
  }

  /** A shard that is in already is ignored. */
  async add(index: number, result: TallyData): Promise<undefined> {
    if (this.done[index] !== 0) return;
    this.tally.add(result);
    this.shards.settle?.(index, result);
    this.done[index] = 1;
    const fraction = ++this.doneCount / this.shards.count;
    this.job.report(fraction);
    if (this.left > 0) await this.saver.reach(fraction);
  }

  /** `work` must add every shard that is left. */
  async fill(work: () => Promise<void>): Promise<TallyData> {
    this.job.begin(this.doneCount / this.shards.count, WARM_UP_SHARDS / this.shards.count);
    await this.saver.guard(work);
    return this.sum;
  }

  get sum(): TallyData {
    return this.tally.toJSON();
  }

  toJSON(): LedgerProgress {
    const done: Runs = [];
    for (let first = this.done.indexOf(1); first >= 0; first = this.done.indexOf(1, done[done.length - 1][1])) {
      const end = this.done.indexOf(0, first);
      done.push([first, end < 0 ? this.done.length : end]);
    }
    return { ...this.shards.describe(done), done, tally: this.tally.toJSON() };
  }
}
