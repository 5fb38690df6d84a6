// A quick guess at a layer's size. It divides a wide sweep and steers its progress, and can be many times too high.

import { digitOf } from "./patterns.js";
import type { WideStep } from "./plan.js";

/** Each slot whose degree is open multiplies a pattern's states by about this much. */
const PAIRINGS_A_SLOT = 1.2;

interface Size {
  readonly patterns: number;
  readonly states: number;
}

/** For the layer after a step, from each slot's own bounds. The slots that are `left out` count as fixed. */
export function sizeAfter(step: WideStep, dummy: number, leftOut?: ReadonlySet<number>): Size {
  const known = Uint32Array.from(step.known);
  let [patterns, states] = [1, 1];
  for (let slot = 0; slot <= dummy; slot++) {
    const degrees = leftOut?.has(slot) ? 1 : [3, 2, 2, 1][digitOf(known, 0, slot)];
    patterns *= degrees;
    states *= degrees > 1 ? PAIRINGS_A_SLOT * degrees : 1;
  }
  return { patterns, states };
}
