// Takes one bucket's blocks through a stage. All places here are indices in the kernel's array of words.

import type { Sweep } from "../../../engine/types.js";
import { MOST_SWEEP_WORDS } from "../../../engine/types.js";
import { KnightwiseError } from "../../../error.js";
import type { Chunk } from "../staged/chunk.js";
import { copyRecords, PAIRING_WORDS, RUN_HEAD_WORDS } from "../staged/chunk.js";
import type { BucketTask } from "../staged/task.js";
import { stepBack } from "./feasible-patterns.js";
import {
  BUCKET_BLOCKS,
  blockOf,
  bucketCount,
  finishedPattern,
  INNER_MASK,
  pairingsOf,
  portsTable,
} from "./patterns.js";
import type { Stage } from "./plan.js";
import { innerCount } from "./plan.js";
import type { TransitionTable } from "./transitions.js";

/** A block's states before or after one step. `index` has two words a pattern, and the states follow it. */
export interface BlockStates {
  readonly index: number;
  readonly states: number;
  readonly count: number;
  readonly limbs: number;
  /** Where the step that made these states was recorded for the way back, or 0. */
  readonly tape: number;
}

/** One pattern's states in a chunk: the word at which they begin, and how many of the chunk's states come before. */
export interface Run {
  readonly chunk: number;
  readonly at: number;
  readonly ordinal: number;
}

/**
 * A state is reached from fewer than 2^16 others: at most 36 choices of edges, times the ways in which two joins can
 * have made one of 9 paths. So a step cannot overflow a top limb that is below this.
 */
const SAFE_TOP_LIMB = 2 ** 16;

/** From this many states, saving the kernel's memory is worth a little time. */
const LARGE_BLOCK = 2 ** 17;

export const endOf = ({ states, count, limbs }: BlockStates): number => states + count * (PAIRING_WORDS + limbs);

export class Blocks {
  words: Uint32Array = new Uint32Array(0);
  readonly patterns: number;
  readonly buckets: number;
  /** The most words that a block's layers have filled. */
  highWater = 0;
  /** For each block of the bucket, the runs that hold its incoming states. */
  readonly runs: Run[][] = Array.from({ length: BUCKET_BLOCKS }, () => []);
  private readonly kernel: Sweep;
  private readonly chunks: readonly Chunk[];
  private readonly outerPorts: Int32Array;
  private readonly innerPorts: Int32Array;
  private readonly steps: { table: number; alive: number; closing: number; fanOut: number; moves: number }[] = [];
  /** The first word that is free for layers. Word 0 is not used, since a tape of 0 means none. */
  private readonly floor: number;

  constructor(
    kernel: Sweep,
    { stage, bucket, feasible, chunks }: BucketTask<Stage>,
    tables: readonly TransitionTable[],
  ) {
    this.kernel = kernel;
    this.chunks = chunks;
    this.patterns = innerCount(stage);
    this.buckets = bucketCount(stage);
    this.outerPorts = portsTable(stage.untouched, stage.radices);
    this.innerPorts = portsTable(stage.touched);

    let floor = 1;
    for (let step = tables.length - 1; step >= 0; step--) {
      const { words, fanOut } = tables[step];
      const alive = floor + words.length;
      const { lastSlots, lowerLastSlots = [] } = stage.steps[step];
      const finished = [lastSlots, ...lowerLastSlots]
        .flatMap((slots) => (slots < 0 ? [] : [finishedPattern(stage, slots)]))
        .filter(({ outer }) => outer >= 0 && outer % this.buckets === bucket);
      const closing = finished.length > 0 ? alive + this.patterns : 0;
      const end = (closing || alive) + this.patterns;
      this.reserve(end);
      const signed = new Int32Array(this.words.buffer, this.words.byteOffset);
      signed.set(words, floor);
      signed.set(feasible, alive);
      signed.fill(0, alive + this.patterns, end);
      for (const { outer, inner } of finished) signed[closing + inner] |= 1 << Math.floor(outer / this.buckets);
      this.steps[step] = { table: floor, alive, closing, fanOut, moves: words[this.patterns] };
      floor = end;
      if (step > 0) feasible = stepBack(tables[step], feasible);
    }
    this.floor = floor;

    for (const [chunk, { words, limbs }] of chunks.entries()) {
      for (let at = 0, ordinal = 0; at < words.length; at += RUN_HEAD_WORDS + words[at + 1] * (PAIRING_WORDS + limbs)) {
        this.runs[blockOf(words[at], this.buckets)].push({ chunk, at, ordinal });
        ordinal += words[at + 1];
      }
    }
  }

  reserve(length: number): void {
    const words = length <= MOST_SWEEP_WORDS ? this.kernel.reserve(length) : undefined;
    if (!words)
      throw new KnightwiseError("too-large", "the count does not fit in memory: one block of its states is too large");
    this.words = words;
  }

  /**
   * A block's layers, one before the stage and one after each step. Unless `recording`, all but the last may have been
   * overwritten. Yields after each step.
   */
  *advance(outer: number, recording: boolean): Generator<void, BlockStates[]> {
    const { kernel, patterns } = this;
    const block = Math.floor(outer / this.buckets);
    const layers = [this.gather(this.runs[block])];
    for (const [step, { table, alive, closing, fanOut, moves }] of this.steps.entries()) {
      const isLarge = layers[step].count >= LARGE_BLOCK;
      const source = isLarge && !recording ? this.lower(layers[step]) : layers[step];
      const stride = PAIRING_WORDS + source.limbs;
      const limbs =
        source.limbs + (kernel.union(source.states + stride - 1, source.count, stride) >>> 0 < SAFE_TOP_LIMB ? 0 : 1);
      const loose = fanOut * source.count;
      const [arrivals, most] = isLarge ? this.bounds(source, table, alive, outer) : [loose, loose];
      const tape = recording ? endOf(source) : 0;
      const index = endOf(source) + (recording ? arrivals + 3 * moves + 1 : 0);
      const states = index + 2 * patterns;
      this.reserve(states + most * (PAIRING_WORDS + limbs));

      const count = kernel.advance(
        patterns,
        table,
        alive,
        1 << block,
        this.outerPorts[outer],
        closing,
        source.index,
        source.limbs,
        index,
        limbs,
        tape,
      );
      if (count > most) throw new Error("a step made more states than it had room for");
      layers.push({ index, states, count, limbs, tape });
      this.highWater = Math.max(this.highWater, endOf(layers[step + 1]));
      yield;
    }
    return layers;
  }

  /** Whether any of `count` words, `stride` apart, has its top bit set. */
  hasTopBit(at: number, count: number, stride: number): boolean {
    return this.kernel.union(at, count, stride) >>> 31 === 1;
  }

  /** Moves a layer down to `floor`, over the earlier layers. */
  private lower(layer: BlockStates): BlockStates {
    this.words.copyWithin(this.floor, layer.index, endOf(layer));
    return { ...layer, index: this.floor, states: this.floor + 2 * this.patterns };
  }

  /** How many arcs a step will follow, and the most states that they can lead to. */
  private bounds({ index }: BlockStates, table: number, alive: number, outer: number): [number, number] {
    const { words, patterns, innerPorts } = this;
    const bit = 1 << Math.floor(outer / this.buckets);
    let [moves, states] = [0, 0];
    for (let target = 0; target < patterns; target++) {
      if ((words[alive + target] & bit) === 0) continue;
      let arriving = 0;
      for (let move = words[table + target]; move < words[table + target + 1]; move++) {
        arriving += words[index + 2 * words[table + patterns + 1 + 2 * move] + 1];
      }
      moves += arriving;
      states += Math.min(arriving, pairingsOf(this.outerPorts[outer] | innerPorts[target % innerPorts.length]));
    }
    return [moves, states];
  }

  private gather(runs: readonly Run[]): BlockStates {
    const { chunks, floor } = this;
    const limbs = runs.reduce((most, { chunk }) => Math.max(most, chunks[chunk].limbs), 1);
    const total = runs.reduce((sum, { chunk, at }) => sum + chunks[chunk].words[at + 1], 0);
    const states = floor + 2 * this.patterns;
    const stride = PAIRING_WORDS + limbs;
    this.reserve(states + total * stride);
    const { words } = this;
    words.fill(0, floor, states);
    let count = 0;
    for (const { chunk, at } of runs) {
      const source = chunks[chunk];
      const entry = floor + 2 * (source.words[at] & INNER_MASK);
      words[entry] = count;
      words[entry + 1] = source.words[at + 1];
      copyRecords(
        source.words,
        at + RUN_HEAD_WORDS,
        PAIRING_WORDS + source.limbs,
        words,
        states + count * stride,
        stride,
        words[entry + 1],
      );
      count += words[entry + 1];
    }
    return { index: floor, states, count, limbs, tape: 0 };
  }
}
