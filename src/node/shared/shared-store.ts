// The coordinator's side of a shared sweep. It keeps the list of each layer's files, and hands each pass to the workers.
//
// A file counts once the record names it. A shard that runs twice writes two files, of which the second is never named.

import { randomBytes } from "node:crypto";
import { mkdir, readdir, rm, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { forEachConcurrently } from "../../runtime/concurrently.js";
import type { Job } from "../../runtime/job.js";
import type { Chunk } from "../../solvers/sweep/staged/chunk.js";
import type { Plan } from "../../solvers/sweep/staged/course.js";
import type { Bucket, BucketContents, Cursor, Pass, SharedLayers } from "../../solvers/sweep/staged/state-store.js";
import { digestOf } from "../checkpoint/identity.js";
import type { PartCheckpoint } from "../checkpoint/journal.js";
import { badCheckpoint } from "../checkpoint/record.js";
import { LONGEST_STEP_MS, Saver } from "../checkpoint/saver.js";
import { onDisk, requireRoom, sync, syncDirectory } from "../disk.js";
import type { Assignment, Coordinator } from "../queue/coordinator.js";
import { FILES_AT_ONCE } from "../states/spilling-store.js";
import { storedBytesOf } from "../states/stored-chunks.js";
import type { PlanData, SweepProgress } from "../states/sweep-progress.js";
import { savedPlan, toCursor, toPlanData, toSweepProgress } from "../states/sweep-progress.js";
import type { LayerFile, Source, Written } from "./layer-file.js";
import { isUnseen, lookAgainIn, readBuckets, UNREADABLE, unreadable, writeLayerFile } from "./layer-file.js";
import type { BucketShard, BucketShardResult } from "./shard.js";
import { parseOutcomes, readTasks, toWorkChunks } from "./shard.js";

/** Where a count is shared out. */
export interface Sharing {
  readonly coordinator: Coordinator;
  /** This machine's path to the shared directory. */
  readonly shared: string;
  /** The folder in it that is this job's alone. */
  readonly home: string;
}

interface Layer {
  readonly files: LayerFile[];
  readonly sizes: Map<number, number>;
}

export interface SharedSweep extends SweepProgress {
  readonly shared: {
    /** The path from the shared directory to this sweep's layers. */
    readonly folder: string;
    readonly layers: readonly { name: string; files: LayerFile[]; sizes: Bucket[] }[];
    /** The buckets of each shard of this pass, once it has begun. */
    readonly shards: readonly number[][] | undefined;
  };
}

const SWEEP_FOLDER = "sweep-";
/**
 * Each shard reads from the file of every shard before, so there should be few. But the last ones must be short, or
 * workers wait for them. So a shard takes a share of the bytes that are left, within these bounds.
 */
const SHARD = { share: 1 / 12, leastBytes: 2 ** 18, mostBytes: 2 ** 25 };
/** NFS may hide a new file for a minute. */
const LATE = { noticeMs: 3000, patienceMs: 120_000, pauseMs: 10 };
const EXAMINE_AGAIN_MS = 60_000;

/** Cuts the buckets into runs of neighbours, whose chunks lie together in each file. The largest runs come first. */
function toShards(buckets: readonly Bucket[]): number[][] {
  let left = buckets.reduce((sum, [, size]) => sum + size, 0);
  const shards: { buckets: number[]; bytes: number }[] = [];
  let room = 0;
  for (const [bucket, size] of buckets.toSorted(([a], [b]) => a - b)) {
    if (size > room) {
      shards.push({ buckets: [], bytes: 0 });
      room = Math.max(SHARD.leastBytes, Math.min(SHARD.share * left, SHARD.mostBytes));
    }
    shards[shards.length - 1].buckets.push(bucket);
    shards[shards.length - 1].bytes += size;
    room -= size;
    left -= size;
  }
  return shards.sort((a, b) => b.bytes - a.bytes).map((shard) => shard.buckets);
}

export class SharedStore implements SharedLayers {
  private readonly sharing: Sharing;
  private readonly checkpoint: PartCheckpoint;
  private readonly job: Job;
  private readonly saver: Saver;
  private readonly layers = new Map<string, Layer>();
  /** Chunks of the coordinator's own, each a whole layer, which are written when the next pass begins. */
  private readonly unwritten = new Map<string, [bucket: number, chunk: Chunk]>();
  /** Layers that are done with, which the last record still names. */
  private readonly spent: string[] = [];
  private folder = "";
  private plan: PlanData | undefined;
  private place: Cursor | undefined;
  private shards: readonly number[][] | undefined;

  constructor(sharing: Sharing, checkpoint: PartCheckpoint, job: Job) {
    this.sharing = sharing;
    this.checkpoint = checkpoint;
    this.job = job;
    this.saver = new Saver(job, this.saved?.fraction ?? 0, () => this.save());
  }

  planFrom(newPlan: (usesMirror: boolean) => Promise<Plan>): Promise<Plan> {
    return savedPlan(this.checkpoint, "shared", newPlan);
  }

  async open(plan: Plan): Promise<Cursor | undefined> {
    const { saved, checkpoint } = this;
    const { shared, home } = this.sharing;
    this.plan = toPlanData(plan);
    if (saved) {
      ({ folder: this.folder, shards: this.shards } = saved.shared);
      for (const { name, files, sizes } of saved.shared.layers)
        this.layers.set(name, { files: [...files], sizes: new Map(sizes) });
      await this.onShared(() => this.adopt());
    } else {
      await checkpoint.save({});
      await checkpoint.tidy();
      // Not by `mkdtemp`, whose folder would be closed to workers that run as another user.
      this.folder = `${home}/${SWEEP_FOLDER}${randomBytes(4).toString("hex")}`;
      await this.onShared(() => mkdir(join(shared, this.folder), { recursive: true }));
    }
    const isEarlier = (name: string): boolean => name.startsWith(SWEEP_FOLDER) && name !== basename(this.folder);
    const others = await this.onShared(() => readdir(join(shared, dirname(this.folder))));
    await this.remove(others.filter(isEarlier).map((name) => `${dirname(this.folder)}/${name}`));
    return saved && toCursor(saved);
  }

  put(layer: string, bucket: number, chunk: Chunk): void {
    this.unwritten.set(layer, [bucket, chunk]);
    this.layers.set(layer, { files: [], sizes: new Map([[bucket, storedBytesOf([chunk])]]) });
  }

  async note(layer: string, chunks: Chunk[], place: Cursor): Promise<void> {
    if (chunks.length === 0) return;
    this.layers.set(layer, await this.onShared(() => this.write(layer, new Map([[0, chunks]]), this.syncs)));
    this.place = place;
    await this.save();
  }

  sizes(layer: string): Map<number, number> {
    return this.layers.get(layer)?.sizes ?? new Map();
  }

  async take(layer: string, bucket: number): Promise<BucketContents> {
    const [chunks] = await this.onShared(() =>
      readBuckets(this.sharing.shared, this.sourceOf(layer, [bucket]), [bucket]),
    );
    return { chunks, transferable: [] };
  }

  foresee(bytes: number): Promise<void> {
    const files = [...this.layers.values()].flatMap((layer) => layer.files);
    return requireRoom(
      this.sharing.shared,
      bytes,
      files.reduce((sum, [, , length]) => sum + length, 0),
    );
  }

  async run(pass: Pass): Promise<void> {
    const { coordinator } = this.sharing;
    this.place = pass.place;
    this.shards ??= toShards(pass.waiting);
    const work = await this.onShared(() => this.prepare(pass));
    // A restarted coordinator then finds itself in the same pass as the shards on the queue, and can use their results.
    await this.save();
    const removing = this.remove(this.spent.splice(0).map((layer) => this.folderOf(layer)));
    const assignment = this.assign(pass, this.shards, work);
    await this.saver
      .guard(() => coordinator.dispatch("buckets", { folder: this.folder }, assignment))
      .finally(() => removing);
    this.shards = undefined;
    for (const layer of [pass.keeps ? [] : pass.states, pass.backwardCounts ?? []].flat()) {
      this.layers.delete(layer);
      this.spent.push(layer);
    }
  }

  private get saved(): SharedSweep | undefined {
    return this.checkpoint.saved.progress as SharedSweep | undefined;
  }

  /** Forcing files to the disk can take longer than making them, and a power cut costs a young job little. */
  private get syncs(): boolean {
    return this.checkpoint.isResumed || performance.now() - this.job.started > LONGEST_STEP_MS;
  }

  private folderOf(layer: string): string {
    return `${this.folder}/${layer}`;
  }

  private sourceOf(layer: string, buckets: readonly number[], held = this.layers.get(layer)): Source {
    const sizes = buckets.map((bucket) => held?.sizes.get(bucket) ?? 0);
    return { folder: this.folderOf(layer), files: held?.files ?? [], sizes };
  }

  private async write(layer: string, chunks: Map<number, Chunk[]>, syncs: boolean): Promise<Layer> {
    const path = join(this.sharing.shared, this.folderOf(layer));
    await mkdir(path, { recursive: true });
    const { file, sizes } = writeLayerFile(path, chunks);
    if (syncs) await sync(join(path, file[0]));
    return { files: [file], sizes: new Map(sizes) };
  }

  /** Makes the folder that the pass writes in, and puts each bucket's work there. */
  private async prepare({ target, waiting, workOf }: Pass): Promise<Layer> {
    for (const [layer, [bucket, chunk]] of this.unwritten)
      this.layers.set(layer, await this.write(layer, new Map([[bucket, [chunk]]]), this.syncs));
    this.unwritten.clear();
    if (!this.layers.has(target)) this.layers.set(target, { files: [], sizes: new Map() });
    return this.write(target, new Map(waiting.map(([bucket]) => [bucket, toWorkChunks(workOf(bucket))])), false);
  }

  private assign(pass: Pass, shards: readonly number[][], work: Layer): Assignment<BucketShardResult> {
    const { place, states, backwardCounts, target } = pass;
    const { job, saver, sharing } = this;
    const waiting = new Map(pass.waiting);
    const undone = new Set([...shards.keys()].filter((index) => waiting.has(shards[index][0])));
    const examinedAt = new Map<number, number>();
    const taskFor = (index: number): BucketShard => ({
      buckets: shards[index],
      work: this.sourceOf(target, shards[index], work),
      states: this.sourceOf(states, shards[index]),
      backwardCounts: backwardCounts === undefined ? undefined : this.sourceOf(backwardCounts, shards[index]),
      target: this.folderOf(target),
      syncs: this.syncs,
    });
    return {
      digest: digestOf([place.pass, shards]),
      get left() {
        return undone.size;
      },
      undone: () => [...undone].values(),
      taskFor,
      add: async (index, result) => {
        if (!undone.has(index)) return undefined;
        if (!(await this.waitFor(target, result.file)))
          return `a worker's file never showed in ${sharing.shared}, so that worker does not write to the same shared directory`;
        undone.delete(index);
        this.register(target, result);
        for (const [at, outcome] of parseOutcomes(result.outcomes).entries())
          pass.enter([shards[index][at], waiting.get(shards[index][at]) as number], outcome);
        job.report(place.fraction);
        if (undone.size > 0) await saver.reach(place.fraction);
        return undefined;
      },
      // The coordinator has seen every file, so one that it cannot read now is not late, but lost.
      examine: async (index) => {
        if (performance.now() - (examinedAt.get(index) ?? -Infinity) < EXAMINE_AGAIN_MS) return;
        examinedAt.set(index, performance.now());
        await this.onShared(() => readTasks(sharing.shared, taskFor(index)));
      },
    };
  }

  private register(layer: string, { file, sizes }: Written): void {
    const held = this.layers.get(layer) as Layer;
    held.files.push(file);
    for (const [bucket, bytes] of sizes) held.sizes.set(bucket, (held.sizes.get(bucket) ?? 0) + bytes);
  }

  private isThere(layer: string, [name, , length]: LayerFile): Promise<boolean> {
    return stat(join(this.sharing.shared, this.folderOf(layer), name)).then(
      ({ size }) => size === length,
      (error) => (isUnseen(error) ? false : Promise.reject(error)),
    );
  }

  /** The layers before are removed on the strength of a worker's file, so the coordinator must see it first. */
  private async waitFor(layer: string, file: LayerFile): Promise<boolean> {
    const { shared, coordinator } = this.sharing;
    for (const started = performance.now(); !(await this.onShared(() => this.isThere(layer, file))); ) {
      const waitedMs = performance.now() - started;
      if (waitedMs > LATE.patienceMs) return false;
      if (waitedMs > LATE.noticeMs) coordinator.connection.notice(`waiting for a worker's file to show in ${shared}`);
      await this.job.wait(sleep(LATE.pauseMs + waitedMs / 10));
      await lookAgainIn(shared, this.folderOf(layer));
    }
    return true;
  }

  /** Workers check the bytes as they read them. */
  private async adopt(): Promise<void> {
    for (const [layer, { files }] of this.layers) {
      await forEachConcurrently(FILES_AT_ONCE, files, async (file) => {
        if (!(await this.isThere(layer, file)))
          throw unreadable(`${this.folderOf(layer)}/${file[0]} is missing or cut short`);
      });
    }
    const names = await readdir(join(this.sharing.shared, this.folder));
    this.spent.push(...names.filter((name) => !this.layers.has(name)));
  }

  private async save(): Promise<void> {
    const { folder, shards, syncs } = this;
    const layers = Array.from(this.layers, ([name, { files, sizes }]) => ({
      name,
      files: [...files],
      sizes: [...sizes],
    }));
    const progress: SharedSweep = {
      ...toSweepProgress(this.plan, this.place as Cursor),
      shared: { folder, layers, shards },
    };
    for (const path of syncs ? [folder, ...layers.slice(-2).map(({ name }) => this.folderOf(name))] : [])
      await this.onShared(() => syncDirectory(join(this.sharing.shared, path)));
    await this.checkpoint.save({ progress });
  }

  /** A worker that stalled may still have a file open. What cannot be removed now goes at the end of the sweep or the job. */
  private async remove(folders: readonly string[]): Promise<void> {
    for (const folder of folders)
      await rm(join(this.sharing.shared, folder), { recursive: true, force: true, maxRetries: 2 }).catch(() => {});
  }

  private onShared<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    const { shared } = this.sharing;
    return onDisk(shared, async () => {
      try {
        return await work();
      } catch (error) {
        const { code, message } = error as NodeJS.ErrnoException;
        const advice = "give the shared directory that it had, or to start afresh, remove it";
        if (code !== UNREADABLE) throw error;
        throw badCheckpoint(this.checkpoint.where, `has lost states: in ${shared}, ${message}`, advice);
      }
    });
  }
}
