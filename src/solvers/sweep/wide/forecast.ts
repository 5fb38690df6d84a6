// What a wide sweep can tell in advance of its size. It steers stages, progress and refusals, never an answer.

import { digitOf } from "./patterns.js";
import type { WideStage, WideStep } from "./plan.js";

/** Each slot whose degree is open multiplies a pattern's states by about this much. */
const PAIRINGS_A_SLOT = 1.2;

export interface Size {
  readonly patterns: number;
  readonly states: number;
}

/** An estimate for the layer after a step, from each slot's own bounds. The slots that are `left out` count as fixed. */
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

/** A smaller layer tells too little. */
const LEAST_TELLING = { patterns: 200_000, bytes: 3_000_000 };
/** The estimates have been up to this much too high. */
const CAUTION = 8;
const LEAST_STATE_BYTES = 12;

export class Forecast {
  /** For each stage, the estimated states of all its layers. */
  readonly weights: readonly number[];
  /** For each stage, the size of the layer after it. */
  private readonly sizes: readonly Size[];
  /** For each stage, the most states after it or after a later one. */
  private readonly peaks: number[] = [];

  constructor(stages: readonly WideStage[]) {
    const layers = stages.map(({ steps, dummy }) => steps.map((step) => sizeAfter(step, dummy)));
    this.weights = layers.map((sizes) => sizes.reduce((sum, { states }) => sum + states, 0));
    this.sizes = layers.map((sizes) => sizes[sizes.length - 1]);
    for (let at = stages.length - 1; at >= 0; at--)
      this.peaks[at] = Math.max(this.sizes[at].states, this.peaks[at + 1] ?? 0);
  }

  /** The least that the `bytes` of states before a stage will grow to, or 0 if that cannot be told. */
  fromStates(at: number, bytes: number): number {
    if (at === 0 || bytes < LEAST_TELLING.bytes) return 0;
    return (bytes * this.peaks[at - 1]) / this.sizes[at - 1].states / CAUTION;
  }

  /** The same for the whole sweep, from the number of feasible patterns after a stage. */
  fromPatterns(at: number, patterns: number): number {
    if (patterns < LEAST_TELLING.patterns) return 0;
    return (LEAST_STATE_BYTES * patterns * this.peaks[0]) / this.sizes[at].patterns / CAUTION;
  }
}
