// The one graph. It is implicit, so it costs nothing on a board of any size; a solver that needs a table of it asks
// for one, from adjacency.ts or bitboard.ts.

import type { Grid } from "../board/grid.js";
import { squareCount, squaresOf, without } from "../board/grid.js";
import { colourOf, leapsFrom } from "../board/leaper.js";
import type { Size } from "../board/names.js";
import type { Edge, EdgeSet } from "./edge-set.js";
import { NO_EDGES } from "./edge-set.js";

/** Colours 0 and 1, such that every edge joins one of each. */
export class Colouring {
  /** How many more vertices have colour 0 than colour 1. */
  readonly excess: number;
  private readonly size: Size;

  constructor(grid: Grid) {
    this.size = grid;
    this.excess = (grid.width * grid.height) & 1;
    for (const hole of grid.holes) this.excess -= this.signOf(hole);
  }

  of(vertex: number): number {
    return colourOf(this.size, vertex);
  }

  /** What a vertex adds to an excess. */
  signOf(vertex: number): number {
    return 1 - 2 * this.of(vertex);
  }
}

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
    this.colouring = grid.leaper.changesColour ? new Colouring(grid) : undefined;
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
    return leapsFrom(this.grid, vertex).filter((other) => this.has(other) && !this.removed.has(vertex, other));
  }

  /** Each with its lower vertex first, and in order of their vertices. */
  edges(): Edge[] {
    return this.vertices().flatMap((a) => this.neighbours(a).flatMap((b): Edge[] => (a < b ? [[a, b]] : [])));
  }

  without(vertices: readonly number[]): Graph {
    return vertices.length === 0 ? this : new Graph(without(this.grid, vertices), this.removed);
  }
}
