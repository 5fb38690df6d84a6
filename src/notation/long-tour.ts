// A tour too long for the other readers, which make a string of every square. This one goes straight to indices, and
// takes only the plain forms: a move list, a numbered grid, the two together, or JSON.
import type { Grid } from "../board/grid.js";
import { squareCount, toGrid } from "../board/grid.js";
import type { Size } from "../board/names.js";
import { nameOf } from "../board/names.js";
import { closesLoop } from "../board/path.js";
import type { Board } from "../board/types.js";
import { KnightwiseError } from "../error.js";
import { cellsOf, HOLE, isFileLine, RULE, UNVISITED } from "./grid.js";
import { readJson } from "./json.js";
import type { Line } from "./text.js";
import { linesOf, unexpected, unreadable } from "./text.js";
import { checkTitle, isTitle } from "./title.js";

/** A little under the longest string that V8 makes. */
export const MAX_TOUR_LENGTH = 500_000_000;

const LONGEST_TITLE = 1000;
const NEWLINE = 10;
const isDigit = (code: number): boolean => code >= 48 && code <= 57;
const isLetter = (code: number): boolean => (code | 32) >= 97 && (code | 32) <= 122;
const GAPS = new Set(Array.from(" \t\r\n\u00a0,;|\"'[]->→", (gap) => gap.charCodeAt(0)));

function lineAt(text: string, offset: number): Line {
  let number = 1;
  for (let at = 0; at < offset; at++) if (text.charCodeAt(at) === NEWLINE) number++;
  return { number, text: "" };
}

/** Squares, and move numbers with their dots. It stops one move past a full tour and its return, at a sure fault. */
function readMoves(text: string, from: number, to: number, { width, height }: Size): Uint32Array {
  const path = new Uint32Array(width * height + 2);
  let count = 0;
  for (let at = from; at < to && count < path.length; ) {
    const start = at;
    let [file, rank] = [0, 0];
    for (; isLetter(text.charCodeAt(at)); at++) file = 26 * file + (text.charCodeAt(at) & 31);
    for (; isDigit(text.charCodeAt(at)); at++) rank = 10 * rank + text.charCodeAt(at) - 48;
    // "Nc7" could be a knight on c7, or the square nc7.
    const isLettered = text.charCodeAt(start) < 97 && text.charCodeAt(start + 1) >= 97;
    if (file > 0 && !isLettered && file <= width && rank > 0 && rank <= height)
      path[count++] = (rank - 1) * width + file - 1;
    else if (at === start ? GAPS.has(text.charCodeAt(at)) : file === 0 && text[at] === ".") at++;
    else {
      const piece = text.slice(start, start + 40).split(/[\s,;|]/, 1)[0];
      const hint = rank > 0 && (file > width || rank > height) ? "; if the board is larger, give its size" : "";
      unexpected(lineAt(text, start), piece, `a plain square of the ${width}x${height} board${hint}`);
    }
  }
  return path.subarray(0, count);
}

function readNumbers(lines: readonly Line[]): Board & { path: Uint32Array } {
  const isLabelled = lines.some(isFileLine);
  const rows = lines.filter((line) => /[^\s,;]/.test(line.text) && !RULE.test(line.text) && !isFileLine(line));
  const cellsIn = ({ text }: Line): string[] => cellsOf(text).slice(Number(isLabelled));
  const size = toGrid({ width: cellsIn(rows[0]).length, height: rows.length });
  const holes: string[] = [];
  // By move number, from 0; each square is held as one more than its index, so that 0 is none.
  const visits = new Uint32Array(size.width * size.height + 1);
  let count = 0;
  for (const [at, line] of rows.entries()) {
    const rank = size.height - at;
    const cells = cellsIn(line);
    if (isLabelled && Number.parseInt(line.text.replace(/^\D*/, ""), 10) !== rank) {
      unreadable(line, `expected the rank ${rank}; the highest rank goes on top`);
    }
    if (cells.length !== size.width) unreadable(line, `this row has ${cells.length} squares, not ${size.width}`);
    for (const [file, cell] of cells.entries()) {
      const square = (rank - 1) * size.width + file;
      if (isDigit(cell.charCodeAt(0)) && visits[Number(cell)] === 0) {
        visits[Number(cell)] = square + 1;
        count++;
      } else if (HOLE.test(cell)) holes.push(nameOf(size, square));
      else if (!UNVISITED.test(cell)) unexpected(line, cell, "a move number that the board has room for, given once");
    }
  }
  const first = visits[0] === 0 ? 1 : 0;
  const path = visits.subarray(first, first + count);
  if (path.includes(0))
    throw new KnightwiseError("bad-notation", `no square has the number ${first + path.indexOf(0)}`);
  return { ...size, holes, path: path.map((visit) => visit - 1) };
}

/** A size in `board` is for a text that gives none, and must agree with one that does. Holes add up. */
function gridOf(board: Board, written: Board): Grid {
  const { width, height } = toGrid(written.width === undefined ? board : written);
  if (board.width !== undefined && (board.width !== width || board.height !== height)) {
    const message = `the text shows a ${width}x${height} board, but ${board.width}x${board.height} was given`;
    throw new KnightwiseError("bad-board", message);
  }
  return toGrid({ width, height, holes: [...(written.holes ?? []), ...(board.holes ?? [])] });
}

function readJsonTour(text: string, board: Board): { grid: Grid; path: Uint32Array } {
  const key = /"(?:squares|moves)"\s*:\s*\[/.exec(text);
  const from = key ? key.index + key[0].length : 0;
  const to = text.indexOf("]", from);
  if (!key || to < 0) unreadable(lineAt(text, from), 'the JSON has no whole list of "moves" or "squares"');
  const grid = gridOf(board, readJson(linesOf(text.slice(0, from) + text.slice(to))));
  return { grid, path: readMoves(text, from, to, grid) };
}

function readPlainTour(text: string, board: Board): { grid: Grid; path: Uint32Array } {
  const [head = "", top = ""] = /^\s*([^\r\n]*)[\r\n]/.exec(text.slice(0, LONGEST_TITLE)) ?? [];
  const title = { ...lineAt(text, head.length - 1), text: top };
  const from = isTitle(title) && !isFileLine(title) ? head.length : 0;
  const square = text.slice(from).search(/[a-z]\d/i);
  const listAt = square < 0 ? text.length : Math.max(from, text.lastIndexOf("\n", from + square) + 1);
  const rows = linesOf(text.slice(0, listAt)).filter(({ number }) => from === 0 || number > title.number);
  const numbered = rows.some((line) => /\d/.test(line.text)) ? readNumbers(rows) : undefined;
  const grid = gridOf(board, numbered ?? {});
  const path = numbered && square < 0 ? numbered.path : readMoves(text, numbered ? listAt : from, text.length, grid);
  if (numbered && (path.length !== numbered.path.length || path.some((move, at) => move !== numbered.path[at]))) {
    unreadable(lineAt(text, listAt), "these moves differ from the numbered board above them");
  }
  if (from > 0 && !numbered && path.length < squareCount(grid)) checkTitle(title, [nameOf(grid, path[0])], grid);
  return { grid, path };
}

/** Reads without checking the moves. */
export function readLongTour(text: string, board: Board): { grid: Grid; path: Uint32Array } {
  if (/^\s*(?:\[\w+ "|[\d*pN]+\/)/.test(text)) {
    throw new KnightwiseError("too-large", "past 16 MB, a tour is read only as a move list, a numbered grid or JSON");
  }
  const { grid, path } = (/^\s*\{/.test(text) ? readJsonTour : readPlainTour)(text, board);
  const loop = path.subarray(0, -1);
  const returns = loop.length === squareCount(grid) && path[0] === path.at(-1) && closesLoop(grid, loop);
  return { grid, path: returns ? loop : path };
}
