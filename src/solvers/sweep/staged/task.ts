// The unit of work, on this thread, another or another machine: one bucket through one stage, forwards or backwards.

import type { Options } from "../../../input/options.js";
import type { Chunk } from "./chunk.js";

/** What a kernel must know of a stage to work on one of its buckets. All but `feasible` is JSON. */
export interface BucketWork<Stage = object> {
  readonly stage: Stage;
  /** The stage whose buckets receive the results. The last stage names itself. */
  readonly next: Stage;
  readonly bucket: number;
  /** The bucket's patterns that can still be finished after the stage. */
  readonly feasible: Int32Array;
  /** Whether the way back will make this stage's states again, and so needs them in the same order. */
  readonly isRetraced?: boolean;
  /** Whether the way back tallies moves as well as ends. */
  readonly wantsMoves: boolean;
}

export interface BucketTask<Stage = object> extends Options, BucketWork<Stage> {
  readonly chunks: readonly Chunk[];
  /** Given on the way back: for each chunk that this bucket sent on, the ways to finish from each state, in order. */
  readonly backwardCounts?: readonly Chunk[];
}

/** The same task always has the same result, word for word, on either engine. */
export interface BucketResult {
  /** Forwards, states for the next stage. Backwards, the backward counts of the chunks that came in. */
  readonly chunks: Chunk[];
  /** Backwards, for each step: how many tours make each of its moves, and how many end there. */
  readonly sums: bigint[][];
  /** Forwards, the tours of a lower board, if the stage finished one and this bucket held them. */
  readonly finished?: bigint;
  /** The memory that the work took. */
  readonly bytes: number;
}

/** What a result says of the tours. It is JSON but for its bigints. */
export type BucketOutcome = Omit<BucketResult, "chunks" | "bytes">;

/** The bucket whose next task needs a chunk: the one that it goes to, or on the way back, the one that it came from. */
export const readerOf = (chunk: Chunk, isBackward: boolean): number => (isBackward ? chunk.from : chunk.to);

/** Works on a task without a pause, as a thread of its own may. */
export function resultOf(steps: Generator<void, BucketResult>): BucketResult {
  for (let step = steps.next(); ; step = steps.next()) if (step.done) return step.value;
}

/** Chunks that were read from a file share one buffer. */
export const buffersOf = (chunks: readonly Chunk[]): ArrayBuffer[] => [
  ...new Set(chunks.map(({ words }) => words.buffer as ArrayBuffer)),
];
