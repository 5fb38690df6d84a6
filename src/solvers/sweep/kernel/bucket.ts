// Takes one bucket of the block kernel through one stage, forwards or backwards.
import { newSweep } from "../../../engine/index.js";
import type { Sweep } from "../../../engine/sweep.js";
import { ENDS_SUM, SWEEP_MOVE } from "../../../engine/sweep.js";
import { remembered } from "../../../runtime/remember.js";
import type { Chunk } from "../staged/chunk.js";
import {
  bytesOf,
  copyRecords,
  doubleCounts,
  narrowest,
  PAIRING_WORDS,
  RUN_HEAD_WORDS,
  toBigInt,
} from "../staged/chunk.js";
import type { BucketResult, BucketTask } from "../staged/task.js";
import type { BlockStates } from "./blocks.js";
import { Blocks, endOf } from "./blocks.js";
import { sidesOf } from "./mirror.js";
import type { ByPattern } from "./patterns.js";
import { BUCKET_BLOCKS, bucketCount, bucketOf, finishedPattern, INNER_MASK, renumbering } from "./patterns.js";
import type { Stage } from "./plan.js";

/** In place of a run's pattern. */
const FINISHED = INNER_MASK;

/** What all the buckets of a stage have in common. */
interface StageTables extends ByPattern {
  readonly blocks: Blocks;
  readonly nextBuckets: number;
  readonly sides: ByPattern | undefined;
}

/** Keeps a kernel from one task to the next, and a stage's tables from one of its buckets to the next. */
export class BlockWorker {
  private kernel: Sweep | undefined;
  private readonly latest = remembered<StageTables>();
  /** The blocks' last layers, while they wait to be sorted into chunks. */
  private waiting = new Uint32Array(0);

  run(task: BucketTask<Stage>): Generator<void, BucketResult> {
    const { stage, next, backwardCounts } = task;
    const kernel = this.kernel ?? newSweep(task);
    this.kernel = kernel;
    const tables = this.latest([stage, next], () => ({
      ...renumbering(stage, next),
      blocks: new Blocks(kernel, stage),
      nextBuckets: bucketCount(next),
      sides: stage.mirroredSlots && sidesOf(stage),
    }));
    tables.blocks.open(task);
    return backwardCounts ? backwards(kernel, tables, task, backwardCounts) : this.forwards(tables, task);
  }

  private *forwards(
    tables: StageTables,
    { stage, bucket, isRetraced, chunks: given }: BucketTask<Stage>,
  ): Generator<void, BucketResult> {
    const { blocks, byOuter, byInner, sides } = tables;
    /** For each bucket of the next stage, four numbers a run: address, count, place in `waiting`, and stride. */
    const routes = new Array<number[]>(tables.nextBuckets);
    let used = 0;
    let finished: bigint | undefined;
    for (let block = 0; block < BUCKET_BLOCKS; block++) {
      if (blocks.runs[block].length === 0) continue;
      const outer = bucket + block * blocks.buckets;
      let last = (yield* blocks.advance(outer, false, !isRetraced)).at(-1) as BlockStates;
      if (sides) {
        last = blocks.widen(last);
        doubleImages(blocks.words, last, sides.byOuter[outer], sides.byInner);
      }
      const { words } = blocks;
      if (stage.endsRank && outer === 0) finished = takeFinished(words, last, finishedPattern(stage, 0).inner);
      const width = PAIRING_WORDS + last.limbs;
      const stride = narrowest(words, last.states, width, last.count, PAIRING_WORDS + 1);
      this.makeRoom(used, last.count * stride);
      copyRecords(words, last.states, width, this.waiting, used, stride, last.count);
      route(words, last, byOuter[outer], byInner, used, stride, routes);
      used += last.count * stride;
    }
    const chunks = routes.flatMap((runs, to) => pack(this.waiting, runs, bucket, to));
    return { chunks, sums: [], finished, bytes: 4 * (blocks.highWater + used) + bytesOf(given) + bytesOf(chunks) };
  }

  private makeRoom(used: number, more: number): void {
    if (used + more <= this.waiting.length) return;
    const larger = new Uint32Array(2 * (used + more));
    larger.set(this.waiting.subarray(0, used));
    this.waiting = larger;
  }
}

/** Doubles the counts of the patterns whose mirror images were dropped. Their top limbs must have room. */
function doubleImages(
  words: Uint32Array,
  { runs, runCount, states, limbs }: BlockStates,
  side: number,
  byInner: Int32Array,
): void {
  for (let run = runs; run < runs + 2 * runCount; states += words[run + 1] * (PAIRING_WORDS + limbs), run += 2)
    if (side + byInner[words[run]] < 0) doubleCounts(words, states, PAIRING_WORDS + limbs, words[run + 1]);
}

/** The count of a pattern without ports, if the layer has it. Its run is marked, so that it goes no further. */
function takeFinished(
  words: Uint32Array,
  { runs, runCount, states, limbs }: BlockStates,
  pattern: number,
): bigint | undefined {
  for (let run = runs; run < runs + 2 * runCount; states += words[run + 1] * (PAIRING_WORDS + limbs), run += 2) {
    if (words[run] !== pattern) continue;
    words[run] = FINISHED;
    return toBigInt(words.subarray(states + PAIRING_WORDS, states + PAIRING_WORDS + limbs));
  }
  return undefined;
}

function route(
  words: Uint32Array,
  { runs, runCount }: BlockStates,
  base: number,
  byInner: Int32Array,
  from: number,
  stride: number,
  routes: number[][],
): void {
  for (let run = runs; run < runs + 2 * runCount; from += words[run + 1] * stride, run += 2) {
    if (words[run] === FINISHED) continue;
    const address = base + byInner[words[run]];
    const bucket = bucketOf(address, routes.length);
    routes[bucket] ??= [];
    routes[bucket].push(address, words[run + 1], from, stride);
  }
}

function pack(waiting: Uint32Array, runs: readonly number[], from: number, to: number): Chunk {
  let stride = 0;
  let count = 0;
  for (let run = 0; run < runs.length; run += 4) {
    count += runs[run + 1];
    stride = Math.max(stride, runs[run + 3]);
  }
  const words = new Uint32Array((RUN_HEAD_WORDS * runs.length) / 4 + count * stride);
  for (let run = 0, at = 0; run < runs.length; at += runs[run + 1] * stride, run += 4) {
    words[at++] = runs[run];
    words[at++] = runs[run + 1];
    copyRecords(waiting, runs[run + 2], runs[run + 3], words, at, stride, runs[run + 1]);
  }
  return { from, to, limbs: stride - PAIRING_WORDS, words };
}

/**
 * Goes forwards through each block again to record a tape, and then carries the backward counts back along the tape.
 */
function* backwards(
  kernel: Sweep,
  { blocks, byOuter, byInner, nextBuckets }: StageTables,
  task: BucketTask<Stage>,
  backwardCounts: readonly Chunk[],
): Generator<void, BucketResult> {
  const unread = new Map(backwardCounts.map((chunk) => [chunk.to, { chunk, at: 0 }]));
  // A plan keeps the product of a stage's choices within one limb.
  const limbs = backwardCounts.reduce((most, chunk) => Math.max(most, chunk.limbs), 0) + 1;
  const sizes = task.chunks.map(() => 0);
  for (const runs of blocks.runs) for (const { chunk, at } of runs) sizes[chunk] += task.chunks[chunk].words[at + 1];
  const results = sizes.map((size) => new Uint32Array(size * limbs));
  const { steps, touched } = task.stage;
  /** Each sum's limbs, added up over the blocks without carrying: a bigint for every block would be slow. */
  const sums = steps.map(() => Array.from({ length: ENDS_SUM + 1 }, (): number[] => []));
  const wanted = SWEEP_MOVE.endsTour | (task.wantsMoves ? SWEEP_MOVE.goesToP | SWEEP_MOVE.goesToQ : 0);

  for (const [block, runs] of blocks.runs.entries()) {
    if (runs.length === 0) continue;
    const outer = task.bucket + block * blocks.buckets;
    const layers = yield* blocks.advance(outer, true);
    const last = layers[layers.length - 1];
    const firstSum = endOf(last);
    // A product's limbs, and one for adding up fewer than 2^32 of them.
    const sumLimbs = last.limbs + limbs + 1;
    const room = limbs * Math.max(...layers.map(({ count }) => count));
    const sumsEnd = firstSum + (ENDS_SUM + 2) * sumLimbs;
    let [later, earlier] = [sumsEnd, sumsEnd + room];
    blocks.reserve(earlier + room);
    blocks.highWater = Math.max(blocks.highWater, earlier + room);
    const { words } = blocks;

    for (let run = last.runs, to = later; run < last.runs + 2 * last.runCount; to += words[run + 1] * limbs, run += 2) {
      const count = words[run + 1];
      const source = unread.get(bucketOf(byOuter[outer] + byInner[words[run]], nextBuckets));
      if (!source) continue;
      copyRecords(source.chunk.words, source.at, source.chunk.limbs, words, to, limbs, count);
      source.at += count * source.chunk.limbs;
    }
    for (let step = steps.length - 1; step >= 0; step--) {
      const source = layers[step];
      words.fill(0, earlier, earlier + source.count * limbs).fill(0, firstSum, sumsEnd);
      const { tape } = layers[step + 1];
      kernel.retreat(tape, source.states, source.limbs, earlier, later, limbs, wanted, firstSum, sumLimbs);
      const slots = task.wantsMoves ? steps[step].onward.map((digit) => touched[digit]) : [];
      for (const sum of [...slots, ENDS_SUM]) {
        const total = sums[step][sum];
        for (let limb = 0; limb < sumLimbs; limb++)
          total[limb] = (total[limb] ?? 0) + words[firstSum + sum * sumLimbs + limb];
      }
      [later, earlier] = [earlier, later];
      yield;
    }
    for (const { chunk, at, ordinal } of runs) {
      const count = task.chunks[chunk].words[at + 1];
      copyRecords(words, later, limbs, results[chunk], ordinal * limbs, limbs, count);
      later += count * limbs;
    }
  }

  const chunks = task.chunks.map(({ from, to }, place) => {
    const fewest = narrowest(results[place], 0, limbs, sizes[place], 1);
    const words = new Uint32Array(sizes[place] * fewest);
    copyRecords(results[place], 0, limbs, words, 0, fewest, sizes[place]);
    return { from, to, limbs: fewest, words };
  });
  return {
    chunks,
    sums: sums.map((ofStep) => ofStep.map(toBigInt)),
    bytes: 4 * blocks.highWater + 2 * bytesOf(task.chunks) + bytesOf(backwardCounts),
  };
}
