// The contract of the duel's game tree.

import type { BitboardGraph, VertexSet } from "../graph/bitboard.js";

/** The size of one bucket of the game tree's transposition table. */
export const BUCKET_BYTES = 64;

/** Judges duel positions on the graph last loaded. A verdict is 1 if the mover wins, 0 if not, or UNDECIDED. */
export interface GameTreeKernel {
  /** Starts with an empty table. `buckets` is a power of two. The graph's adjacency may have one-way moves. */
  load(graph: BitboardGraph, buckets: number): void;
  /** Asks about the knight on `vertex`, with `free` unvisited. */
  begin(free: VertexSet, misere: boolean, vertex: number): number;
  run(budget: number): number;
  /** How many positions have been expanded since the graph was loaded. */
  nodes(): number;
  /** False if there is no room. */
  doubleTable(): boolean;
  /** Gives the table's memory back. */
  release(): void;
}
