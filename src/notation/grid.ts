// Numbered grids: each square shows when it was visited, with the highest rank on top.

import { fileName, nameOf } from "../board/names.js";
import { numbering } from "../board/path.js";
import type { Square } from "../board/types.js";
import { KnightwiseError } from "../error.js";
import type { Play } from "../tours/read-tour.js";
import type { Line, Reading } from "./text.js";
import { cannotHold, unexpected, unreadable } from "./text.js";

interface Row {
  line: Line;
  cells: string[];
}

const BAR = /[|│┃║]/g;
/** A line of a box's frame. A row of single dashes is not one: those are unvisited squares. */
export const RULE = /^(?=.*(?:---|===|\+-|[─━═]))[-=+:|\s\u2500-\u257f]*$/;
export const UNVISITED = /^(?:|\.+|-+|_+|·|-1(?:\.0*)?|null|none)$/i;
export const HOLE = /^(?:#+|x+)$/i;

export function refusePairs(line: Line): never {
  unreadable(line, 'number pairs do not say which is the file, nor where they count from; write squares such as "e4"');
}

export function cellsOf(text: string): string[] {
  const fields = text
    .replace(BAR, "|")
    .replace(/["']/g, "")
    .split(/[,;|\t]/);
  const cells = fields.flatMap((field) => field.trim().split(/\s+/));
  return /^\s*[|│┃║]/.test(text) ? cells.slice(1, cells.at(-1) === "" ? -1 : undefined) : cells;
}

/** Whether a line is the letters of the files: a b c … */
export function isFileLine({ text }: Line): boolean {
  if (!/^[^a-z\d]*a(?![a-z\d])/i.test(text)) return false;
  return cellsOf(text)
    .filter(Boolean)
    .every((cell, file) => cell.toLowerCase() === fileName(file));
}

/** Rows in brackets, as JSON, Python and NumPy print them, may share a line or span several. */
function bracketedRows(lines: readonly Line[]): Row[] {
  const rows: Row[] = [];
  let depth = 0;
  let row: Row | undefined;
  for (const line of lines) {
    for (const [token] of line.text.replace(/^\s*[a-z.]*array\(|(?<=\])\)/gi, "").matchAll(/[[\]]|[^[\]\s,;|"']+/g)) {
      if (token === "[" || token === "]") {
        depth += token === "[" ? 1 : -1;
        row = undefined;
      } else {
        if (!row) {
          row = { line, cells: [] };
          rows.push(row);
        }
        row.cells.push(token);
      }
    }
  }
  if (depth !== 0) unreadable(lines[lines.length - 1], "the brackets do not match; the text may be cut short");
  return rows;
}

/** Blank rows and columns round a grid with no blank of its own are a spreadsheet's padding, not squares. */
function withoutPadding(rows: Row[]): Row[] {
  const used = new Set<number>();
  for (const { cells } of rows) for (const [file, cell] of cells.entries()) if (cell) used.add(file);
  const filled = rows
    .map(({ line, cells }) => ({ line, cells: cells.filter(Boolean) }))
    .filter(({ cells }) => cells.length > 0);
  return used.size * filled.length > 1 && filled.every(({ cells }) => cells.length === used.size) ? filled : rows;
}

/** Under a line of files, a row may begin with its rank, and end with it too. */
function withoutRanks(rows: Row[], width: number): Row[] {
  return rows.map(({ line, cells }, at) => {
    const rank = String(rows.length - at);
    const extra = cells.length - width;
    if (extra <= 0) return { line, cells };
    if (cells[0] !== rank || (extra > 1 && cells.at(-1) !== rank) || extra > 2) {
      unreadable(line, `expected the rank ${rank} and then ${width} squares; the highest rank goes on top`);
    }
    return { line, cells: cells.slice(1, width + 1) };
  });
}

/** A data frame numbers its columns from 0, and often its rows. No knight could leave 0 1 2 side by side. */
function withoutFrameLabels(rows: Row[]): Row[] {
  const countsUp = (cells: readonly string[]): boolean => cells.every((cell, at) => cell === String(at));
  const [head, ...rest] = rows;
  const columns = head?.cells.slice(head.cells[0] === "" ? 1 : 0) ?? [];
  if (columns.length < 3 || rest.length === 0 || !countsUp(columns)) return rows;
  const extra = rest[0].cells.length - columns.length;
  const fits = extra === 0 || (extra === 1 && countsUp(rest.map(({ cells }) => cells[0])));
  return fits ? rest.map(({ line, cells }) => ({ line, cells: cells.slice(extra) })) : rows;
}

/** Markdown's rule may have single dashes, which only other unvisited squares tell from a rank of them. */
function withoutMarkdownRule(lines: readonly Line[]): readonly Line[] {
  const isDash = (cell: string): boolean => /^:?-+:?$/.test(cell);
  const [head, rule, ...rest] = lines;
  if (!rule?.text.includes("|") || RULE.test(rule.text) || !cellsOf(rule.text).every(isDash)) return lines;
  if (![head, ...rest].some(({ text }) => cellsOf(text).some(isDash))) return [head, ...rest];
  return isFileLine(head) ? unreadable(rule, 'this could be a rule or an unvisited rank; write "---" or "."') : lines;
}

function rowsOf(lines: readonly Line[]): Row[] {
  const written = lines.filter(({ text }) => text.trim() !== "");
  if (/^\s*(?:[a-z.]*array\()?\[/i.test(written[0].text)) return bracketedRows(written);
  const files = written.find(isFileLine);
  const body = withoutMarkdownRule(lines).filter((line) => !RULE.test(line.text) && !isFileLine(line));
  const all = body.map((line) => ({ line, cells: cellsOf(line.text) }));
  // A line of tabs that is not as long as a row is only a blank line.
  const width = all.find(({ line }) => line.text.trim() !== "")?.cells.length;
  const rows = withoutPadding(all.filter(({ line, cells }) => line.text.trim() !== "" || cells.length === width));
  return files ? withoutRanks(rows, cellsOf(files.text).filter(Boolean).length) : withoutFrameLabels(rows);
}

export function readGrid(lines: readonly Line[]): Reading {
  const rows = rowsOf(lines);
  if (!rows.some(({ cells }) => cells.some(Boolean))) unreadable(lines[0], "there is no square here");
  const size = { width: rows[0].cells.length, height: rows.length };
  const holes: Square[] = [];
  const visits: { line: Line; number: number; square: Square }[] = [];
  for (const [at, { line, cells }] of rows.entries()) {
    if (cells.length !== size.width)
      unreadable(line, `this row has ${cells.length} squares, but the first has ${size.width}`);
    for (const [file, cell] of cells.entries()) {
      const square = nameOf(size, (size.height - 1 - at) * size.width + file);
      if (/^\d+(?:\.0*)?$/.test(cell)) visits.push({ line, number: Number(cell), square });
      else if (HOLE.test(cell)) holes.push(square);
      else if (!UNVISITED.test(cell))
        unexpected(line, cell, 'a move number, "." for an unvisited square or "#" for a hole');
    }
  }

  // One 0 is the start. Several are the unvisited squares of a grid that counts from 1.
  const from = visits.filter(({ number }) => number === 0).length === 1 ? 0 : 1;
  const order = visits.filter(({ number }) => number >= from).sort((a, b) => a.number - b.number);
  for (const [at, { line, number, square }] of order.entries()) {
    if (number === from + at) continue;
    if (size.width === 2 && visits.length === 2 * size.height) refusePairs(lines[0]);
    if (number < from + at) unreadable(line, `move ${number} is on both ${order[at - 1].square} and ${square}`);
    throw new KnightwiseError("bad-notation", `no square has the number ${from + at}, though ${square} has ${number}`);
  }
  return { ...size, holes, moves: order.map(({ square }) => square) };
}

export function* writeGrid({ grid, pennies, path }: Play): Generator<string> {
  if (pennies.length > 0) cannotHold("grid", "pennies, whose order is unknown", '"fen"');
  const numberAt = numbering(grid, path);
  const room = String(path.length).length;
  for (let rank = grid.height - 1; rank >= 0; rank--) {
    const cells: string[] = [];
    for (let square = rank * grid.width; cells.length < grid.width; square++) {
      cells.push((numberAt(square) ?? (grid.holes.has(square) ? "#" : ".")).padStart(room));
    }
    yield cells.join(" ") + (rank > 0 ? "\n" : "");
  }
}
