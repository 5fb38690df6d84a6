// A store that holds what it can in memory, and the rest in files.
import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { join } from "node:path";
import { KnightwiseError } from "../../error.js";
import { forEachConcurrently } from "../../runtime/concurrently.js";
import type { MemoryBudget } from "../../runtime/memory.js";
import type { Chunk } from "../../solvers/sweep/staged/chunk.js";
import type { Plan } from "../../solvers/sweep/staged/course.js";
import type { BucketContents, Cursor, StateStore } from "../../solvers/sweep/staged/state-store.js";
import { liesInMemory, onDisk, requireRoom } from "../disk.js";
import { BucketFile, readChunks } from "./bucket-file.js";

export const FILES_AT_ONCE = 32;
/**
 * Chunks that are let go are freed late, and the allocator keeps their pages. So spilling starts when the process has
 * this share of its limit, and from then on the chunks get only a share of what would fit.
 */
export const SPILL_FROM = 0.65;
export const HELD_SHARE = 0.3;
/** Spilling goes this far below that, so that it is not needed again after every bucket. */
const SPILL_TO = 0.7;

export class SpillingStore implements StateStore {
  protected readonly layers = new Map<string, Map<number, BucketFile>>();
  /** The files lie in `directory`, which is made under `parent` when the first is written. */
  protected directory: string | undefined;
  protected readonly parent: string;
  private heldBytes = 0;
  private hasOverflowed = false;
  private isOnDisk: Promise<boolean> | undefined;
  /** Changes to the files take their turns, so that each file's appends keep their order. */
  private turns: Promise<void> = Promise.resolve();
  private spilling: Promise<void> | undefined;

  constructor(parent: string) {
    this.parent = parent;
  }

  planFrom(newPlan: (usesMirror: boolean) => Promise<Plan>): Promise<Plan> {
    return newPlan(true);
  }

  async open(_plan: Plan): Promise<Cursor | undefined> {
    return undefined;
  }

  /** Runs the count, and then removes its files. */
  async serve<Result>(count: (store: StateStore) => Promise<Result>): Promise<Result> {
    try {
      return await count(this);
    } finally {
      await this.turns.catch(() => {});
      const { directory } = this;
      if (directory) await onDisk(directory, () => rm(directory, { recursive: true, force: true }));
    }
  }

  put(layer: string, bucket: number, chunk: Chunk): void {
    (this.layers.get(layer)?.get(bucket) ?? this.register(new BucketFile(layer, bucket))).put(chunk);
    this.heldBytes += chunk.words.byteLength;
  }

  sizes(layer: string): Map<number, number> {
    return new Map(Array.from(this.layers.get(layer) ?? [], ([bucket, { bytes }]) => [bucket, bytes]));
  }

  async take(layer: string, bucket: number, keeps: boolean): Promise<BucketContents> {
    const file = this.layers.get(layer)?.get(bucket);
    if (!file) return { chunks: [], transferable: [] };
    const { evicted } = file;
    const held = [...file.held];
    // Chunks that are being written must stay whole.
    const given = keeps || this.spilling ? 0 : this.dispensable(file);
    this.heldBytes -= file.release(given);
    const read = evicted.length === 0 ? [] : await onDisk(this.parent, () => readChunks(this.pathOf(file), evicted));
    if (!read) throw new KnightwiseError("disk-failed", `${this.pathOf(file)} has changed since it was written`);
    return { chunks: [...read, ...held], transferable: [...read, ...held.slice(0, given)] };
  }

  drop(layer: string, bucket: number): void {
    const files = this.layers.get(layer);
    const file = files?.get(bucket);
    if (!files || !file) return;
    this.heldBytes -= file.release();
    files.delete(bucket);
    if (files.size === 0) this.layers.delete(layer);
    this.discard(file);
  }

  async foresee(bytes: number, memory: MemoryBudget): Promise<void> {
    if (bytes <= memory.spare()) return;
    if (!(await this.hasDisk())) throw this.noDisk();
    const besides = this.files().reduce((sum, { written }) => sum + written.length, memory.spare());
    await requireRoom(this.parent, bytes, besides);
  }

  async settle(_place: Cursor, working: number, memory: MemoryBudget): Promise<void> {
    memory.require(working);
    const fits = memory.spare() - working;
    this.hasOverflowed ||= this.heldBytes > fits || process.memoryUsage.rss() > SPILL_FROM * memory.limit;
    if (this.hasOverflowed && !(await this.hasDisk())) {
      if (this.files().reduce((sum, { written }) => sum + written.length, this.heldBytes) > fits) throw this.noDisk();
      return;
    }
    const allowed = this.hasOverflowed ? HELD_SHARE * fits : fits;
    while (this.heldBytes > allowed) {
      this.spilling ??= this.spill(this.heldBytes - SPILL_TO * allowed).finally(() => {
        this.spilling = undefined;
      });
      await this.spilling;
    }
  }

  /** How many of its first chunks in memory a file can do without, once its bucket's last work has begun. */
  protected dispensable(file: BucketFile): number {
    return file.held.length;
  }

  protected files(): BucketFile[] {
    return [...this.layers.values()].flatMap((files) => [...files.values()]);
  }

  protected register(file: BucketFile): BucketFile {
    this.layers.set(file.layer, (this.layers.get(file.layer) ?? new Map()).set(file.bucket, file));
    return file;
  }

  protected pathOf({ name }: BucketFile): string {
    return join(this.directory as string, name);
  }

  /** Writes what the files hold at this moment, and tells of each when its file has all of that and no more. */
  protected write(files: readonly BucketFile[], onWritten: (file: BucketFile, place: number) => void): Promise<void> {
    const batches = files.map((file) => file.takeUnwritten());
    return this.inTurn(async () => {
      await mkdir(this.parent, { recursive: true });
      this.directory ??= await mkdtemp(join(this.parent, "knightwise-"));
      await forEachConcurrently(FILES_AT_ONCE, files.entries(), async ([place, file]) => {
        await file.append(this.pathOf(file), batches[place].splice(0));
        onWritten(file, place);
      });
    });
  }

  protected discard(file: BucketFile): void {
    this.inTurn(async () => {
      if (file.written.length > 0) await rm(this.pathOf(file));
    });
  }

  /** After a failure no later turn runs, and each fails alike. */
  protected inTurn(change: () => Promise<void>): Promise<void> {
    this.turns = this.turns.then(() => onDisk(this.parent, change));
    this.turns.catch(() => {});
    return this.turns;
  }

  private hasDisk(): Promise<boolean> {
    this.isOnDisk ??= onDisk(this.parent, async () => {
      await mkdir(this.parent, { recursive: true });
      return !liesInMemory(this.parent);
    });
    return this.isOnDisk;
  }

  private noDisk(): KnightwiseError {
    const message = `the count does not fit in memory, and ${this.parent} lies in memory too; name a directory on a disk`;
    return new KnightwiseError("too-large", message);
  }

  /** Evicts at least this many bytes, the fullest files first, which makes for few and long writes. */
  private spill(bytes: number): Promise<void> {
    const chosen: BucketFile[] = [];
    for (const file of this.files().sort((a, b) => b.heldBytes - a.heldBytes)) {
      if (bytes <= 0) break;
      bytes -= file.heldBytes;
      chosen.push(file);
    }
    return this.write(chosen, (file) => {
      file.evicted = file.written;
      this.heldBytes -= file.release(file.heldAndWritten);
    });
  }
}
