import type { Canvas } from "./canvas.js";
import { centreOf, disc, stamped } from "./canvas.js";
import { element, group } from "./markup.js";

/** A horse's head on a plinth, facing left, about the centre of a square. */
const KNIGHT =
  "M-7 10.5C-7 6-2.5 4.5-.5 0C-2 1.2-4 1.4-5.5 2L-8 4.2C-9.5 4.8-12.3 3.2-12.3 1" +
  "C-10 -2.5-8.5-6.5-5.5-10L-5.7-15L-2-12.2L.3-15L1.4-11.4C8.5-10 11-1 9.7 10.5z" +
  "M-9.5 15v-2a1.5 1.5 0 0 1 1.5-1.5h18.5a1.5 1.5 0 0 1 1.5 1.5v2z";

/** A pawn's outline, for any other piece. */
const TOKEN =
  "M-3-3.5A6.5 6.5 0 1 1 3-3.5C3 3 5 7 7.5 10.5h-15C-5 7-3 3-3-3.5zM-10.7 15v-2a1.5 1.5 0 0 1 1.5-1.5h18.4a1.5 1.5 0 0 1 1.5 1.5v2z";

export function drawKnight({ grid, theme }: Canvas, square: number): string {
  const shape = grid.leaper.name === "knight" ? KNIGHT : TOKEN;
  const outline = { stroke: theme.paper, "stroke-width": 2.4, "stroke-linejoin": "round" };
  return group({ class: "knight", transform: `translate(${centreOf(grid, square).join(" ")})` }, [
    element("path", { d: shape, ...outline }),
    element("path", { d: shape, fill: theme.ink }),
    shape === KNIGHT ? element("circle", { cx: -4.2, cy: -6, r: 1.2, fill: theme.paper }) : "",
  ]);
}

export function drawPennies({ grid, theme }: Canvas, squares: readonly number[]): string {
  if (squares.length === 0) return "";
  return group({ class: "pennies", stroke: theme.pennyRim }, [
    stamped(grid, squares, disc(11), { fill: theme.penny, "stroke-width": 1.4 }),
    stamped(grid, squares, disc(7.5), { "stroke-width": 0.8, "stroke-opacity": 0.6 }),
  ]);
}
