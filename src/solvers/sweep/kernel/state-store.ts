// Where chunks wait between stages. The sweep reaches them through a store alone, so they may lie on disk.
import type { MemoryBudget } from "../../../runtime/memory.js";
import type { Counts } from "../counts.js";
import type { Chunk } from "./chunk.js";
import { bytesOf } from "./chunk.js";
import type { Plan } from "./plan.js";

/** How far a sweep has come. With the store's chunks, it is all that is needed to go on. */
export interface Cursor extends Counts {
  /** The stages forwards, and then, if the ends or the moves are wanted, backwards. */
  pass: number;
  /** The buckets that are through this pass. */
  done: number[];
  fraction: number;
}

export interface BucketContents {
  readonly chunks: Chunk[];
  /** Those that the store has let go of, which can be handed to a thread without a copy. */
  readonly transferable: Chunk[];
}

/** A layer is the states, or their backward counts, at one boundary between stages. It is kept bucket by bucket. */
export interface StateStore {
  /** The plan of an earlier run, if there was one; and otherwise a new one, which uses a mirror where it can. */
  planFrom(newPlan: (usesMirror: boolean) => Promise<Plan>): Promise<Plan>;
  /** Gives the place where that run stopped. */
  open(plan: Plan): Promise<Cursor | undefined>;
  put(layer: string, bucket: number, chunk: Chunk): void;
  /** The bytes of each bucket that has chunks. */
  sizes(layer: string): Map<number, number>;
  /** Unless it `keeps` them, the caller will drop the bucket's chunks when its work is done. */
  take(layer: string, bucket: number, keeps: boolean): Promise<BucketContents>;
  drop(layer: string, bucket: number): void;
  /** Throws unless this many bytes of chunks could be held. */
  foresee(bytes: number, memory: MemoryBudget): Promise<void>;
  /** Called between buckets, with a place that agrees with the chunks. Leaves memory for `working` bytes, or throws. */
  settle(place: Cursor, working: number, memory: MemoryBudget): Promise<void>;
}

export class MemoryStore implements StateStore {
  private bytes = 0;
  private readonly layers = new Map<string, Map<number, Chunk[]>>();

  planFrom(newPlan: (usesMirror: boolean) => Promise<Plan>): Promise<Plan> {
    return newPlan(true);
  }

  async open(): Promise<undefined> {}

  put(layer: string, bucket: number, chunk: Chunk): void {
    const buckets = this.layers.get(layer) ?? new Map<number, Chunk[]>();
    this.layers.set(layer, buckets);
    this.bytes += chunk.words.byteLength;
    if (!buckets.get(bucket)?.push(chunk)) buckets.set(bucket, [chunk]);
  }

  sizes(layer: string): Map<number, number> {
    return new Map(Array.from(this.layers.get(layer) ?? [], ([bucket, chunks]) => [bucket, bytesOf(chunks)]));
  }

  async take(layer: string, bucket: number, keeps: boolean): Promise<BucketContents> {
    const chunks = this.layers.get(layer)?.get(bucket) ?? [];
    if (!keeps) this.drop(layer, bucket);
    return { chunks, transferable: keeps ? [] : chunks };
  }

  drop(layer: string, bucket: number): void {
    const buckets = this.layers.get(layer);
    this.bytes -= bytesOf(buckets?.get(bucket) ?? []);
    buckets?.delete(bucket);
    if (buckets?.size === 0) this.layers.delete(layer);
  }

  async foresee(bytes: number, memory: MemoryBudget): Promise<void> {
    memory.require(bytes);
  }

  async settle(_: Cursor, working: number, memory: MemoryBudget): Promise<void> {
    memory.require(this.bytes + working);
  }
}
