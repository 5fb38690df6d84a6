// The contract of the kernel that counts crossings.

import type { Indices } from "../graph/types.js";

/** Which edges of a board cross. Each edge has a number: for a move, its first square plus an offset. */
export interface CrossingTable {
  /** By the second square less the first, plus half this table's length. */
  readonly offsets: Int32Array;
  /** The numbers are below this. */
  readonly size: number;
  /** Each edge, and those later in this list that cross it. */
  readonly lists: readonly (readonly [edge: number, crossing: readonly number[]])[];
  /** Whether the move from a tour's last square to its first counts. */
  readonly closed: boolean;
}

/** Gives the crossings of the first tour of each `step`, valid until the next call. An index is at most two bytes. */
export type Crossings = (indices: Indices, length: number, step: number) => Uint32Array;
