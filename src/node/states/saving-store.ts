// A store whose files are a checkpoint. It saves in the background: chunks never change, so a list of them is a snapshot.
import { existsSync } from "node:fs";
import { rm, truncate } from "node:fs/promises";
import { forEachConcurrently } from "../../runtime/concurrently.js";
import type { Job } from "../../runtime/job.js";
import type { MemoryBudget } from "../../runtime/memory.js";
import { bucketCount } from "../../solvers/frontier/patterns.js";
import type { Plan } from "../../solvers/frontier/plan.js";
import type { Cursor } from "../../solvers/frontier/state-store.js";
import type { Checkpoint } from "../checkpoint/directory.js";
import { digestOf } from "../checkpoint/identity.js";
import { badCheckpoint, requireLayout } from "../checkpoint/record.js";
import { Saver } from "../checkpoint/saver.js";
import { onDisk, sync } from "../disk.js";
import type { Extent } from "./bucket-file.js";
import { BucketFile, holds } from "./bucket-file.js";
import { FILES_AT_ONCE, SpillingStore } from "./spilling-store.js";

type Counts = [key: number, count: string][];

const toCounts = (counts: Map<number, bigint>): Counts => Array.from(counts, ([key, count]) => [key, String(count)]);
const fromCounts = (counts: Counts = []): Map<number, bigint> =>
  new Map(counts.map(([key, count]) => [key, BigInt(count)]));

interface SweepProgress extends Pick<Cursor, "pass" | "done" | "fraction"> {
  readonly layout: string;
  readonly total: string;
  readonly byEnd: Counts;
  readonly byMove?: Counts;
  readonly byHeight?: Counts;
  /** Format 1 calls a layer a shelf, and a bucket a slab. */
  readonly files: ({ shelf: string; slab: number } & Extent)[];
}

/** A release that plans a sweep otherwise must keep this plan too, for the checkpoints that have its layout. */
function layoutOf({ stages, squares }: Plan): string {
  const kinds = [...new Set(stages)];
  return digestOf([kinds, kinds.map(bucketCount), stages.map((stage) => kinds.indexOf(stage)), squares]);
}

export class SavingStore extends SpillingStore {
  private readonly checkpoint: Checkpoint;
  private readonly job: Job;
  private readonly saver: Saver;
  private layout = "";
  private place: Cursor | undefined;
  /** Buckets that are done with, whose files the last record may still name. */
  private spent: BucketFile[] = [];

  constructor(checkpoint: Checkpoint, job: Job) {
    super(checkpoint.where);
    this.directory = checkpoint.where;
    this.checkpoint = checkpoint;
    this.job = job;
    this.saver = new Saver((checkpoint.saved.progress as SweepProgress | undefined)?.fraction ?? 0, () => this.save());
  }

  holdsOtherThan(plan: Plan): boolean {
    const progress = this.checkpoint.saved.progress as SweepProgress | undefined;
    return progress !== undefined && progress.layout !== layoutOf(plan);
  }

  override async open(plan: Plan): Promise<Cursor | undefined> {
    const { checkpoint } = this;
    const progress = checkpoint.saved.progress as SweepProgress | undefined;
    this.layout = layoutOf(plan);
    if (!progress) {
      // Files without a record would look like damage.
      await checkpoint.save({});
      await checkpoint.tidy();
      return undefined;
    }
    const { layout, files, pass, done, fraction, total, byEnd, byMove, byHeight } = progress;
    requireLayout(checkpoint, layout, this.layout);
    await this.adopt(files.map(({ shelf, slab, ...extent }) => new BucketFile(shelf, slab, extent)));
    return {
      pass,
      done,
      fraction,
      total: BigInt(total),
      byEnd: fromCounts(byEnd),
      byMove: fromCounts(byMove),
      byHeight: fromCounts(byHeight),
    };
  }

  override async serve<Result>(count: () => Promise<Result>): Promise<Result> {
    return this.saver.guard(count);
  }

  override async settle(place: Cursor, working: number, memory: MemoryBudget): Promise<void> {
    this.place = place;
    await this.saver.reach(place.fraction);
    await super.settle(place, working, memory);
  }

  /** A bucket at work is saved as not yet begun, so those that no file holds must stay until it is done. */
  protected override dispensable(file: BucketFile): number {
    return file.heldAndWritten;
  }

  protected override discard(file: BucketFile): void {
    this.spent.push(file);
  }

  /** Nothing is changed until every file has passed. */
  private adopt(files: readonly BucketFile[]): Promise<void> {
    const { checkpoint } = this;
    return onDisk(checkpoint.where, async () => {
      for (const file of files) {
        this.job.check();
        if (!existsSync(this.pathOf(file)))
          throw badCheckpoint(checkpoint.where, `is damaged: ${file.name} is missing`);
        if (!(await holds(this.pathOf(file), file.written))) {
          throw badCheckpoint(checkpoint.where, `is damaged: ${file.name} fails its checksum`);
        }
        this.register(file);
      }
      for (const file of files) await truncate(this.pathOf(file), file.written.length);
      await checkpoint.tidy(files.map(({ name }) => name));
    });
  }

  private async save(): Promise<void> {
    if (!this.place) return;
    const { pass, done, fraction, total, byEnd, byMove, byHeight } = this.place;
    const progress: SweepProgress = {
      layout: this.layout,
      pass,
      done: [...done],
      fraction,
      total: String(total),
      byEnd: toCounts(byEnd),
      ...(byMove.size > 0 && { byMove: toCounts(byMove) }),
      ...(byHeight.size > 0 && { byHeight: toCounts(byHeight) }),
      files: [],
    };
    const [files, spent] = [this.files(), this.spent.splice(0)];
    await this.write(files, ({ layer, bucket, written }, place) => {
      progress.files[place] = { shelf: layer, slab: bucket, ...written };
    });
    await onDisk(this.parent, () =>
      forEachConcurrently(FILES_AT_ONCE, files, async (file) => {
        const { written } = file;
        if (file.synced !== written) await sync(this.pathOf(file));
        file.synced = written;
      }),
    );
    await this.checkpoint.save({ progress });
    // Their last writes took their turns before this save's.
    await onDisk(this.parent, () =>
      forEachConcurrently(FILES_AT_ONCE, spent, (file) => rm(this.pathOf(file), { force: true })),
    );
  }
}
