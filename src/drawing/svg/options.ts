import type { Square } from "../../board/types.js";
import { ARRAY, integerFrom, oneOf } from "../../input/allowed.js";
import { POSITION_FIELDS, PROBLEM_FIELDS, TOUR_KEYS } from "../../problem/fields.js";
import type { Signature } from "../../problem/signature.js";
import { COST, type ShapeCost, type Weight } from "../../tours/costs.js";
import type { StartRow } from "./heat-map.js";
import type { MoveRow } from "./move-counts.js";
import { LARGEST_IMAGE } from "./sheet.js";
import type { ThemeName } from "./theme.js";
import { THEME_NAMES } from "./theme.js";

export const STYLES = ["line", "numbers", "pennies"] as const;
export type Style = (typeof STYLES)[number];

export interface DrawOptions {
  /** The caption, and the picture's name for a screen reader. It is only ever text. */
  title?: string | undefined;
  /** How to show the squares visited. By default, a line for a whole tour and pennies for anything less. */
  style?: Style | undefined;
  /** Draw the moves as a whole path, although they leave squares out; or as a loop, if the problem is `closed`. */
  finished?: boolean | undefined;
  /** "light" by default. */
  theme?: ThemeName | undefined;
  /** True by default. */
  coordinates?: boolean | undefined;
  /** The picture's longer side. By default that goes with the board. */
  pixels?: number | undefined;
  /** Write a puzzle's rules under it. By default, if it is unsolved and they are more than the knight's move. */
  rules?: boolean | undefined;
  /** Play the moves in order, over and over. */
  animate?: boolean | undefined;
  /** How long an animation's moves take in all. By default 300 each, up to a minute. */
  durationMs?: number | undefined;
  /** The rows of `countEveryStart` or of `solveEveryStart`, as a heat map. */
  starts?: readonly StartRow[] | undefined;
  /** The rows of `countEveryMove`, as lines that are as heavy as their counts. */
  moveCounts?: readonly MoveRow[] | undefined;
  /** The pairs of a duel's proof. */
  pairs?: readonly (readonly [Square, Square])[] | undefined;
  /** Squares to frame, such as a reason's, or the winning moves. */
  marked?: readonly Square[] | undefined;
  /** Marks the crossings, the turns, or the turns through some angles. With `closed: false`, a loop is left open. */
  highlight?: ShapeCost | undefined;
  /** A few characters to write on a square. */
  labels?: Readonly<Record<Square, string>> | undefined;
  /** Numbers to write on a graph's edges, as `parseGraph` gives them. */
  weights?: readonly Weight[] | undefined;
}

/** A problem's other fields show only in a puzzle. Squares in the options are checked as they are drawn. */
export const RENDER_SVG: Signature = {
  name: "renderSvg",
  fields: [...POSITION_FIELDS, "clues", "through", "magic"],
  passes: [...PROBLEM_FIELDS, ...TOUR_KEYS],
  options: [
    "durationMs",
    "title",
    "rules",
    "animate",
    "finished",
    "coordinates",
    "starts",
    "moveCounts",
    "marked",
    "labels",
  ],
  narrows: {
    pixels: ["an integer from 1 to 32,767", (value) => integerFrom(value, 1, LARGEST_IMAGE.side)],
    style: /* @__PURE__ */ oneOf(...STYLES),
    theme: /* @__PURE__ */ oneOf(...THEME_NAMES),
    pairs: ARRAY,
    weights: ARRAY,
    highlight: [
      '"crossings", "turns" or { angles }',
      (value) => COST[1](value) && !Object.hasOwn(Object(value), "weights"),
    ],
  },
};
