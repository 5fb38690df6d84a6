import type { Size } from "../board/names.js";
import type { Movement } from "../board/types.js";

const ORDERS = ["row-col", "col-row", "file-rank", "rank-file"] as const;

/** The order of a pair's two numbers, and what they count from. Rows count from the top, and ranks from the bottom. */
export type PairConvention = `${(typeof ORDERS)[number]}-${0 | 1}`;

export const PAIR_CONVENTIONS = /* @__PURE__ */ ORDERS.flatMap((order): PairConvention[] => [
  `${order}-0`,
  `${order}-1`,
]);

export const NUMBER_MEANINGS = ["clues", "through"] as const;

/** What settles a text that could be read in two ways. */
export interface ReadOptions {
  /** What a grid has on its holes, such as "-1", or "blank" for nothing. Its other fillers are unvisited squares. */
  holeSign?: string | number | undefined;
  pairs?: PairConvention | undefined;
  /** With "through", a grid's numbers are waypoints: the least is the start, and the greatest the end. */
  numbers?: "clues" | "through" | undefined;
}

/** What a reader knows besides the text. */
export interface Context extends ReadOptions {
  /** The board for a form that gives none. */
  readonly size: Size;
  /** Whether the caller gave that, or it is the default. */
  readonly isSized: boolean;
  /** The piece and the surface that the caller or the first rules line gave, for telling moves from other words. */
  readonly movement: Movement;
  /** Whether the board has links too. They are not in `movement`, since they may be off a board of another size. */
  readonly hasLinks: boolean;
  /** Is told of each line that is passed over. */
  skip(line: { number: number }): void;
}
