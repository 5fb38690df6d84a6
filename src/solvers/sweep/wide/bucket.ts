// Takes one bucket of a wide sweep through one stage, forwards or backwards.

import { newPairings } from "../../../engine/index.js";
import type { Pairings } from "../../../engine/pairings.js";
import { pairingWords, scratchWords } from "../../../engine/pairings.js";
import type { Layer } from "../layer.js";
import type { Chunk } from "../staged/chunk.js";
import { bytesOf, copyRecords, narrowest, toBigInt } from "../staged/chunk.js";
import type { BucketResult, BucketTask } from "../staged/task.js";
import type { PatternLevel } from "./pattern-diagram.js";
import { ARC_WORDS, CHOICE, NEXT, NO_ARC, patternDiagramOf, SOURCE } from "./pattern-diagram.js";
import { bucketOf } from "./patterns.js";
import type { WideStage } from "./plan.js";
import type { Runs } from "./states.js";
import { BucketStates, countWideRuns } from "./states.js";

/** Covers a pattern's words, its entries in a hash table and in `Runs`, and a few arcs. */
const PATTERN_BYTES = 80;

/** The patterns after a stage, sorted by their buckets in the next: those of bucket `to` begin at `firsts[to]`. */
interface Routes {
  readonly order: Int32Array;
  readonly firsts: Int32Array;
}

function routesOf(next: WideStage, { records, keyWords, count }: Layer): Routes {
  const buckets = new Int32Array(count);
  const firsts = new Int32Array(next.buckets + 1);
  for (let pattern = 0; pattern < count; pattern++) {
    buckets[pattern] = bucketOf(next, records, pattern * keyWords);
    firsts[buckets[pattern]]++;
  }
  for (let to = 1; to <= next.buckets; to++) firsts[to] += firsts[to - 1];
  const order = new Int32Array(count);
  for (let pattern = count - 1; pattern >= 0; pattern--) order[--firsts[buckets[pattern]]] = pattern;
  return { order, firsts };
}

/** A bucket that has gone through its stage. `runs` has one more entry than `levels`: first come the states before it. */
interface Passage {
  readonly states: BucketStates;
  readonly levels: readonly PatternLevel[];
  readonly runs: readonly Runs[];
  readonly routes: Routes;
}

/** Keeps a kernel from one task to the next. */
export class WideWorker {
  private kernel: Pairings | undefined;

  *run(task: BucketTask<WideStage>): Generator<void, BucketResult> {
    const { stage, next, chunks, feasible, backwardCounts } = task;
    this.kernel ??= newPairings(task);
    const states = new BucketStates(this.kernel, stage);
    const [first, loaded] = states.load(chunks);
    const levels = yield* patternDiagramOf(stage, first, stage.isPruned ? feasible : undefined);
    const routes = routesOf(next, levels[levels.length - 1].patterns);
    const runs = [loaded];
    for (const [step, level] of levels.entries()) {
      const order = step === levels.length - 1 ? routes.order : undefined;
      runs.push(yield* states.advance(level, runs[step], backwardCounts !== undefined, order));
    }
    const passage = { states, levels, runs, routes };
    const result = backwardCounts
      ? yield* backwards(task, passage, backwardCounts)
      : { chunks: chunksOf(task, passage), sums: [] };
    const patterns = runs.reduce((sum, { counts }) => sum + counts.length, 0);
    const held = bytesOf([...chunks, ...(backwardCounts ?? []), ...result.chunks]);
    return { ...result, bytes: 4 * states.highWater + PATTERN_BYTES * patterns + held };
  }
}

function chunksOf({ stage, next, bucket }: BucketTask<WideStage>, { states, runs, routes }: Passage): Chunk[] {
  const { counts, ports, from, mostLimbs: limbs } = runs[runs.length - 1];
  const chunks: Chunk[] = [];
  for (let to = 0, end = from; to < next.buckets; to++) {
    const start = end;
    for (let place = routes.firsts[to]; place < routes.firsts[to + 1]; place++) {
      const pattern = routes.order[place];
      if (counts[pattern] > 0)
        end += stage.untouched.length + 1 + counts[pattern] * (pairingWords(ports[pattern], stage.terminals) + limbs);
    }
    if (end > start) chunks.push({ from: bucket, to, limbs, words: states.words.slice(start, end) });
  }
  return chunks;
}

/** For each pattern, how many states the patterns before it have; and then how many there are in all. */
function ordinalsOf({ counts }: Runs): Int32Array {
  const ordinals = new Int32Array(counts.length + 1);
  for (let pattern = 0; pattern < counts.length; pattern++) ordinals[pattern + 1] = ordinals[pattern] + counts[pattern];
  return ordinals;
}

/** Carries the backward counts back along the tapes. A step's sums go by its outlets, and then comes that of its ends. */
function* backwards(
  { stage, chunks, wantsMoves }: BucketTask<WideStage>,
  { states, levels, runs, routes }: Passage,
  backwardCounts: readonly Chunk[],
): Generator<void, Omit<BucketResult, "bytes">> {
  const last = runs[levels.length];
  const ordinals = runs.map(ordinalsOf);
  // A step multiplies the largest backward count by at most its number of choices.
  const moreBits = levels.reduce((bits, { step }) => bits + Math.log2(1 + step.choices.length), 0);
  const limbs = backwardCounts.reduce((most, chunk) => Math.max(most, chunk.limbs), 1) + Math.ceil(moreBits / 32);
  // A product's limbs, and one for adding up fewer than 2^32 of them.
  const sumLimbs = last.mostLimbs + limbs + 1;
  const scratch = last.to;
  const firstSum = scratch + scratchWords(sumLimbs);
  const sumsEnd = firstSum + sumLimbs * Math.max(...levels.map(({ step }) => step.choices.length));
  const room = limbs * Math.max(...ordinals.map((some) => some[some.length - 1]));
  let [later, earlier] = [sumsEnd, sumsEnd + room];
  states.highWater = earlier + room;
  states.reserve(states.highWater);
  const { words, kernel } = states;

  for (const chunk of backwardCounts) {
    for (let place = routes.firsts[chunk.to], at = 0; place < routes.firsts[chunk.to + 1]; place++) {
      const pattern = routes.order[place];
      const to = later + ordinals[levels.length][pattern] * limbs;
      copyRecords(chunk.words, at, chunk.limbs, words, to, limbs, last.counts[pattern]);
      at += last.counts[pattern] * chunk.limbs;
    }
  }
  const sums: bigint[][] = [];
  for (let at = levels.length - 1; at >= 0; at--) {
    const { step, firstArcs, arcs } = levels[at];
    const [sources, targets] = [runs[at], runs[at + 1]];
    const ending = stage.steps[at].outlets.length;
    const sumOf = step.choices.map(({ places }, choice) =>
      places.some((place) => wantsMoves || place === ending) ? firstSum + choice * sumLimbs : 0,
    );
    words.fill(0, firstSum, sumsEnd).fill(0, earlier, earlier + ordinals[at][sources.counts.length] * limbs);
    for (let target = 0; target < targets.counts.length; target++) {
      for (let arc = targets.counts[target] > 0 ? firstArcs[target] : NO_ARC; arc !== NO_ARC; arc = arcs[arc + NEXT]) {
        const source = arcs[arc + SOURCE];
        const width = pairingWords(sources.ports[source], stage.terminals);
        kernel.retreat(
          (targets.tapes as Int32Array)[arc / ARC_WORDS],
          sources.counts[source],
          sources.starts[source] + width,
          width + sources.limbs[source],
          sources.limbs[source],
          earlier + ordinals[at][source] * limbs,
          later + ordinals[at + 1][target] * limbs,
          limbs,
          sumOf[arcs[arc + CHOICE]],
          sumLimbs,
          scratch,
        );
      }
    }
    sums[at] = new Array<bigint>(ending + 1).fill(0n);
    for (const [choice, { places }] of step.choices.entries()) {
      const tours = toBigInt(words.subarray(firstSum + choice * sumLimbs, firstSum + (choice + 1) * sumLimbs));
      for (const place of places) sums[at][place] += tours;
    }
    [later, earlier] = [earlier, later];
    yield;
  }

  const results = chunks.map((chunk): Chunk => {
    const count = countWideRuns(stage, chunk).states;
    const fewest = narrowest(words, later, limbs, count, 1);
    const counts = new Uint32Array(count * fewest);
    copyRecords(words, later, limbs, counts, 0, fewest, count);
    later += count * limbs;
    return { from: chunk.from, to: chunk.to, limbs: fewest, words: counts };
  });
  return { chunks: results, sums };
}
