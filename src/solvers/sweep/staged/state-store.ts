// Where chunks wait between stages. The sweep reaches them through a store alone, so they may lie on disk.
import type { MemoryBudget } from "../../../runtime/memory.js";
import type { Counts } from "../counts.js";
import type { Chunk } from "./chunk.js";
import { bytesOf } from "./chunk.js";
import type { Plan, SweepRequest } from "./course.js";
import type { BucketOutcome, BucketWork } from "./task.js";

/** How far a sweep has come. With the store's chunks, it is all that is needed to go on. */
export interface Cursor extends Counts {
  /** How many passes are done. There is one for each stage, and then one for each stage of the way back, if any. */
  pass: number;
  /** The buckets that are through this pass. */
  done: number[];
  fraction: number;
}

export interface BucketContents {
  readonly chunks: Chunk[];
  /** The chunks that the store no longer holds, which can be handed to a thread without a copy. */
  readonly transferable: Chunk[];
}

/** A layer is the states, or their backward counts, at one boundary between stages. It is kept bucket by bucket. */
interface Layers {
  /** The plan of the run that is being resumed, if any; otherwise a new plan, which uses a mirror where it can. */
  planFrom(newPlan: (usesMirror: boolean) => Promise<Plan>): Promise<Plan>;
  /** Where the run that is being resumed stopped; undefined for a new run. */
  open(plan: Plan): Promise<Cursor | undefined>;
  put(layer: string, bucket: number, chunk: Chunk): void;
  /** Saves chunks that no pass works on, as a layer's bucket 0. A store that saves nothing has no such method. */
  note?(layer: string, chunks: Chunk[], place: Cursor): Promise<void>;
  /** The bytes of each bucket that has chunks. */
  sizes(layer: string): Map<number, number>;
  /** A bucket's chunks. Unless `keeps` is true, the caller will drop them when its work is done. */
  take(layer: string, bucket: number, keeps: boolean): Promise<BucketContents>;
  /** Throws unless this many bytes of chunks could be held. */
  foresee(bytes: number, memory: MemoryBudget): Promise<void>;
  /** Only the store of a trial has this method. It is told what is swept. */
  watch?(request: SweepRequest): void;
}

/** A store for a sweep that this process works on. */
export interface StateStore extends Layers {
  drop(layer: string, bucket: number): void;
  /** Called between buckets, with a place that agrees with the chunks. Leaves memory for `working` bytes, or throws. */
  settle(place: Cursor, working: number, memory: MemoryBudget): Promise<void>;
}

export type Bucket = readonly [bucket: number, size: number];

/** One stage, forwards or backwards. */
export interface Pass {
  readonly place: Cursor;
  /** The layers that it reads, and the one that it writes. */
  readonly states: string;
  readonly backwardCounts: string | undefined;
  readonly target: string;
  /** Whether the states are needed again, on the way back. */
  readonly keeps: boolean;
  /** The buckets that are left, largest first. */
  readonly waiting: readonly Bucket[];
  workOf(bucket: number): BucketWork;
  /** Marks a bucket as done. Its chunks must be stored in the same step, so that no checkpoint sees half of that. */
  enter(bucket: Bucket, outcome: BucketOutcome): void;
}

/** A store for a sweep that other machines work on. No bucket passes through this process. */
export interface SharedLayers extends Layers {
  run(pass: Pass): Promise<void>;
}

export interface StateLender {
  /** Lends a store for one sweep. */
  lend(sweep: (store: StateStore | SharedLayers) => Promise<Counts>): Promise<Counts>;
}

export class MemoryStore implements StateStore {
  protected bytes = 0;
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
