// A store whose files are a checkpoint. It saves in the background: chunks never change, so a list of them is a snapshot.

import { existsSync } from "node:fs";
import { rm, truncate } from "node:fs/promises";
import { forEachConcurrently } from "../../runtime/concurrently.js";
import type { Job } from "../../runtime/job.js";
import type { MemoryBudget } from "../../runtime/memory.js";
import type { Chunk } from "../../solvers/sweep/staged/chunk.js";
import type { Plan } from "../../solvers/sweep/staged/course.js";
import type { Cursor, StateStore } from "../../solvers/sweep/staged/state-store.js";
import type { PartCheckpoint } from "../checkpoint/journal.js";
import { badCheckpoint } from "../checkpoint/record.js";
import { Saver } from "../checkpoint/saver.js";
import { onDisk, sync } from "../disk.js";
import type { Extent } from "./bucket-file.js";
import { BucketFile, holds } from "./bucket-file.js";
import { FILES_AT_ONCE, SpillingStore } from "./spilling-store.js";
import type { PlanData, SweepProgress } from "./sweep-progress.js";
import { savedPlan, toCursor, toPlanData, toSweepProgress } from "./sweep-progress.js";

interface SavedSweep extends SweepProgress {
  /** The record calls a layer a shelf, and a bucket a slab. */
  readonly files: ({ shelf: string; slab: number } & Extent)[];
}

export class SavingStore extends SpillingStore {
  private readonly checkpoint: PartCheckpoint;
  private readonly job: Job;
  private readonly saver: Saver;
  private plan: PlanData | undefined;
  private place: Cursor | undefined;
  /** Buckets that are done with, whose files the last record may still name. */
  private spent: BucketFile[] = [];

  constructor(checkpoint: PartCheckpoint, job: Job) {
    super(checkpoint.where);
    this.directory = checkpoint.where;
    this.checkpoint = checkpoint;
    this.job = job;
    this.saver = new Saver(job, (checkpoint.saved.progress as SweepProgress | undefined)?.fraction ?? 0, () =>
      this.save(),
    );
  }

  override planFrom(newPlan: (usesMirror: boolean) => Promise<Plan>): Promise<Plan> {
    return savedPlan(this.checkpoint, "files", newPlan);
  }

  override async open(plan: Plan): Promise<Cursor | undefined> {
    const { checkpoint } = this;
    const progress = checkpoint.saved.progress as SavedSweep | undefined;
    this.plan = toPlanData(plan);
    if (!progress) {
      await checkpoint.save({});
      await checkpoint.tidy();
      return undefined;
    }
    await this.adopt(progress.files.map(({ shelf, slab, ...extent }) => new BucketFile(shelf, slab, extent)));
    return toCursor(progress);
  }

  override async serve<Result>(count: (store: StateStore) => Promise<Result>): Promise<Result> {
    return this.saver.guard(() => count(this));
  }

  note(layer: string, chunks: Chunk[], place: Cursor): Promise<void> {
    for (const chunk of chunks) this.put(layer, 0, chunk);
    this.place = place;
    return this.saver.reach(place.fraction);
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
    const progress: SavedSweep = { ...toSweepProgress(this.plan, this.place), files: [] };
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
