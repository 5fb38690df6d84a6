// The states of one bucket of a wide sweep, as they go through a stage in the kernel's words.
//
// In a chunk and in the kernel alike, the states of one pattern lie together as a run: the pattern's words, the number of
// states, and then the states.

import type { Pairings } from "../../../engine/pairings.js";
import { pairingWords, SPARE_WORDS } from "../../../engine/pairings.js";
import { MOST_SWEEP_WORDS } from "../../../engine/sweep.js";
import { KnightwiseError } from "../../../error.js";
import { Layer } from "../layer.js";
import type { Chunk, RunCounts } from "../staged/chunk.js";
import type { PatternLevel } from "./pattern-diagram.js";
import { ARC_WORDS, NEXT, NO_ARC, SOURCE, STAYS } from "./pattern-diagram.js";
import { portsOf } from "./patterns.js";
import type { WideStage } from "./plan.js";

/** For each pattern of a level: where its first state lies, and its numbers of states, of ports and of limbs. */
export class Runs {
  readonly starts: Int32Array;
  readonly counts: Int32Array;
  readonly ports: Uint8Array;
  readonly limbs: Int32Array;
  /** The words that the runs take, and the most limbs of any. */
  from = 1;
  to = 1;
  mostLimbs = 1;
  /** If the step that made the runs was taped: where each arc's tape lies. */
  tapes: Int32Array | undefined;

  constructor(patterns: number) {
    this.starts = new Int32Array(patterns);
    this.counts = new Int32Array(patterns);
    this.ports = new Uint8Array(patterns);
    this.limbs = new Int32Array(patterns);
  }
}

/** Calls `visit` with the place of each run in a chunk, and its number of ports. */
function forEachRun(stage: WideStage, { words, limbs }: Chunk, visit: (at: number, ports: number) => void): void {
  const keyWords = stage.untouched.length;
  for (let at = 0; at < words.length; ) {
    const ports = portsOf(stage, words, at);
    visit(at, ports);
    at += keyWords + 1 + words[at + keyWords] * (pairingWords(ports, stage.terminals) + limbs);
  }
}

export function countWideRuns(stage: WideStage, chunk: Chunk): RunCounts {
  const counts = { patterns: 0, states: 0 };
  forEachRun(stage, chunk, (at) => {
    counts.patterns++;
    counts.states += chunk.words[at + stage.untouched.length];
  });
  return counts;
}

/** For each even number of ports, how many pairings they have. */
const PAIRINGS = /* @__PURE__ */ Array.from({ length: 32 }, (_, pairs) =>
  Array.from({ length: pairs }, (_, pair) => 2 * pair + 1).reduce((product, factor) => product * factor, 1),
);

/** A hash table this large is less than half full. */
const bitsFor = (states: number): number => 33 - Math.clz32(states);

/** How many states are moved between two looks at the clock. */
const SLICE_MOVES = 2 ** 18;

export class BucketStates {
  words: Uint32Array = new Uint32Array(0);
  /** The most words that were in use. */
  highWater = 0;
  readonly kernel: Pairings;
  private readonly stage: WideStage;
  private readonly keyWords: number;

  constructor(kernel: Pairings, stage: WideStage) {
    this.kernel = kernel;
    this.stage = stage;
    this.keyWords = stage.untouched.length;
  }

  reserve(length: number): void {
    const words = length <= MOST_SWEEP_WORDS ? this.kernel.reserve(length) : undefined;
    if (!words)
      throw new KnightwiseError("too-large", "the count does not fit in memory: one block of its states is too large");
    this.words = words;
  }

  /** Copies chunks into the kernel. No pattern is in two chunks. */
  load(chunks: readonly Chunk[]): [Layer, Runs] {
    const { stage, keyWords } = this;
    let count = 0;
    for (const chunk of chunks) forEachRun(stage, chunk, () => count++);
    const patterns = new Layer(keyWords, count);
    const runs = new Runs(count);
    this.reserve(chunks.reduce((sum, { words }) => sum + words.length, runs.from + SPARE_WORDS));
    for (const chunk of chunks) {
      const { words, limbs } = chunk;
      forEachRun(stage, chunk, (at, ports) => {
        const pattern = patterns.count++;
        for (let word = 0; word < keyWords; word++) patterns.records[pattern * keyWords + word] = words[at + word];
        runs.starts[pattern] = runs.to + at + keyWords + 1;
        runs.counts[pattern] = words[at + keyWords];
        runs.ports[pattern] = ports;
        runs.limbs[pattern] = limbs;
      });
      this.words.set(words, runs.to);
      runs.to += words.length;
      runs.mostLimbs = Math.max(runs.mostLimbs, limbs);
    }
    return [patterns, runs];
  }

  /**
   * Makes the runs after a step, in the `order` of their patterns if one is given. Unless the step is taped, they may
   * overwrite any runs but the sources.
   */
  *advance(level: PatternLevel, sources: Runs, isTaped: boolean, order?: Int32Array): Generator<void, Runs> {
    for (let limbs = sources.mostLimbs; ; limbs++) {
      const runs = new Runs(level.patterns.count);
      const { length, moved, tableBits } = this.measure(level, sources, runs, limbs);
      const extra = (1 << tableBits) + (isTaped ? moved : 0);
      const table = !isTaped && 1 + extra + length <= sources.from ? 1 : sources.to;
      this.reserve(table + extra + length);
      [runs.from, runs.to, runs.mostLimbs] = [table + extra, table + extra, limbs];
      if (isTaped) runs.tapes = new Int32Array(level.arcs.length / ARC_WORDS);
      const cursor = { place: 0, table, tape: isTaped ? table + (1 << tableBits) : 0 };
      while (cursor.place < level.patterns.count && this.gather(level, sources, runs, order, cursor)) yield;
      this.highWater = Math.max(this.highWater, runs.to);
      if (cursor.place === level.patterns.count) return runs;
    }
  }

  /** Sets each pattern's ports, and its count to the most states that it can get. Gives the room that they all need. */
  private measure(
    { patterns, firstArcs, arcs }: PatternLevel,
    sources: Runs,
    { counts, ports }: Runs,
    limbs: number,
  ): Record<"length" | "moved" | "tableBits", number> {
    const { stage, keyWords } = this;
    let length = SPARE_WORDS;
    let moved = 0;
    let most = 1;
    for (let target = 0; target < counts.length; target++) {
      let arriving = 0;
      for (let arc = firstArcs[target]; arc !== NO_ARC; arc = arcs[arc + NEXT])
        arriving += sources.counts[arcs[arc + SOURCE]];
      if (arriving === 0) continue;
      ports[target] = portsOf(stage, patterns.records, target * keyWords);
      counts[target] = Math.min(
        arriving,
        stage.terminals > 0 ? arriving : PAIRINGS[ports[target] >> 1],
        MOST_SWEEP_WORDS,
      );
      length += keyWords + 1 + counts[target] * (pairingWords(ports[target], stage.terminals) + limbs);
      moved += arriving;
      most = Math.max(most, counts[target]);
    }
    return { length, moved, tableBits: Math.min(30, bitsFor(most)) };
  }

  /** Fills a slice of the patterns. False if a count overflowed. */
  private gather(
    level: PatternLevel,
    sources: Runs,
    runs: Runs,
    order: Int32Array | undefined,
    cursor: Record<"place" | "table" | "tape", number>,
  ): boolean {
    const { kernel, words, keyWords } = this;
    const { terminals } = this.stage;
    const { patterns, firstArcs, arcs } = level;
    const { counts, tapes, mostLimbs: limbs } = runs;
    for (let moved = 0; cursor.place < counts.length && moved < SLICE_MOVES; cursor.place++) {
      const target = order ? order[cursor.place] : cursor.place;
      if (counts[target] === 0) continue;
      const ports = runs.ports[target];
      const head = runs.to;
      kernel.open(head + keyWords + 1, ports, terminals, limbs, cursor.table, bitsFor(counts[target]));
      let made = 0;
      for (let arc = firstArcs[target]; arc !== NO_ARC; arc = arcs[arc + NEXT]) {
        const source = arcs[arc + SOURCE];
        const count = sources.counts[source];
        if (count === 0) continue;
        // Joining the last two ports closes the loop, which is the only way to finish.
        const move = ports === 0 ? STAYS : level.moveOf(arc, target);
        made = kernel.gather(
          sources.starts[source],
          count,
          sources.ports[source],
          sources.limbs[source],
          move,
          level.stopsOf(arc, target),
          cursor.tape,
        );
        if (made < 0) return false;
        moved += count;
        if (tapes) {
          tapes[arc / ARC_WORDS] = cursor.tape;
          cursor.tape += count;
        }
      }
      counts[target] = made;
      if (made === 0) continue;
      for (let word = 0; word < keyWords; word++) words[head + word] = patterns.records[target * keyWords + word];
      words[head + keyWords] = made;
      runs.starts[target] = head + keyWords + 1;
      runs.limbs[target] = limbs;
      runs.to = runs.starts[target] + made * (pairingWords(ports, terminals) + limbs);
    }
    return true;
  }
}
