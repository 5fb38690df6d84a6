// Estimates the number of tours when a sweep has too many states to keep. Each layer is thinned at random, and a state
// that had one chance in ten of being kept has its weight multiplied by ten. So the estimate is right on average, and
// exact if no layer needs thinning.

import type { Random } from "../../runtime/random.js";
import { FINISHED, sweep } from "./executor.js";
import type { Spec } from "./spec.js";

/** A number that may be too large for a double: `mantissa` times 2 to the power `exponent`. */
export interface Scaled {
  readonly mantissa: number;
  readonly exponent: number;
}

/** Weights are divided by 2 to this power, which is exact, whenever a layer's first weight grows past that. */
const SCALE_BITS = 256;

/** The weight below which states must be left to chance, if about `most` are to stay. */
function thresholdOf(weights: Float64Array, most: number): number {
  const sorted = weights.toSorted();
  let [light, sum] = [sorted.length, sorted.reduce((all, weight) => all + weight)];
  while (sorted[light - 1] * (most - sorted.length + light) > sum) sum -= sorted[--light];
  return sum / (most - sorted.length + light);
}

export function* estimatedTotalOf(spec: Spec, mostStates: number, random: Random): Generator<void, Scaled> {
  let weights = Float64Array.of(1);
  let later = weights;
  let [mantissa, exponent] = [0, 0];
  yield* sweep(spec, {
    begin({ choices }, { count }) {
      later = new Float64Array(count * choices.length);
      return (state, _, next) => {
        if (next === FINISHED) mantissa += weights[state];
        else later[next] += weights[state];
      };
    },
    end(_, target) {
      later = later.subarray(0, target.count);
      const threshold = target.count > mostStates ? thresholdOf(later, mostStates) : 0;
      const scale = later[0] > 2 ** SCALE_BITS ? 2 ** -SCALE_BITS : 1;
      // Systematic sampling: the weights, capped at `threshold`, are laid end to end, and a state is kept if it covers
      // one of a row of points that are `threshold` apart.
      let gap = random.fraction() * threshold;
      const kept = target.retain((state) => {
        gap -= Math.min(later[state], threshold);
        const isKept = gap <= 0;
        if (isKept) gap += threshold;
        return isKept;
      });
      weights = Float64Array.from(kept, (state) => scale * Math.max(later[state], threshold));
      [mantissa, exponent] = [scale * mantissa, exponent + (scale < 1 ? SCALE_BITS : 0)];
    },
    makeRoom() {},
  });
  return { mantissa, exponent };
}
