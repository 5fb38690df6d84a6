// Goes backwards from the end of a wide sweep, to find the patterns that the remaining edges can complete. It looks at
// degrees alone, so it costs little beside the sweep, which then drops every state of any other pattern.

import { SLICE_STATES } from "../executor.js";
import { Layer } from "../layer.js";
import type { SavedPatterns, SweepRequest } from "../staged/course.js";
import { bucketOf, isWithinBounds, PatternStep } from "./patterns.js";
import type { WideStage, WideStep } from "./plan.js";
import { sizeAfter } from "./rough-size.js";

/**
 * The pass stops at a layer of this many patterns; or once it has met one for each so many estimated states of the whole
 * sweep; or when its layers have not grown for as many steps as there are slots.
 */
const LIMITS = { patterns: 8_000_000, statesAPattern: 40 };
/** A trial sweeps only the first stages, which the pass seldom reaches. */
const TRIAL_PATTERNS = 100_000;

function retreat(after: Layer, from: number, step: PatternStep, previous: WideStep, before: Layer): void {
  const { records, keyWords } = after;
  const pattern = new Uint32Array(keyWords);
  for (let at = from * keyWords; at < Math.min(after.count, from + SLICE_STATES) * keyWords; at += keyWords) {
    for (let choice = 0; choice < step.choices.length; choice++) {
      for (let word = 0; word < keyWords; word++) pattern[word] = records[at + word];
      if (step.undo(pattern, choice) && isWithinBounds(pattern, previous)) before.add(pattern);
    }
  }
}

function byBucket(stage: WideStage, { records, keyWords, count }: Layer): Int32Array[] {
  const buckets = new Int32Array(count).map((_, pattern) => bucketOf(stage, records, pattern * keyWords));
  const sizes = new Int32Array(stage.buckets);
  for (const bucket of buckets) sizes[bucket] += keyWords;
  const lists = Array.from(sizes, (size) => new Int32Array(size));
  for (let at = count * keyWords - 1; at >= 0; at--) {
    const bucket = buckets[Math.floor(at / keyWords)];
    lists[bucket][--sizes[bucket]] = records[at];
  }
  return lists;
}

/** Yields after each slice of work. */
function* layerBefore(after: Layer, step: PatternStep, previous: WideStep, before: Layer): Generator<void, Layer> {
  for (let from = 0; from < after.count; from += SLICE_STATES, yield) retreat(after, from, step, previous, before);
  return before;
}

/** For each of the later stages and each of its buckets, the feasible patterns after the stage. */
export async function findFeasiblePatterns(
  stages: readonly WideStage[],
  { job, memory, isTrial }: SweepRequest,
  saved: SavedPatterns,
): Promise<(Int32Array[] | undefined)[]> {
  const { dummy } = stages[0];
  const steps = stages.flatMap((stage) => stage.steps);
  const feasible = saved.found;
  if (saved.areFinal) return feasible;
  const newLayer = (expected: number): Layer =>
    new Layer(steps[0].known.length, expected, (bytes) => memory.require(bytes));
  let budget = steps.reduce((sum, step) => sum + sizeAfter(step, dummy).states, 0) / LIMITS.statesAPattern;
  const mostPatterns = isTrial ? TRIAL_PATTERNS : LIMITS.patterns;
  let [stage, at] = [stages.length - 1, steps.length - 1];
  const keyWords = steps[0].known.length;
  for (; feasible[stage - 1]; at -= stages[stage--].steps.length)
    budget -= (stages[stage].steps.length * feasible[stage].reduce((sum, { length }) => sum + length, 0)) / keyWords;
  let largest = { at, count: 0 };
  let layer = newLayer(1);
  for (const words of feasible[stage]?.filter(Boolean) ?? [steps[at].values]) {
    const patterns = Uint32Array.from(words);
    for (let from = 0; from < patterns.length; from += keyWords) layer.add(patterns.subarray(from));
  }
  for (; ; stage--) {
    if (!feasible[stage]) {
      feasible[stage] = byBucket(stages[stage], layer);
      await saved.add(stage, feasible[stage]);
    }
    if (stage === 0) return feasible;
    for (let left = stages[stage].steps.length; left > 0; left--, at--) {
      if (layer.count > largest.count) largest = { at, count: layer.count };
      budget -= layer.count;
      if (budget < 0 || layer.count > mostPatterns || largest.at - at > dummy) return feasible;
      layer = await job.run(
        layerBefore(layer, new PatternStep(steps[at], dummy), steps[at - 1], newLayer(layer.count)),
      );
    }
  }
}
