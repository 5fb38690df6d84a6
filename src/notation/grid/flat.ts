// A board that is written as one list of cells, from the top left, row after row.

import { toGrid } from "../../board/grid.js";
import { isMove, neighbours } from "../../board/moves.js";
import type { Size } from "../../board/names.js";
import { sortedClues } from "../../rules/clues/clues.js";
import type { Context } from "../options.js";
import { movesShown } from "../other-piece.js";
import { unreadable } from "../text.js";
import type { Cell, Row } from "./cells.js";

/** A shorter list is a board of one rank or one file, unless a size is given. */
export const SHORTEST_FLAT = 9;

/** The board that so many cells fill: the one that was given, or else a square. */
function sizeFilled(count: number, { size, isSized }: Context): Size | undefined {
  const side = Math.sqrt(count);
  if (isSized) return count === size.width * size.height ? size : undefined;
  return Number.isInteger(side) && count >= SHORTEST_FLAT ? { width: side, height: side } : undefined;
}

/** Whether one of several lines is a board by itself. Without a size to go by, it must begin its own numbering. */
export function isFlatBoard(cells: readonly Cell[], context: Context): boolean {
  const isWhole = sizeFilled(cells.length, context) !== undefined && cells.length >= SHORTEST_FLAT;
  return isWhole && (context.isSized || (cells.includes(1) && cells.includes(2)));
}

/** The cells of one row or one column; or of one pair of brackets, if its lines were only wrapped to fit the page. */
function listIn(rows: readonly Row[], context: Context): readonly Cell[] | undefined {
  if (rows.length === 1) return rows[0].cells;
  if (rows.every(({ cells }) => cells.length === 1)) return rows.map(({ cells }) => cells[0]);
  const isWrapped =
    rows.every(({ line }, at) => /^[^[({;]*$/.test(line.text.replace(at === 0 ? /[[({]/ : "", ""))) &&
    /[[({]/.test(rows[0].line.text) &&
    rows[rows.length - 1].cells.length < rows[0].cells.length;
  const cells = isWrapped ? rows.flatMap(({ cells }) => cells) : undefined;
  return cells && sizeFilled(cells.length, context) && cells;
}

/** Whether the piece can move along a board of one rank, and makes every move that the numbers show there. */
function fitsStrip(cells: readonly Cell[], { movement }: Context): boolean {
  const strip = toGrid({ width: cells.length, height: 1, ...movement });
  if (neighbours(strip, 0).length === 0) return false;
  const clues = cells.flatMap((cell, square) => (typeof cell === "number" && cell > 0 ? { square, place: cell } : []));
  return movesShown(sortedClues(clues)).every(([from, to]) => isMove(strip, from, to));
}

/** The same rows, unless they are such a list. */
export function folded(rows: readonly Row[], context: Context): readonly Row[] {
  const cells = rows.length > 0 ? listIn(rows, context) : undefined;
  if (!cells) return rows;
  const { line } = rows[0];
  const size = sizeFilled(cells.length, context);
  if (!context.isSized && cells.length >= SHORTEST_FLAT) {
    // Links name squares, and a graph is given as links along one rank.
    if (context.hasLinks) return rows;
    const isStrip = fitsStrip(cells, context);
    if (isStrip && (!size || (cells.every((cell) => typeof cell === "number") && new Set(cells).size === cells.length)))
      return rows;
    if (isStrip || !size) {
      unreadable(line, `a list of ${cells.length} squares does not show the board's size; give it with --board`);
    }
  }
  if (!size) return rows;
  const { width, height } = size;
  return Array.from({ length: height }, (_, at) => ({ line, cells: cells.slice(at * width, (at + 1) * width) }));
}
