// The one graph. It is implicit, so it costs nothing on a board of any size; a solver that needs a table of it asks
// for one, from adjacency.ts or bitboard.ts.

import type { Edge, EdgeSet } from "../board/edge-set.js";
import { NO_EDGES } from "../board/edge-set.js";
import type { Grid } from "../board/grid.js";
import { squareCount, squaresOf, without } from "../board/grid.js";
import { movesFrom } from "../board/moves.js";
import type { Colouring } from "./colouring.js";
import { colouringOf } from "./colouring.js";

/** Its vertices are a board's squares but for the holes, by index, and its edges the moves but for those removed. */
export class Graph {
  readonly grid: Grid;
  readonly removed: EdgeSet;
  readonly vertexCount: number;
  /** Undefined if the graph may have an odd cycle. */
  readonly colouring: Colouring | undefined;

  constructor(grid: Grid, removed = NO_EDGES) {
    this.grid = grid;
    this.removed = removed;
    this.vertexCount = squareCount(grid);
    this.colouring = colouringOf(grid);
  }

  has(vertex: number): boolean {
    return !this.grid.holes.has(vertex);
  }

  /** In order. */
  vertices(): number[] {
    return squaresOf(this.grid);
  }

  /** In order. The vertex itself need not be in the graph. */
  neighbours(vertex: number): number[] {
    return movesFrom(this.grid, vertex).filter((other) => this.has(other) && !this.removed.has(vertex, other));
  }

  /** Each with its lower vertex first, and in order of their vertices. */
  edges(): Edge[] {
    return this.vertices().flatMap((a) => this.neighbours(a).flatMap((b): Edge[] => (a < b ? [[a, b]] : [])));
  }

  without(vertices: readonly number[]): Graph {
    return vertices.length === 0 ? this : new Graph(without(this.grid, vertices), this.removed);
  }
}
