import type { Grid } from "../board/grid.js";
import { fileName, locate } from "../board/names.js";
import { digitsOf, stepLabels } from "../board/steps.js";
import type { Square } from "../board/types.js";
import type { Clue } from "../rules/clues/clues.js";
import { printable } from "../words.js";

export type CellMark = readonly [square: Square, text: string];

/**
 * Row by row, with ranks and files; a graph has a row for each vertex. A hole is "#", and a square with no text ".".
 * `widest` is the longest text.
 */
function* rowsOf(grid: Grid, widest: number, textAt: (square: number) => string | undefined): Generator<string> {
  const { width, height, holes, named } = grid;
  const shown = (square: number): string => textAt(square) ?? (holes.has(square) ? "#" : ".");
  if (named) return yield named.names.map((name, at) => `${shown(at).padStart(widest)}  ${printable(name)}`).join("\n");
  const files = Array.from({ length: width }, (_, file) => fileName(file));
  const room = Math.max(widest, files[width - 1].length);
  const row = (label: string, cellAt: (file: number) => string): string =>
    `${label.padStart(String(height).length)}  ${files.map((_, file) => cellAt(file).padStart(room)).join(" ")}`;
  for (let rank = height; rank >= 1; rank--) {
    const first = (rank - 1) * width;
    yield `${row(String(rank), (file) => shown(first + file))}\n`;
  }
  yield row("", (file) => files[file]);
}

/** A board that shows each square's last mark. */
export function drawBoard(grid: Grid, marks: Iterable<CellMark>): string {
  const texts = new Array<string | undefined>(grid.width * grid.height);
  for (const [square, text] of marks) texts[locate(grid, square, "a mark")] = text;
  const widest = texts.reduce((most, text) => Math.max(most, text?.length ?? 0), 1);
  return [...rowsOf(grid, widest, (square) => texts[square])].join("");
}

/** A board that shows when each square of a path is visited, and any clues, in pieces. */
export function drawNumbered(grid: Grid, path: ArrayLike<number>, clues?: readonly Clue[]): Iterable<string> {
  return rowsOf(grid, digitsOf(path, clues), stepLabels(grid, path, clues));
}
