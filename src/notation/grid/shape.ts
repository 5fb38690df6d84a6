// Boards drawn by position in the line: cells in aligned columns, or one character a square. A blank is a hole.
import type { ReadOptions } from "../options.js";
import type { Cell, Row } from "./cells.js";
import { isCell, isPacked, toCell } from "./cells.js";

/** No drawing by hand is larger, and padding the rows of a larger one could take the square of the text's length. */
const LONGEST_SIDE = 10_000;
const MOST_CELLS = 2 ** 24;

interface Word {
  readonly start: number;
  readonly end: number;
}

function wordsOf({ line, cells, labels = 0 }: Row): Word[] {
  const words = Array.from(line.text.matchAll(/[^\s|│┃║]+/g), ({ 0: { length }, index }) => ({
    start: index,
    end: index + length,
  }));
  return words.slice(labels, labels + cells.length);
}

/** Each word's column, if the edges of all are a whole number of equal steps apart. */
function columnsOf(words: readonly Word[][], side: keyof Word): number[][] | undefined {
  const edges = words.map((row) => row.map((word) => word[side]));
  let [step, left] = [Infinity, Infinity];
  for (const row of edges) {
    left = Math.min(left, row[0] ?? Infinity);
    for (let at = 1; at < row.length; at++) step = Math.min(step, row[at] - row[at - 1]);
  }
  const columns = edges.map((row) => row.map((edge) => (edge - left) / step));
  const isRoomy = words.every((row) => row.every(({ start, end }) => end - start < step));
  return step < Infinity && isRoomy && columns.every((row) => row.every(Number.isInteger)) ? columns : undefined;
}

function placed(rows: readonly Row[], cells: readonly (readonly Cell[])[], columns: readonly number[][]): Row[] {
  const width = columns.reduce((most, row) => Math.max(most, (row.at(-1) ?? -1) + 1), 0);
  return rows.map(({ line }, at) => {
    const row = Array<Cell>(width).fill("#");
    for (const [word, column] of columns[at].entries()) row[column] = cells[at][word];
    return { line, cells: row };
  });
}

function aligned(rows: readonly Row[], words: readonly Word[][], isRagged: boolean): Row[] | undefined {
  const columns = columnsOf(words, "end") ?? columnsOf(words, "start");
  if (!columns) return undefined;
  // A rectangle that is copied often loses the indent of its first line.
  const shapes = columns.map((row, at) => row.map((column) => column + (at === 0 ? columns[1][0] : 0)).join());
  if (!isRagged && shapes.every((shape) => shape === shapes[1])) return undefined;
  return placed(
    rows,
    rows.map(({ cells }) => cells),
    columns,
  );
}

function packed(rows: readonly Row[], words: readonly Word[][], options: ReadOptions): Row[] | undefined {
  const texts = rows.map(({ line }, at) => line.text.slice(words[at][0].start, words[at].at(-1)?.end));
  if (!texts.every((text) => isPacked(text, options))) return undefined;
  const starts = words.map(([{ start }]) => start);
  if (texts.every(({ length }) => length === texts[0].length) && starts.slice(1).every((at) => at === starts[1])) {
    starts.fill(0);
  }
  const left = starts.reduce((least, start) => Math.min(least, start));
  const signs = texts.map((text) => Array.from(text, (sign) => (sign === " " ? "#" : toCell(sign))));
  return placed(
    rows,
    signs,
    signs.map((row, at) => row.map((_, column) => starts[at] - left + column)),
  );
}

/** The same rows, unless they are such a drawing. */
export function shaped(rows: readonly Row[], options: ReadOptions): readonly Row[] {
  const widest = rows.reduce((most, { line }) => Math.max(most, line.text.length), 0);
  if (rows.length < 2 || Math.max(widest, rows.length) > LONGEST_SIDE || widest * rows.length > MOST_CELLS) return rows;
  if (rows.some(({ cells, labels }) => labels === undefined || cells.length === 0 || cells.includes(""))) return rows;
  const words = rows.map(wordsOf);
  if (words.some(({ length }, at) => length !== rows[at].cells.length)) return rows;
  const isRagged = rows.some(({ cells }) => cells.length !== rows[0].cells.length);
  const lengths = new Set(words.flatMap((row) => row.map(({ start, end }) => end - start)));
  const isOneWord = words.every(({ length }) => length === 1);
  const hasRun = rows.some(({ cells }) => cells.some((cell) => !isCell(cell, options) || /^\D{4}/.test(`${cell}`)));
  // Spaces between single characters separate them; they are not holes.
  const isSpaced = words.some(({ length }) => length > 2) && lengths.has(1) && Math.max(...lengths) < 4;
  // In a column with one cell a line, "16" is a move number and not two squares.
  const isOneCell = ([cell]: readonly Cell[], [{ start, end }]: readonly Word[]): boolean =>
    end - start === 1 || (Number(cell) <= rows.length && `${cell}`.length === end - start);
  if (isOneWord && rows.every(({ cells }, at) => isOneCell(cells, words[at])) && lengths.size > 1) return rows;
  const mayBePacked = isOneWord || (hasRun && !isSpaced);
  return (mayBePacked ? packed(rows, words, options) : undefined) ?? aligned(rows, words, isRagged) ?? rows;
}
