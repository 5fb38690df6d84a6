// Takes one bucket of the block kernel through one stage, forwards or backwards.
import { newSweep } from "../../../engine/index.js";
import type { Sweep } from "../../../engine/types.js";
import { ENDS_SUM, SWEEP_MOVE } from "../../../engine/types.js";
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
import { bucketCount, bucketOf, finishedPattern, renumbering } from "./patterns.js";
import type { Stage } from "./plan.js";
import { tablesOf } from "./transitions.js";

/** Keeps a kernel from one task to the next. */
export class BlockWorker {
  private kernel: Sweep | undefined;
  /** The blocks' last layers, while they wait to be sorted into chunks. */
  private waiting = new Uint32Array(0);

  run(task: BucketTask<Stage>): Generator<void, BucketResult> {
    this.kernel ??= newSweep(task);
    const blocks = new Blocks(this.kernel, task, tablesOf(task.stage));
    return task.backwardCounts
      ? backwards(this.kernel, blocks, task, task.backwardCounts)
      : this.forwards(blocks, task);
  }

  private *forwards(blocks: Blocks, task: BucketTask<Stage>): Generator<void, BucketResult> {
    const { stage, next, bucket } = task;
    const { byOuter, byInner } = renumbering(stage, next);
    const sides = stage.mirroredSlots && sidesOf(stage);
    const finishedInner = finishedPattern(stage, 0).inner;
    /** For each bucket of the next stage, four numbers a run: address, count, place in `waiting`, and stride. */
    const routes = new Array<number[]>(bucketCount(next));
    let used = 0;
    let finished: bigint | undefined;
    for (const [block, runs] of blocks.runs.entries()) {
      if (runs.length === 0) continue;
      const outer = bucket + block * blocks.buckets;
      const { index, states, count, limbs } = (yield* blocks.advance(outer, false)).at(-1) as BlockStates;
      const { words } = blocks;
      const entry = index + 2 * finishedInner;
      if (stage.endsRank && outer === 0 && words[entry + 1] > 0) {
        const state = states + words[entry] * (PAIRING_WORDS + limbs) + PAIRING_WORDS;
        finished = toBigInt(words.subarray(state, state + limbs));
        words[entry + 1] = 0;
      }
      const fewest = narrowest(words, states, PAIRING_WORDS + limbs, count, PAIRING_WORDS + 1);
      // Doubling a count needs another limb if its top bit is set.
      const stride =
        fewest + Number(sides !== undefined && blocks.hasTopBit(states + fewest - 1, count, PAIRING_WORDS + limbs));
      this.makeRoom(used, count * stride);
      copyRecords(words, states, PAIRING_WORDS + limbs, this.waiting, used, stride, count);
      for (let inner = 0; sides && inner < blocks.patterns; inner++) {
        if (sides.byOuter[outer] + sides.byInner[inner] < 0)
          doubleCounts(this.waiting, used + words[index + 2 * inner] * stride, stride, words[index + 2 * inner + 1]);
      }
      route(words.subarray(index, states), byOuter[outer], byInner, used, stride, routes);
      used += count * stride;
    }
    const chunks = routes.flatMap((runs, to) => pack(this.waiting, runs, bucket, to));
    return {
      chunks,
      sums: [],
      finished,
      bytes: 4 * (blocks.highWater + used) + bytesOf(task.chunks) + bytesOf(chunks),
    };
  }

  private makeRoom(used: number, more: number): void {
    if (used + more <= this.waiting.length) return;
    const larger = new Uint32Array(2 * (used + more));
    larger.set(this.waiting.subarray(0, used));
    this.waiting = larger;
  }
}

function route(
  index: Uint32Array,
  base: number,
  byInner: Int32Array,
  from: number,
  stride: number,
  routes: number[][],
): void {
  for (let inner = 0; inner < byInner.length; inner++) {
    if (index[2 * inner + 1] === 0) continue;
    const address = base + byInner[inner];
    const bucket = bucketOf(address, routes.length);
    routes[bucket] ??= [];
    routes[bucket].push(address, index[2 * inner + 1], from + index[2 * inner] * stride, stride);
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
  blocks: Blocks,
  task: BucketTask<Stage>,
  backwardCounts: readonly Chunk[],
): Generator<void, BucketResult> {
  const { byOuter, byInner } = renumbering(task.stage, task.next);
  const nextBuckets = bucketCount(task.next);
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

    for (let inner = 0; inner < blocks.patterns; inner++) {
      const count = words[last.index + 2 * inner + 1];
      const source = count > 0 && unread.get(bucketOf(byOuter[outer] + byInner[inner], nextBuckets));
      if (!source) continue;
      copyRecords(
        source.chunk.words,
        source.at,
        source.chunk.limbs,
        words,
        later + words[last.index + 2 * inner] * limbs,
        limbs,
        count,
      );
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
