// The contract of the kernel that writes tours as lines of text.

import type { Indices } from "../graph/types.js";

/** A slot holds up to 15 bytes of text, and has their number in its last byte. */
export const SLOT_BYTES = 16;

/** A line is one of the heads, a piece for each square, and the tail in place of the last piece's last byte. */
export interface LineFormat {
  /** A slot for each square of the board. The pieces all end in the same byte, and a hole has none. */
  readonly pieces: Uint8Array;
  /** The bytes of the longest. On a board of up to 256 squares, at most 8. */
  readonly longest: number;
  /** One slot. */
  readonly tail: Uint8Array;
  readonly heads: readonly Uint8Array[];
  /** No line is longer. */
  readonly lineBytes: number;
}

/** Gives the lines of some tours, valid until the next call. `kinds` has the number of each one's head. */
export type Lines = (indices: Indices, kinds: Uint8Array) => Uint8Array;
