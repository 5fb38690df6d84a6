// The longest line after each move, where the squares left form a narrow shape. The searches are at their worst there,
// since their flows cannot see that a path passes a narrow place only so often.

import type { Adjacency } from "../../graph/adjacency.js";
import { narrowOrder } from "../../graph/narrow-order.js";
import type { Budget } from "../../runtime/budget.js";
import { unlessSpent } from "../../runtime/budget.js";
import { longestPaths, MOST_SLOTS } from "../sweep/longest-paths.js";
import type { Line } from "./line.js";

/** Up to about two seconds, and 300 MB. */
const MOST_COST = 400_000;

/** `free` holds the squares not yet visited. Undefined if its narrow order costs more than is allowed, or time runs out. */
export function linesByFrontier(
  free: Adjacency,
  moves: readonly number[],
  mostCost: number,
  budget: Budget,
): Line[] | undefined {
  const { vertices, cost } = narrowOrder(free, MOST_SLOTS);
  const paths =
    cost <= Math.min(mostCost, MOST_COST) && unlessSpent(() => longestPaths(free.graph, vertices, moves, budget));
  return Array.isArray(paths) ? paths.map((path) => ({ path, most: path.length })) : undefined;
}
