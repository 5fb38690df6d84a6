// The contract of the search for a longest path.

import type { BitboardGraph, VertexSet } from "../graph/bitboard.js";

/** Answers one question at a time, about the graph last loaded. */
export interface LongestPathKernel {
  /** The vertices of the path last found. */
  readonly path: Uint8Array;
  /** The graph must be bipartite. `required` edges are for paths over the whole of `all`, and those within it bind. */
  load(graph: BitboardGraph, required: Int32Array): void;
  /** The length of a long path from `first` to one of `lasts`, or 0: Warnsdorff's rule, and at most `turns` rotations. */
  heuristicPath(all: VertexSet, first: number, lasts: VertexSet, turns: number, seed: number): number;
  /** Asks for such a path of `length` >= 2 vertices. `all` must have at most 63. */
  begin(all: VertexSet, dark: VertexSet, first: number, lasts: VertexSet, length: number): void;
  /** The length of a path, which may be more than was asked; 0 if there is none; or UNDECIDED. */
  run(budget: number): number;
}
