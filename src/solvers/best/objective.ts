// The least cost is always the best: a caller that wants the most turns every sign over.

import { edgesAlong } from "../../graph/edge-set.js";
import type { Point } from "../../graph/plane.js";
import { crossingFinder } from "../../graph/plane.js";
import type { Indices } from "../../graph/types.js";

/** What a tour's parts cost, in whole numbers. It speaks of the instance's own vertices. */
export interface Objective {
  /** No tour costs less, for a reason that needs no search. */
  readonly least: number;
  readonly ofMove?: (from: number, to: number) => number;
  /** -1, 0 or 1. It is the same either way, and under each of the board's symmetries. */
  readonly ofTurn?: (before: number, at: number, after: number) => number;
  /** -1 or 1. */
  readonly ofCrossing?: number;
  /** Where the vertices lie. Crossings need it. */
  readonly points?: readonly Point[];
  /** Whether those points are a board's squares, one unit apart. */
  readonly isLattice?: boolean;
}

/** What one tour costs. It needs none of the tables that a search does, so a first answer is ready at once. */
export function costOfTour(
  { ofMove, ofTurn, ofCrossing, points = [] }: Objective,
  tour: Indices,
  closed: boolean,
): number {
  const moves = edgesAlong(closed ? [...tour, tour[0]] : [...tour]);
  const crossersOf = crossingFinder(points, ofCrossing ? moves : []);
  return moves.reduce((cost, [from, to], at) => {
    const next = moves[closed ? (at + 1) % moves.length : at + 1];
    const crossings = ofCrossing ? (ofCrossing * crossersOf(at).length) / 2 : 0;
    return cost + crossings + (ofMove?.(from, to) ?? 0) + (next && ofTurn ? ofTurn(from, to, next[1]) : 0);
  }, 0);
}
