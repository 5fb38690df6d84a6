// What a sweep can tell in advance of its time and its size. It steers progress and refusals, never an answer.

import { plainKnightsGrid } from "../../../board/board-graph.js";
import { hasMoveConstraints } from "../../../instance/demands.js";
import type { Instance } from "../../../instance/instance.js";
import { PAIRING_WORDS } from "../staged/chunk.js";
import type { FeasiblePatterns } from "./feasible-patterns.js";
import { bucketCount, pairingsOf, portsTable } from "./patterns.js";
import type { Stage } from "./plan.js";
import { innerCount, WIDEST_SWEEP } from "./plan.js";

/**
 * Each stage's relative time, which follows the number of patterns that are both reachable and feasible. Reachable
 * patterns are not counted, but are about as many as the feasible ones equally far from the sweep's other end.
 */
export function weightsOf(feasible: readonly FeasiblePatterns[]): number[] {
  const countAfter = (at: number): number => feasible[Math.max(0, at)].count;
  return feasible.map((_, at) => 1 + Math.min(countAfter(feasible.length - 2 - at), countAfter(at - 1)));
}

/** Holes and constraints thin the states out in ways that are not foreseen. */
const isPlain = (instance: Instance): boolean =>
  plainKnightsGrid(instance.graph)?.holes.size === 0 && !hasMoveConstraints(instance);

/** No forecast is made of a stage that is this many times as heavy as the current one. */
const FURTHEST_FORESEEN = 20;

/** The least that `bytes` of states will grow to. On a plain board they grow faster than the stages' weights do. */
export function leastGrowth(instance: Instance, weights: readonly number[], at: number, bytes: number): number {
  const growth = Math.max(...weights.slice(at, at + WIDEST_SWEEP)) / weights[at];
  return isPlain(instance) && growth < FURTHEST_FORESEEN ? growth * bytes : 0;
}

/** A sample of about this many words of a table of patterns is enough for a mean. */
const SAMPLED_WORDS = 20_000;

/** How many pairings the feasible patterns after a stage have, on average. */
function meanPairings(stage: Stage, { bits }: FeasiblePatterns): number {
  const [patterns, buckets] = [innerCount(stage), bucketCount(stage)];
  const [outerPorts, innerPorts] = [portsTable(stage.untouched, stage.radices), portsTable(stage.touched)];
  // A stride that is a multiple of 3 would fix the lowest digit of every pattern in the sample.
  const stride = 3 * Math.floor(bits.length / SAMPLED_WORDS / 3) + 1;
  let [count, sum] = [0, 0];
  for (let word = 0; word < bits.length; word += stride) {
    for (let blocks = bits[word]; blocks !== 0; blocks &= blocks - 1, count++) {
      const outer = Math.floor(word / patterns) + (31 - Math.clz32(blocks & -blocks)) * buckets;
      sum += pairingsOf(outerPorts[outer] | innerPorts[word % innerPorts.length]);
    }
  }
  return sum / Math.max(1, count);
}
/**
 * In a large layer, at least this share of a pattern's possible pairings are taken to occur as states. Boards 7 wide
 * had from a quarter to four fifths, and closed 8x8 has nine tenths.
 */
const LEAST_FILL = 1 / 3;
const LEAST_STATE_BYTES = 4 * (PAIRING_WORDS + 1);

/**
 * The least that the states after a stage will take, from its feasible patterns and before any state is made. In the
 * first half of a sweep most of those patterns are never reached, so they tell nothing.
 */
export function leastLayer(instance: Instance, stages: readonly Stage[], at: number, after: FeasiblePatterns): number {
  if (!isPlain(instance) || 2 * (at + 1) < stages.length) return 0;
  return LEAST_FILL * LEAST_STATE_BYTES * after.count * meanPairings(stages[at], after);
}
