// Carries demands from a large board to a smaller one that holds every square which they name.

import { BoardGraph, requireGrid } from "../../board/board-graph.js";
import type { Size } from "../../board/names.js";
import type { EdgeSet } from "../../graph/edge-set.js";
import { NO_EDGES } from "../../graph/edge-set.js";
import type { Demands } from "../../instance/demands.js";
import { fixedSquares } from "../../instance/demands.js";

/** The holes, the opening, the end, and the squares of the required and forbidden moves. Some may repeat. */
export function constrainedSquares(demands: Demands): number[] {
  const { whole, demanded } = demands;
  return [...whole.holes].concat(fixedSquares(demands), demanded.vertices(), whole.removed.vertices());
}

/** The same holes, ends and edges, but no rules, on a board of another size. `placeOf` moves each square there. */
export function movedTo({ width, height }: Size, placeOf: (square: number) => number, demands: Demands): Demands {
  const { whole, opening, end, closed, demanded } = demands;
  const moved = ({ edges }: EdgeSet): EdgeSet => NO_EDGES.with(edges.map(([a, b]) => [placeOf(a), placeOf(b)]));
  const grid = { ...requireGrid(whole), width, height, holes: new Set(Array.from(whole.holes, placeOf)) };
  return {
    whole: new BoardGraph(grid, moved(whole.removed)),
    opening: opening.map(placeOf),
    end: end === undefined ? undefined : placeOf(end),
    closed,
    demanded: moved(demanded),
    rules: [],
  };
}
