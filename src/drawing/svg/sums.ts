// The sums of magic lines: the ranks' to the right of the board, and the files' above it.

import type { Line } from "../../rules/magic/lines.js";
import type { Canvas } from "./canvas.js";
import { CELL, centreOf, sizeToFit } from "./canvas.js";
import { CHARACTER_WIDTH, group, rounded, text } from "./markup.js";
import type { Route } from "./route.js";

/** Something drawn outside a board, and how far it reaches. */
export interface Overhang {
  readonly markup: string;
  readonly top: number;
  readonly right: number;
}

const GAP = 6;

/** A whole tour shows its own sums, with any that is not magic in brackets. Anything less shows the sums to reach. */
export function drawSums({ grid, theme }: Canvas, lines: readonly Line[], { path, length }: Route): Overhang {
  const steps = new Map(lines.length > 0 && path.length === length ? path.map((square, at) => [square, at + 1]) : []);
  const sums = lines.map(({ squares, sum }) => {
    const own = steps.size > 0 ? squares.reduce((total, square) => total + (steps.get(square) as number), 0) : sum;
    return own === sum ? String(rounded(sum)) : `(${own})`;
  });
  const longest = sums.reduce((most, sum) => Math.max(most, sum.length), 1);
  const size = Math.min(13, sizeToFit(longest));
  const texts = lines.map(({ family, squares }, at) => {
    const [x, y] = centreOf(grid, squares[0]);
    const fill = sums[at].startsWith("(") ? theme.orange : undefined;
    return family === "ranks"
      ? text(sums[at], CELL * grid.width + GAP, y, size, { fill, "text-anchor": "start" })
      : text(sums[at], x, -GAP - size / 2, size, { fill });
  });
  const has = (family: Line["family"]): boolean => lines.some((line) => line.family === family);
  return {
    markup: group({ class: "sums", fill: theme.blue, "font-weight": "bold" }, texts),
    top: has("files") ? size : 0,
    right: has("ranks") ? CHARACTER_WIDTH * size * longest : 0,
  };
}
