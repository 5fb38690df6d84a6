// The longest line after each move, where more than 64 squares are within reach. A greedy walk gives a lower bound and
// colour an upper one; cycle merging is then asked for lengths between them. No path of one length means none longer.

import type { Adjacency } from "../../graph/adjacency.js";
import { degreeOf } from "../../graph/adjacency.js";
import { NO_ARCS } from "../../graph/arc-set.js";
import type { Colouring } from "../../graph/colouring.js";
import { componentOf } from "../../graph/components.js";
import { firstMove, laterMoves } from "../../graph/move-table.js";
import type { Budget } from "../../runtime/budget.js";
import { unlessSpent } from "../../runtime/budget.js";
import { Random } from "../../runtime/random.js";
import { CycleMerging } from "../two-factor/cycle-merging.js";
import type { Query } from "../two-factor/network.js";
import { networkOf } from "../two-factor/network.js";
import { linesByFrontier } from "./by-frontier.js";
import type { Line } from "./line.js";
import { isProven } from "./line.js";

/** The steps for each length asked in the first round. Later rounds have more, so no move takes all the time. */
const FIRST_STEPS = 64;
/** A step on this many squares takes about as long as a unit of a sweep's cost. */
const SQUARES_A_COST = 10;
/** This many moves get a greedy walk even when time is up, so that every position under way has a real line. */
export const ALWAYS_WALKED = 8;

/** Carries a path on by Warnsdorff's rule until the knight is stuck. */
export function walkOn(adjacency: Adjacency, start: ArrayLike<number>, random: Random, barred = NO_ARCS): number[] {
  const { exits } = adjacency;
  const path = Array.from(start);
  const degrees = new Int32Array(exits.length);
  for (const square of adjacency.vertices) degrees[square] = degreeOf(adjacency, square);
  const visited = new Set(path);
  for (let at = 0; at < path.length; at++) {
    let [best, fewest] = [-1, Infinity];
    for (let rest = exits[path[at]]; rest !== 0; rest = laterMoves(adjacency, rest)) {
      const next = firstMove(adjacency, path[at], rest);
      // A dead end is kept for last.
      const rank = 8 * (--degrees[next] || 8) + random.below(8);
      if (!visited.has(next) && rank < fewest && !barred.has(path[at], next)) [best, fewest] = [next, rank];
    }
    if (at === path.length - 1 && best >= 0) visited.add(path[path.push(best) - 1]);
  }
  return path;
}

function upperBound({ graph, vertices }: Adjacency, first: number): number {
  const colouring = graph.colouring as Colouring;
  const alike = vertices.filter((square) => colouring.of(square) === colouring.of(first)).length;
  return Math.min(2 * alike, 2 * (vertices.length - alike) + 1);
}

/** Searches for at most `steps` steps. "none" proves that there is no path of just the query's length. */
export function pathByCycleMerging(
  adjacency: Adjacency,
  query: Query,
  random: Random,
  steps: number,
  budget: Budget,
): Int32Array | "none" | "unknown" {
  return unlessSpent(() => {
    const network = networkOf(adjacency, query, budget);
    const search = network && new CycleMerging(network, random, budget.limitedTo(steps));
    return search?.begin() ? search.path() : "none";
  });
}

/** Asks for the upper bound, and then bisects. */
function narrow(line: Line, adjacency: Adjacency, random: Random, steps: number, budget: Budget): void {
  let highest = line.most;
  for (
    let length = highest;
    length > line.path.length && !budget.isSpent();
    length = (line.path.length + highest + 1) >> 1
  ) {
    const finding = pathByCycleMerging(adjacency, { first: line.path[0], length }, random, steps, budget);
    if (typeof finding === "string") highest = length - 1;
    else line.path = walkOn(adjacency, finding, random);
    if (finding === "none") line.most = highest;
  }
}

/** `free` holds the squares not yet visited. */
export function linesByCycleMerging(free: Adjacency, moves: readonly number[], seed: number, budget: Budget): Line[] {
  const random = new Random(seed);
  const lines = moves.map((move, at) => {
    if (at >= ALWAYS_WALKED && budget.isSpent()) return { path: [move], most: free.vertices.length };
    const component = componentOf(free, move);
    return { path: walkOn(component, [move], random), most: upperBound(component, move) };
  });
  for (let steps = FIRST_STEPS; !budget.isSpent(); steps *= 4) {
    const open = lines.filter((line) => !isProven(line));
    if (open.length === 0) break;
    const swept = linesByFrontier(free, moves, (steps * open.length * free.vertices.length) / SQUARES_A_COST, budget);
    if (swept) return swept;
    for (const line of open)
      if (!budget.isSpent()) narrow(line, componentOf(free, line.path[0]), random, steps, budget);
  }
  return lines;
}
