// What the executor knows of a sweep. How states are written and put in buckets is a kernel's own affair.

import type { Instance } from "../../../instance/instance.js";
import type { Job } from "../../../runtime/job.js";
import type { MemoryBudget } from "../../../runtime/memory.js";
import type { Counts, Wanted } from "../counts.js";
import type { SweepOrder } from "../order.js";
import type { Chunk } from "./chunk.js";
import type { BucketOutcome, BucketWork } from "./task.js";

/** For some stages, each bucket's feasible patterns. They take long to find, so a checkpoint keeps them. */
export interface SavedPatterns {
  /** By stage and bucket, what an earlier run found. A bucket with no pattern is left out. */
  readonly found: Int32Array[][];
  /** Whether the sweep has begun. The way back must drop the states that the way forward did, so no more may be added. */
  readonly areFinal: boolean;
  add(at: number, patterns: readonly Int32Array[]): Promise<void>;
}

export interface SweepRequest {
  readonly instance: Instance;
  /** Undefined if the board is swept line by line. */
  readonly order: SweepOrder | undefined;
  readonly wanted: Wanted;
  readonly job: Job;
  readonly memory: MemoryBudget;
  /** Whether the sweep will be stopped after a moment, for an estimate. */
  readonly isTrial: boolean;
}

/** How a sweep is divided. It is JSON, which a checkpoint stores. */
export interface Plan<Stage = object> {
  readonly stages: readonly Stage[];
  /** The square of each step of each stage. */
  readonly squares: readonly (readonly number[])[];
  /**
   * Counts by end or by move need a backward pass, the way back, which runs from the last stage to this one. The states
   * before each of those stages are kept for it.
   */
  readonly firstKept?: number;
}

/** A plan, with what its kernel works out before the first stage. */
export interface Course {
  /** The one state before the first stage. After the last stage there is at most one, whose count ends its chunk. */
  readonly first: Chunk;
  /** Each stage's relative time. */
  readonly weights: readonly number[];
  workOf(at: number, bucket: number): BucketWork;
  /** Adds what a bucket's result says of the tours. */
  enter(counts: Counts, at: number, outcome: BucketOutcome): void;
  /** Called once, after the last pass. */
  complete(counts: Counts): void;
}
