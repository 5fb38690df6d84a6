import type { Size } from "../board/names.js";
import { namesOf } from "../board/names.js";
import type { Square } from "../board/types.js";

export type ReasonCode =
  | "too-small"
  | "ends"
  | "conflict"
  | "clues"
  | "symmetry"
  | "colour"
  | "disconnected"
  | "dead-end"
  | "bottleneck"
  | "shortage"
  | "forced"
  | "exhausted";

/** Why there is no tour. */
export interface Reason {
  code: ReasonCode;
  message: string;
  /** The squares that the message is about. */
  squares?: Square[];
}

/** In index order, as a reason lists them. */
export const sortedNames = (size: Size, squares: ArrayLike<number>): Square[] =>
  namesOf(size, Int32Array.from(squares).sort());
