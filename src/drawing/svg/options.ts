import type { Square } from "../../board/types.js";
import { POSITION_FIELDS, PROBLEM_FIELDS } from "../../input/fields.js";
import type { Rule } from "../../input/rules.js";
import { FLAG, OBJECT, oneOf } from "../../input/rules.js";
import type { Signature } from "../../input/signature.js";
import type { StartRow } from "./heat-map.js";
import type { MoveRow } from "./move-counts.js";
import type { ThemeName } from "./theme.js";
import { THEME_NAMES } from "./theme.js";

export const STYLES = ["line", "numbers", "pennies"] as const;
export type Style = (typeof STYLES)[number];

export interface DrawOptions {
  /** The caption, and the picture's name for a screen reader. It is only ever text. */
  title?: string | undefined;
  /** How to show the squares visited. By default, a line for a whole tour and pennies for anything less. */
  style?: Style | undefined;
  /** "light" by default. */
  theme?: ThemeName | undefined;
  /** True by default. */
  coordinates?: boolean | undefined;
  /** The rows of `countEveryStart` or of `solveEveryStart`, as a heat map. */
  starts?: readonly StartRow[] | undefined;
  /** The rows of `countEveryMove`, as lines that are as heavy as their counts. */
  moveCounts?: readonly MoveRow[] | undefined;
  /** The pairs of a duel's proof. */
  pairs?: readonly (readonly [Square, Square])[] | undefined;
  /** Squares to frame, such as a reason's, or the winning moves. */
  marked?: readonly Square[] | undefined;
  /** A few characters to write on a square. */
  labels?: Readonly<Record<Square, string>> | undefined;
}

const ARRAY: Rule = ["an array", Array.isArray];

/** It draws a position and its clues, and no other goal of a problem. Squares in the options are checked as they are drawn. */
export const RENDER_SVG: Signature = {
  name: "renderSvg",
  fields: [...POSITION_FIELDS, "clues"],
  passes: PROBLEM_FIELDS,
  rules: {
    title: ["a string", (value) => typeof value === "string"],
    coordinates: FLAG,
    style: /* @__PURE__ */ oneOf(...STYLES),
    theme: /* @__PURE__ */ oneOf(...THEME_NAMES),
    starts: ARRAY,
    moveCounts: ARRAY,
    pairs: ARRAY,
    marked: ARRAY,
    labels: OBJECT,
  },
};
