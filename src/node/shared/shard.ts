// A shard of a shared count is a few neighbouring buckets of one pass. Only names and sizes cross the queue.

import type { Chunk } from "../../solvers/sweep/staged/chunk.js";
import type { BucketOutcome, BucketTask, BucketWork } from "../../solvers/sweep/staged/task.js";
import type { Source, Written } from "./layer-file.js";
import { bytesIn, readBuckets } from "./layer-file.js";

export interface BucketShard {
  readonly buckets: readonly number[];
  /** Each bucket's `BucketWork`, which may be large, lies in a file too. */
  readonly work: Source;
  readonly states: Source;
  readonly backwardCounts?: Source;
  /** The folder for its file, which the coordinator has made. */
  readonly target: string;
  /** Whether the file must be forced to the disk before it is reported. */
  readonly syncs: boolean;
}

export interface BucketShardResult extends Written {
  /** Each bucket's outcome, as text. */
  readonly outcomes: string;
}

export const formatOutcomes = (outcomes: readonly BucketOutcome[]): string =>
  JSON.stringify(outcomes, (_, value) => (typeof value === "bigint" ? { bigint: String(value) } : value));

export const parseOutcomes = (text: string): BucketOutcome[] =>
  JSON.parse(text, (_, value) => (typeof value?.bigint === "string" ? BigInt(value.bigint) : value));

/** One chunk has the JSON, filled out with spaces, and one has the feasible patterns. */
export function toWorkChunks({ feasible, ...rest }: BucketWork): Chunk[] {
  const json = Buffer.from(JSON.stringify(rest));
  const text = new Uint32Array(Math.ceil(json.length / 4));
  Buffer.from(text.buffer).fill(" ").set(json);
  const patterns = new Uint32Array(feasible.buffer, feasible.byteOffset, feasible.length);
  return [text, patterns].map((words) => ({ from: 0, to: 0, limbs: 0, words }));
}

function toWork([{ words: text }, { words: patterns }]: readonly Chunk[]): BucketWork {
  const json = Buffer.from(text.buffer, text.byteOffset, text.byteLength).toString();
  return { ...JSON.parse(json), feasible: new Int32Array(patterns.buffer, patterns.byteOffset, patterns.length) };
}

export const sourcesOf = ({ work, states, backwardCounts }: BucketShard): Source[] =>
  backwardCounts ? [work, states, backwardCounts] : [work, states];

export const inputBytesOf = (shard: BucketShard): number =>
  sourcesOf(shard).reduce((sum, source) => sum + bytesIn(source), 0);

/** A task for each of the shard's buckets. Their chunks are views of `words`. */
export function readTasks(
  shared: string,
  shard: BucketShard,
  words: Uint32Array = new Uint32Array(inputBytesOf(shard) / 4),
): BucketTask[] {
  const [works, states, backwardCounts] = sourcesOf(shard).map((source) => {
    const own = words.subarray(0, bytesIn(source) / 4);
    words = words.subarray(own.length);
    return readBuckets(shared, source, shard.buckets, own);
  });
  return works.map((work, at) => ({ ...toWork(work), chunks: states[at], backwardCounts: backwardCounts?.[at] }));
}
