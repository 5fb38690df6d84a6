// The labels round a grid. Numbers that count up side by side cannot be a knight's moves, so they are labels. A king
// or a wazir can make such moves, so for those pieces they are labels only if the other cells repeat a number.
import { toLeaper } from "../../board/leaper.js";
import { fileName } from "../../board/names.js";
import type { Context } from "../options.js";
import { unreadable } from "../text.js";
import type { Cell, Row } from "./cells.js";

/** Fewer numbers than this could be moves and fillers. */
const FEWEST_NUMBERED = 3;

const isFilled = (cell: Cell): boolean => cell !== "";
const countsFrom = (first: number, cells: readonly Cell[]): boolean => cells.every((cell, at) => cell === first + at);
const isNumbered = (cells: readonly Cell[]): boolean => countsFrom(0, cells) || countsFrom(1, cells);
const isLettered = (cells: readonly Cell[]): boolean => cells.every((cell, at) => cell === fileName(at));

/** The count of a row's cells, if they are the letters of the files: a b c … */
export function fileLabels(cells: readonly Cell[]): number {
  const labels = cells.slice(0, 3).includes("a") || cells[0] === "" ? cells.filter(isFilled) : [];
  return isLettered(labels) ? labels.length : 0;
}

/** Whether these are a data frame's names for its columns, such as V1 V2 V3. */
export function areColumnNames(cells: readonly Cell[]): boolean {
  const names = cells.filter(isFilled).map((cell) => /^([a-z_.]+)(\d+)$/.exec(String(cell)));
  const numbers = names.map((name) => (name && name[1] === names[0]?.[1] ? Number(name[2]) : -1));
  return names.length >= FEWEST_NUMBERED && isNumbered(numbers);
}

/** The least move number after 0 in some rows, leaving out one column. */
export function leastNumber(rows: readonly Row[], except?: (cells: readonly Cell[]) => number): number {
  let least = Infinity;
  for (const { cells } of rows) {
    const skipped = except?.(cells);
    for (let at = 0; at < cells.length; at++) {
      const cell = cells[at];
      if (typeof cell === "number" && cell > 0 && cell < least && at !== skipped) least = cell;
    }
  }
  return least;
}

/** Whether these are moves, since the other numbers go on from them. For a knight the grid is then an illegal tour. */
function areMoves(labels: readonly Cell[], least: number, stepsAside: boolean): boolean {
  const highest = Math.max(labels[0] as number, labels.at(-1) as number);
  return stepsAside ? least > highest : least === highest + 1;
}

function columnLabels(row: Row, rows: readonly Row[], stepsAside: boolean): number {
  const lettered = fileLabels(row.cells);
  const cells = row.cells.filter(isFilled);
  if (lettered > 0 || rows.length < 2) return lettered;
  if (areColumnNames(cells)) return cells.length;
  if (cells.length < FEWEST_NUMBERED || !isNumbered(cells)) return 0;
  const others = rows.filter((other) => other !== row);
  const isLikeOthers = row.cells[0] !== "" && row.cells.length === others[0].cells.length;
  return areMoves(cells, leastNumber(others), stepsAside && isLikeOthers) ? 0 : cells.length;
}

/** "3:" and "a)" label a row as "3" and "a" do. */
function labelOf(cell: Cell): Cell {
  const [, number, letters] = /^(?:(\d+)|([a-z]+))[:.)]$/.exec(String(cell)) ?? [];
  return number ? Number(number) : (letters ?? cell);
}

/** The labels at one end of the rows, if that is what they are. */
function rowLabels(rows: readonly Row[], end: 0 | -1, hasSpareCell: boolean, stepsAside: boolean): Cell[] | undefined {
  const labels = rows.map(({ cells }) => labelOf(cells.at(end) ?? ""));
  const orders = [labels, labels.toReversed()];
  if (orders.some(isLettered)) return labels;
  if (!orders.some(isNumbered) || (rows.length < FEWEST_NUMBERED && !hasSpareCell)) return undefined;
  const least = leastNumber(rows, (cells) => (end === 0 ? 0 : cells.length - 1));
  return hasSpareCell || !areMoves(labels, least, stepsAside) ? labels : undefined;
}

/** `width` is what the labels of the columns give, or 0. */
export function withoutLabels(all: readonly Row[], { movement }: Context): { rows: readonly Row[]; width: number } {
  const stepsAside = toLeaper(movement.leaper).leaps.some(([files, ranks]) => files + ranks === 1);
  let [rows, width] = [all, 0];
  let hasFiles = false;
  for (const end of [0, -1]) {
    const row = rows.at(end);
    const count = row ? columnLabels(row, rows, stepsAside) : 0;
    if (!row || count === 0) continue;
    hasFiles ||= fileLabels(row.cells) > 0;
    [rows, width] = [rows.filter((other) => other !== row), count];
  }
  const isAllOfWidth = (extra: number): boolean => rows.every(({ cells }) => cells.length === width + extra);
  for (const end of [0, -1] as const) {
    if (rows.length === 0 || isAllOfWidth(0)) break;
    const hasSpareCell = width > 0 && rows.some(({ cells }) => cells.length > width);
    const labels = rowLabels(rows, end, hasSpareCell, stepsAside);
    // Under the files' letters the labels name squares, and to turn the board over would rename them.
    if (hasFiles && end === 0 && hasSpareCell && (!labels || (labels[0] === 1 && rows.length > 1))) {
      const wrong = rows.findIndex(({ cells }, at) => labelOf(cells[0]) !== rows.length - at);
      const expected = `the rank ${rows.length - wrong} and then ${width} squares`;
      if (wrong >= 0) unreadable(rows[wrong].line, `expected ${expected}; the highest rank goes on top`);
    }
    // The bar that closes a labelled row leaves an empty cell.
    const isClosedByBar = end === -1 && width > 0 && isAllOfWidth(1) && rows.every(({ cells }) => cells.at(-1) === "");
    if (!labels && !isClosedByBar) continue;
    rows = rows.map(({ line, cells, labels }) =>
      end === 0
        ? { line, cells: cells.slice(1), labels: labels === undefined ? undefined : 1 }
        : { line, cells: cells.slice(0, -1), labels },
    );
  }
  return { rows, width };
}
