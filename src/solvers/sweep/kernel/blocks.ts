// Takes the blocks of a stage's buckets through that stage. All places here are indices in the kernel's array of words.

import type { Sweep } from "../../../engine/sweep.js";
import { LINK_WORDS, MOST_SWEEP_WORDS, OUT_OF_ROOM } from "../../../engine/sweep.js";
import { KnightwiseError } from "../../../error.js";
import type { Chunk } from "../staged/chunk.js";
import { copyRecords, PAIRING_WORDS, RUN_HEAD_WORDS } from "../staged/chunk.js";
import type { BucketTask } from "../staged/task.js";
import { stepBack } from "./feasible-patterns.js";
import { BUCKET_BLOCKS, blockOf, bucketCount, finishedPattern, INNER_MASK, portsTable } from "./patterns.js";
import type { Stage } from "./plan.js";
import { innerCount } from "./plan.js";
import type { TransitionTable } from "./transitions.js";
import { tablesOf } from "./transitions.js";

/** A block's states before or after one step. Each of its `runs` is a pattern and a number of states. */
export interface BlockStates {
  readonly runs: number;
  readonly runCount: number;
  readonly states: number;
  readonly count: number;
  readonly limbs: number;
  /** A dense layer has a count, which may be 0, for every pairing of each run's ports, and lists no pairings. */
  readonly isDense: boolean;
  /** Where the step that made these states was recorded for the way back, or 0. */
  readonly tape: number;
}

/** One pattern's states in a chunk: the word at which they begin, and how many of the chunk's states come before. */
export interface Run {
  readonly chunk: number;
  readonly at: number;
  readonly ordinal: number;
}

/** A step's table, and where the kernel has that and the bucket's patterns that are alive or may close after the step. */
interface PlacedStep {
  readonly moves: TransitionTable;
  readonly table: number;
  readonly alive: number;
  readonly closing: number;
  /** The patterns in which a tour may finish. */
  readonly finished: readonly { outer: number; inner: number }[];
}

/** A tape has this many words for each link, beside one for each arc. */
const TAPE_LINK_WORDS = 3;

/** From this many states, saving the kernel's memory is worth a little time. */
const LARGE_BLOCK = 2 ** 17;

const strideOf = ({ limbs, isDense }: BlockStates): number => limbs + (isDense ? 0 : PAIRING_WORDS);

export const endOf = (layer: BlockStates): number => layer.states + layer.count * strideOf(layer);

/** The kernel adds dense counts two limbs at a time. */
const denseLimbs = (limbs: number): number => (limbs === 1 ? 1 : limbs + (limbs % 2));

/** Finding a state by its hash takes about as long as adding this many limbs of a dense layer. */
const HASHING = 6;

export class Blocks {
  words: Uint32Array = new Uint32Array(0);
  readonly buckets: number;
  /** The most words that a block of the bucket has filled. */
  highWater = 0;
  /** For each block of the bucket, the runs that hold its incoming states. */
  runs: Run[][] = [];
  private chunks: readonly Chunk[] = [];
  private readonly kernel: Sweep;
  private readonly patterns: number;
  private readonly outerPorts: Int32Array;
  private readonly steps: PlacedStep[];
  private readonly mostLinks: number;
  private readonly links: number;
  private readonly innerPorts: number;
  /** The first word that is free for layers. */
  private readonly floor: number;

  constructor(kernel: Sweep, stage: Stage) {
    const patterns = innerCount(stage);
    this.kernel = kernel;
    this.patterns = patterns;
    this.buckets = bucketCount(stage);
    this.outerPorts = portsTable(stage.untouched, stage.radices);
    // Word 0 is not used, since a place of 0 means none.
    let free = 1;
    this.steps = tablesOf(stage).map((moves, step) => {
      const { lastSlots, lowerLastSlots = [] } = stage.steps[step];
      const finished = [lastSlots, ...lowerLastSlots]
        .flatMap((slots) => (slots < 0 ? [] : [finishedPattern(stage, slots)]))
        .filter(({ outer }) => outer >= 0);
      const table = free;
      const alive = table + moves.length;
      free = alive + 2 * patterns;
      return { moves, table, alive, closing: finished.length > 0 ? alive + patterns : 0, finished };
    });
    this.mostLinks = Math.max(...this.steps.map(({ moves }) => moves[patterns]));
    this.links = free;
    this.innerPorts = free + LINK_WORDS * this.mostLinks;
    this.floor = this.innerPorts + patterns;
    this.reserve(this.floor);
    const ports = portsTable(stage.touched);
    for (let at = 0; at < patterns; at += ports.length) this.copyIn(ports, this.innerPorts + at);
    for (const { moves, table } of this.steps) this.copyIn(moves, table);
  }

  /** Makes ready for one bucket. */
  open({ bucket, feasible, chunks }: BucketTask<Stage>): void {
    const { words, buckets } = this;
    for (let step = this.steps.length - 1; step >= 0; step--) {
      const { moves, alive, closing, finished } = this.steps[step];
      this.copyIn(feasible, alive);
      if (closing !== 0) words.fill(0, closing, closing + this.patterns);
      for (const { outer, inner } of finished)
        if (outer % buckets === bucket) words[closing + inner] |= 1 << Math.floor(outer / buckets);
      if (step > 0) feasible = stepBack(moves, feasible);
    }
    this.chunks = chunks;
    this.highWater = 0;
    this.runs = runsByBlock(chunks, buckets);
  }

  reserve(length: number): void {
    if (length <= this.words.length) return;
    const words = length <= MOST_SWEEP_WORDS ? this.kernel.reserve(length) : undefined;
    if (!words)
      throw new KnightwiseError("too-large", "the count does not fit in memory: one block of its states is too large");
    this.words = words;
  }

  /**
   * A block's layers, one before the stage and one after each step. Unless `recording`, all but the last may have been
   * overwritten. Yields once, or after each step of a large block.
   */
  *advance(outer: number, recording: boolean, mayBeDense = false): Generator<void, BlockStates[]> {
    const layers = [this.gather(this.runs[Math.floor(outer / this.buckets)])];
    for (let step = 0; step < this.steps.length; step++) {
      if (mayBeDense && !layers[step].isDense) layers[step] = this.denseIfFaster(layers[step], outer);
      const isLarge = layers[step].count >= LARGE_BLOCK;
      if (isLarge && !recording) layers[step] = this.lower(layers[step]);
      this.step(this.steps[step], outer, layers, recording);
      if (isLarge || step === 0) yield;
    }
    if (layers[this.steps.length].isDense) layers.push(this.sparse(layers[this.steps.length], outer));
    return layers;
  }

  /** A layer with more limbs in each count. It takes the place of the given one, which must be the topmost. */
  widen(layer: BlockStates): BlockStates {
    const wider = { ...layer, limbs: layer.isDense ? denseLimbs(layer.limbs + 1) : layer.limbs + 1 };
    this.reserve(endOf(wider));
    const { words } = this;
    const [stride, widerStride] = [strideOf(layer), strideOf(wider)];
    for (let state = layer.count - 1; state >= 0; state--) {
      const from = layer.states + state * stride;
      const to = layer.states + state * widerStride;
      for (let word = widerStride - 1; word >= 0; word--) words[to + word] = word < stride ? words[from + word] : 0;
    }
    return wider;
  }

  private denseIfFaster(layer: BlockStates, outer: number): BlockStates {
    const { kernel, innerPorts } = this;
    const { runs, runCount, states, limbs } = layer;
    const count = kernel.denseSize(runs, runCount, innerPorts, this.outerPorts[outer]);
    if (count * limbs > layer.count * (HASHING + limbs)) return layer;
    const dense = { ...layer, states: endOf(layer), count, limbs: denseLimbs(limbs), isDense: true };
    this.reserve(endOf(dense));
    this.words.fill(0, dense.states, endOf(dense));
    kernel.toDense(runs, runCount, innerPorts, this.outerPorts[outer], states, limbs, dense.states, dense.limbs);
    return dense;
  }

  private sparse(dense: BlockStates, outer: number): BlockStates {
    const { kernel, innerPorts } = this;
    const { runs, limbs } = dense;
    const states = endOf(dense);
    this.reserve(states + dense.count * (PAIRING_WORDS + limbs));
    const ports = this.outerPorts[outer];
    const runCount = kernel.toSparse(runs, dense.runCount, innerPorts, ports, dense.states, limbs, states);
    const layer = { ...dense, runCount, states, count: kernel.statesMade(), isDense: false };
    this.highWater = Math.max(this.highWater, endOf(layer));
    return layer;
  }

  /** Adds the next layer to `layers`. */
  private step({ table, alive, closing }: PlacedStep, outer: number, layers: BlockStates[], recording: boolean): void {
    const { kernel, patterns } = this;
    const bit = 1 << Math.floor(outer / this.buckets);
    let source = layers[layers.length - 1];
    const { isDense } = source;
    const arcs = isDense ? 0 : kernel.link(patterns, table, alive, bit, source.runs, source.runCount, this.links);
    for (;;) {
      const { limbs } = source;
      const tape = recording ? endOf(source) : 0;
      const runs = endOf(source) + (recording ? arcs + TAPE_LINK_WORDS * this.mostLinks + 1 : 0);
      const states = runs + 2 * patterns;
      this.reserve(states + Math.min(arcs, 2 * source.count) * (PAIRING_WORDS + limbs));
      const room = this.words.length;
      const ports = this.outerPorts[outer];
      const runCount = isDense
        ? kernel.advanceDense(
            table,
            patterns,
            alive,
            bit,
            ports,
            closing,
            source.runs,
            source.runCount,
            source.states,
            limbs,
            runs,
            states,
            room,
          )
        : kernel.advance(patterns, bit, ports, closing, source.states, limbs, runs, states, room, tape);
      if (runCount >= 0) {
        const layer = { runs, runCount, states, count: kernel.statesMade(), limbs, isDense, tape };
        this.highWater = Math.max(this.highWater, endOf(layer));
        layers.push(layer);
        return;
      }
      if (runCount === OUT_OF_ROOM) this.reserve(room + 1);
      else source = layers[layers.length - 1] = this.widen(source);
    }
  }

  private copyIn(table: Int32Array, at: number): void {
    this.words.set(new Uint32Array(table.buffer, table.byteOffset, table.length), at);
  }

  /** Moves a layer down to `floor`, over the earlier layers. */
  private lower(layer: BlockStates): BlockStates {
    const states = this.floor + 2 * layer.runCount;
    this.words.copyWithin(this.floor, layer.runs, layer.runs + 2 * layer.runCount);
    this.words.copyWithin(states, layer.states, endOf(layer));
    return { ...layer, runs: this.floor, states };
  }

  private gather(runs: readonly Run[]): BlockStates {
    const { chunks, floor } = this;
    let limbs = 1;
    let total = 0;
    for (let run = 0; run < runs.length; run++) {
      const chunk = chunks[runs[run].chunk];
      limbs = Math.max(limbs, chunk.limbs);
      total += chunk.words[runs[run].at + 1];
    }
    const states = floor + 2 * runs.length;
    const stride = PAIRING_WORDS + limbs;
    this.reserve(states + total * stride);
    const { words } = this;
    for (let run = 0, to = states; run < runs.length; run++) {
      const { chunk, at } = runs[run];
      const source = chunks[chunk];
      const count = source.words[at + 1];
      words[floor + 2 * run] = source.words[at] & INNER_MASK;
      words[floor + 2 * run + 1] = count;
      copyRecords(source.words, at + RUN_HEAD_WORDS, PAIRING_WORDS + source.limbs, words, to, stride, count);
      to += count * stride;
    }
    return { runs: floor, runCount: runs.length, states, count: total, limbs, isDense: false, tape: 0 };
  }
}

function runsByBlock(chunks: readonly Chunk[], buckets: number): Run[][] {
  const runs: Run[][] = [];
  while (runs.length < BUCKET_BLOCKS) runs.push([]);
  for (let chunk = 0; chunk < chunks.length; chunk++) {
    const { words, limbs } = chunks[chunk];
    for (let at = 0, ordinal = 0; at < words.length; at += RUN_HEAD_WORDS + words[at + 1] * (PAIRING_WORDS + limbs)) {
      runs[blockOf(words[at], buckets)].push({ chunk, at, ordinal });
      ordinal += words[at + 1];
    }
  }
  return runs;
}
