import type { Grid } from "../../board/grid.js";
import { layoutOf } from "./graph-layout.js";
import type { Attributes } from "./markup.js";
import { CHARACTER_WIDTH, pathOf, text } from "./markup.js";
import type { Theme } from "./theme.js";

/** A square's side, in the picture's units. */
export const CELL = 40;

/** A board to draw on. Its top left corner is the origin. */
export interface Canvas {
  readonly grid: Grid;
  readonly theme: Theme;
}

/** The size of a board, or of the space that a graph is laid out in, in squares. */
export const extentOf = (grid: Grid): { width: number; height: number } => (grid.named ? layoutOf(grid.named) : grid);

export function centreOf({ width, height, named }: Grid, square: number): [x: number, y: number] {
  if (named) {
    const [x, y] = layoutOf(named).points[square];
    return [Math.round(CELL * x), Math.round(CELL * y)];
  }
  return [CELL * ((square % width) + 0.5), CELL * (height - Math.floor(square / width) - 0.5)];
}

/** Repeats a shape, given in relative commands, from the centre of each square. */
export function stamped(grid: Grid, squares: Iterable<number>, shape: string, attributes: Attributes): string {
  return pathOf(
    Array.from(squares, (square) => `M${centreOf(grid, square).join(" ")}${shape}`),
    attributes,
  );
}

export const VERTEX_RADIUS = 18;

/** The shape of a square, or of a graph's vertex, less a margin. */
export function tileOf({ named }: Grid, margin = 0): string {
  const side = CELL - 2 * margin;
  return named ? disc(VERTEX_RADIUS) : `m-${side / 2}-${side / 2}h${side}v${side}h${-side}z`;
}

export function disc(radius: number): string {
  const half = `a${radius} ${radius} 0 0 0`;
  return `m${-radius} 0${half} ${2 * radius} 0${half} ${-2 * radius} 0z`;
}

/** The font size at which this many characters fit on a square. */
export function sizeToFit(characters: number): number {
  return Math.min(0.4 * CELL, (0.86 * CELL) / (CHARACTER_WIDTH * characters));
}

export function written(grid: Grid, square: number, words: string, size: number, fill?: string): string {
  return text(words, ...centreOf(grid, square), size, { fill });
}
