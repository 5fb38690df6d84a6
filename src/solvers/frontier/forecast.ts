// What a sweep can tell in advance of its time and its size. It steers progress and refusals, never an answer.
import type { Instance } from "../../problem/instance.js";
import type { FeasiblePatterns } from "./feasible-patterns.js";
import { WIDEST_SWEEP } from "./plan.js";

/** Going back repeats the way forward, and then retraces it. */
const BACKWARD_COST = 1.7;

/**
 * Each stage's time, in proportion. It goes with its live patterns. Those that can be reached by a stage are about
 * as many as can be finished from its mirror image.
 */
export function weightsOf(feasible: readonly FeasiblePatterns[]): number[] {
  const countAfter = (at: number): number => feasible[Math.max(0, at)].count;
  return feasible.map((_, at) => 1 + Math.min(countAfter(feasible.length - 2 - at), countAfter(at - 1)));
}

/** The fraction of the sweep that is done after each pass. */
export function milestonesOf(weights: readonly number[], wantsEnds: boolean): number[] {
  const passes = wantsEnds ? [...weights, ...weights.map((weight) => BACKWARD_COST * weight).reverse()] : weights;
  const total = passes.reduce((sum, weight) => sum + weight);
  let done = 0;
  return passes.map((weight) => {
    done += weight;
    return done / total;
  });
}

/** A lighter stage says little about the heaviest. */
const FURTHEST_FORESEEN = 20;

/** The least that `bytes` of states will grow to. On a plain board they grow faster than the stages' weights do. */
export function leastGrowth(
  { graph, features }: Instance,
  weights: readonly number[],
  at: number,
  bytes: number,
): number {
  const growth = Math.max(...weights.slice(at, at + WIDEST_SWEEP)) / weights[at];
  return graph.grid.holes.size === 0 && features.length === 0 && growth < FURTHEST_FORESEEN ? growth * bytes : 0;
}

/** The states of open 8x8 at their most, as measured, rounded down. Their growth shows this only after many minutes. */
const OPEN_CHESSBOARD_BYTES = 10e9;

/** The least that the states will come to, from the board alone. A longer board has all the states of a shorter. */
export function leastPeak({ graph: { grid }, features, reversible, anchor }: Instance): number {
  const isOpenChessboard = grid.holes.size === 0 && Math.min(grid.width, grid.height) === WIDEST_SWEEP;
  return isOpenChessboard && reversible && anchor === undefined && features.length === 0 ? OPEN_CHESSBOARD_BYTES : 0;
}
