// Numbered grids: each square shows when it was visited, with the highest rank on top.
import { toGrid } from "../../board/grid.js";
import type { Size } from "../../board/names.js";
import { nameOf, namesOf } from "../../board/names.js";
import type { Square } from "../../board/types.js";
import { KnightwiseError } from "../../error.js";
import type { Coordinates } from "../coordinates.js";
import { newCoordinates } from "../coordinates.js";
import type { Context } from "../options.js";
import type { Pair } from "../pairs.js";
import { readPairs } from "../pairs.js";
import type { Line, Reading } from "../text.js";
import { unexpected, unreadable } from "../text.js";
import type { Cell, Row } from "./cells.js";
import { END, HOLE, holeCell, isCell, MISSING, START } from "./cells.js";
import { holeFillers, signOf } from "./fillers.js";
import { folded } from "./flat.js";
import { withoutLabels } from "./labels.js";
import { withWholeNumbers } from "./last-digits.js";
import { withoutPadding } from "./rows.js";
import { shaped } from "./shape.js";

export const A_CELL = 'a move number, "." for an unvisited square or "#" for a hole';

function forEachCell(rows: readonly Row[], visit: (cell: Cell, square: number, line: Line) => void): void {
  for (const [at, { line, cells }] of rows.entries()) {
    const first = (rows.length - 1 - at) * cells.length;
    for (let file = 0; file < cells.length; file++) visit(cells[file], first + file, line);
  }
}

/** The numbers that fill squares. One 0 is the first move, and several 1s with no higher number are a mask. */
function fillingNumbers(rows: readonly Row[], hole: Cell | undefined): { zero?: 0; one?: 1 } {
  const counts = [0, 0, 0];
  let hasStart = false;
  forEachCell(rows, (cell) => {
    if (cell === hole) return;
    if (typeof cell === "number") counts[Math.min(cell, 2)]++;
    else hasStart ||= START.test(cell);
  });
  const isMask = counts[1] > 2 && counts[2] === 0;
  return isMask ? { zero: 0, one: 1 } : counts[0] > 1 || hasStart ? { zero: 0 } : {};
}

/** `visits` has one more than the index of each step's square, or 0. */
function pathOf(visits: Uint32Array, { width }: Size): Coordinates {
  const path = newCoordinates(visits.length);
  for (let at = 0; at < visits.length; at++) {
    path.files[at] = ((visits[at] - 1) % width) + 1;
    path.ranks[at] = Math.floor((visits[at] - 1) / width) + 1;
  }
  return path;
}

function cluesOf(visits: Uint32Array, size: Size): Record<Square, number> {
  const clues: Record<Square, number> = {};
  for (let at = 0; at < visits.length; at++) if (visits[at] > 0) clues[nameOf(size, visits[at] - 1)] = at + 1;
  return clues;
}

/** The first number is the start. The last is the end, unless that is marked. */
function waypointsAmong(numbered: readonly Square[], marked: Square | undefined): Reading {
  const through = marked ? [...numbered, marked] : numbered;
  const end = through.length > 1 ? through.at(-1) : marked;
  return { start: numbered[0], end, through: through.length > 2 ? through : undefined };
}

function readCells(rows: readonly Row[], size: Size, context: Context): Reading {
  const hole = holeCell(context);
  const { zero, one } = fillingNumbers(rows, hole);
  const area = size.width * size.height;
  // By move number. Each square is held as one more than its index, so that 0 is none.
  const visits = new Uint32Array(area + 2);
  const isThrough = context.numbers === "through";
  let [count, start] = [0, 0];
  const ends: number[] = [];
  let highest = { number: -1, square: 0 };
  const signs = new Map<Cell, number[]>();
  forEachCell(rows, (cell, square, line) => {
    const isStart = typeof cell === "string" && cell !== hole && START.test(cell);
    if (isStart || (typeof cell === "number" && cell !== zero && cell !== one && cell !== hole)) {
      const earlier = isStart ? start : visits[cell as number];
      if (earlier > 0) {
        const what = isStart ? "the start" : `move ${cell}`;
        unreadable(line, `${what} is on both ${nameOf(size, earlier - 1)} and ${nameOf(size, square)}`);
      }
      count++;
      if (isStart) start = square + 1;
      else visits[cell as number] = square + 1;
      if (!isStart && (cell as number) > highest.number) highest = { number: cell as number, square };
    } else if (typeof cell === "string" && cell !== hole && END.test(cell)) {
      if (ends.push(square) > 1) unreadable(line, `the end is on both ${namesOf(size, ends).join(" and ")}`);
    } else if (signs.has(cell)) signs.get(cell)?.push(square);
    else if (isCell(cell, context)) signs.set(cell, [square]);
    else unexpected(line, String(cell), A_CELL);
  });

  // A start that is marked comes before the first number, which is 1 or 2.
  if (start > 0) visits[visits[1] > 0 ? 0 : 1] = start;
  const first = visits[0] > 0 ? 0 : 1;
  const gap = visits.subarray(first, first + count).indexOf(0);
  // Gaps in the numbers make them clues, so long as there are squares for the missing ones.
  const filled = new Map([...signs].filter(([sign]) => !HOLE.test(String(sign))));
  const squaresInPlay = [...filled.values()].reduce((sum, { length }) => sum + length, count + ends.length);
  if (gap >= 0 && highest.number - first >= (isThrough ? area : squaresInPlay)) {
    const later = `${nameOf(size, highest.square)} has ${highest.number}`;
    const room = squaresInPlay > count && !isThrough ? `; and clues go up to ${squaresInPlay - 1 + first} at most` : "";
    throw new KnightwiseError("bad-notation", `no square has the number ${first + gap}, though ${later}${room}`);
  }
  const steps = { count, highest: gap < 0 ? count : highest.number - first + 1 };
  const holeSigns = holeFillers(filled, isThrough ? { count, highest: 0 } : steps, context);
  const holes: Square[] = [];
  for (const [sign, squares] of signs) {
    if (!filled.has(sign) || holeSigns.includes(sign)) for (const square of squares) holes.push(nameOf(size, square));
  }
  const filler = [...filled.keys()].find((sign) => !holeSigns.includes(sign));
  const [end] = namesOf(size, ends);
  // A grid with a number on every square is a tour, whatever the numbers are called.
  if (isThrough && (filler !== undefined || gap >= 0)) {
    const numbered = Array.from(visits.filter(Boolean), (square) => square - 1);
    return { ...size, holes, ...waypointsAmong(namesOf(size, numbered), end), hasWaypoints: true };
  }
  // With no square left to visit, the mark of the end stands for the last number.
  if (end && gap < 0 && filler === undefined) visits[first + count++] = ends[0] + 1;
  const numbers =
    gap < 0
      ? { path: pathOf(visits.subarray(first, first + count), size) }
      : { clues: cluesOf(visits.subarray(first), size) };
  const startsAtZero = first === 0 && start === 0;
  return { ...size, holes, ...numbers, end, startsAtZero, filler: filler === undefined ? undefined : signOf(filler) };
}

/** Two columns of numbers are pairs if each row is a knight's move from the last, or if they are no numbering. */
function asPairs(rows: readonly Row[], context: Context): Pair[] | undefined {
  if (!rows.every(({ cells }) => cells.length === 2 && cells.every((cell) => typeof cell === "number")))
    return undefined;
  const pairs = rows.map(({ cells }) => cells as Pair);
  const isLeap = ([a, b]: Pair, at: number): boolean => Math.abs((a - pairs[at][0]) * (b - pairs[at][1])) === 2;
  const numbers = pairs
    .flat()
    .filter((number) => number > 0)
    .sort((a, b) => a - b);
  const isNumbering = numbers.every((number, at) => number === at + 1);
  return context.pairs || !isNumbering || (pairs.length > 1 && pairs.slice(1).every(isLeap)) ? pairs : undefined;
}

/** `top` is the first line of the rows, of which there may be none. */
export function readGrid(top: Line, all: readonly Row[], context: Context): Reading {
  const pairs = all.length > 0 && context.numbers !== "through" && asPairs(withoutPadding(all), context);
  if (pairs) return { path: readPairs(top, pairs, context) };
  const labelled = withoutLabels(withoutPadding(all), context);
  const bare = withoutPadding(labelled.rows);
  const isFull = bare.every(({ cells }) => cells.length === labelled.width);
  const drawn = isFull ? bare : shaped(bare, context);
  const rows = labelled.width > 0 ? drawn : folded(drawn, context);
  const isLone = rows.length === 1 && rows[0].cells.length === 1 && MISSING.test(String(rows[0].cells[0]));
  if (isLone || !rows.some(({ cells }) => cells.some((cell) => cell !== "")))
    unreadable(top, "there is no square here");
  const { width, height } = toGrid({ width: rows[0].cells.length, height: rows.length });
  for (const { line, cells } of rows) {
    if (cells.length !== width) unreadable(line, `this row has ${cells.length} squares, but the first has ${width}`);
  }
  if (labelled.width > 0 && labelled.width !== width) {
    unreadable(rows[0].line, `this row has ${width} squares, but ${labelled.width} columns are labelled`);
  }
  return readCells(withWholeNumbers(rows, { width, height }, context), { width, height }, context);
}
