// A block of grids: its size line, and where one board ends and the next begins.

import type { KindedLine } from "../classify.js";
import { isComment, isDivider } from "../classify.js";
import type { Context } from "../options.js";
import { refuseIfRow, refuseWord } from "../surroundings.js";
import type { Found } from "../text.js";
import type { Row } from "./cells.js";
import { cellsOf } from "./cells.js";
import { isFlatBoard } from "./flat.js";
import { fileLabels, leastNumber, withoutLabels } from "./labels.js";
import { A_CELL, readGrid } from "./read.js";
import { rowsOf, withoutPadding } from "./rows.js";
import { shaped } from "./shape.js";

/** A part of a board that a stray blank line cuts off is often lower than this. */
const LOWEST_BOARD = 3;

const hasFiles = ({ text }: KindedLine): boolean => fileLabels(cellsOf(text.slice(0, 20).replace(/\w+$/, ""))) > 1;

/** Cuts the lines at each gap that is wider than the narrowest, which double spacing leaves between all rows. */
function partsOf(lines: readonly KindedLine[]): KindedLine[][] {
  const gaps = new Map<KindedLine, number>();
  let [gap, narrowest] = [0, Infinity];
  // An empty row of a spreadsheet is a gap, unless empty cells are squares.
  const hasEmptyRow = lines.some(({ kind }) => kind === "empty");
  const hasEmptyCell =
    hasEmptyRow && lines.some(({ kind, text }) => kind === "row" && /\w.*[,;\t]{2,}\w/.test(text.slice(0, 1000)));
  // The letters of the files end a board, unless they head the first.
  const endsWithFiles = !hasFiles(lines.find(({ kind }) => kind === "row") as KindedLine);
  let [hasRow, isAfterFiles] = [false, false];
  for (const [at, line] of lines.entries()) {
    if (at > 0) gap += Math.max(0, line.number - lines[at - 1].number - 1);
    if (line.kind === "prose" || (line.kind === "empty" && !hasEmptyCell)) gap++;
    if (line.kind !== "row") continue;
    if (hasRow && (isAfterFiles || /^\s*[[({]{2}/.test(line.text))) gap = Infinity;
    if (hasRow) narrowest = Math.min(narrowest, gap);
    if (hasRow && gap > 0) gaps.set(line, gap);
    [gap, hasRow, isAfterFiles] = [0, true, endsWithFiles && hasFiles(line)];
  }
  const parts: KindedLine[][] = [[]];
  for (const line of lines) {
    const before = gaps.get(line) ?? 0;
    if (before > narrowest || before === Infinity) parts.push([]);
    if (line.kind !== "prose") parts[parts.length - 1].push(line);
  }
  return parts;
}

const bareRows = (lines: readonly KindedLine[], context: Context): readonly Row[] =>
  withoutLabels(
    lines.map((line) => ({ line, cells: cellsOf(line.text.replace(/[[\](){}]/g, " ")) })),
    context,
  ).rows;

/**
 * Cuts the lines at their thickest rules, if each part then has its own first move. Otherwise the rules are a box's, or
 * ranks of one sign.
 */
function betweenRules(lines: readonly KindedLine[], context: Context): (readonly KindedLine[])[] {
  const numbered = lines.filter(({ kind, text }) => kind === "row" && /\d/.test(text));
  const isInUse = (sign: string): boolean => numbered.some(({ text }) => text.includes(sign));
  const isRule = (line: KindedLine): boolean =>
    line.kind === "rule" || (isDivider(line) && !isInUse(line.text.trim()[0]));
  const runs: { rules: KindedLine[]; rows: KindedLine[] }[] = [];
  for (const [at, line] of lines.entries()) {
    const isRuled = isRule(line);
    if (at === 0 || (isRuled && runs[runs.length - 1].rows.length > 0)) runs.push({ rules: [], rows: [] });
    runs[runs.length - 1][isRuled ? "rules" : "rows"].push(line);
  }
  const bands = runs.filter(({ rows }) => rows.length > 0);
  const thickest = bands.slice(1).reduce((most, { rules }) => Math.max(most, rules.length), 0);
  const parts: KindedLine[][] = [];
  for (const [at, { rules, rows }] of bands.entries()) {
    if (at === 0 || rules.length === thickest) parts.push([]);
    else parts[parts.length - 1].push({ ...rules[0], kind: "rule" });
    for (const row of rows) parts[parts.length - 1].push(row);
  }
  // A single line may be the numbers of the columns.
  const isBoard = (part: readonly KindedLine[]): boolean =>
    part.length > 1 && bareRows(part, context).flatMap(({ cells }) => cells.filter((cell) => cell === 1)).length === 1;
  return parts.length > 1 && parts.every(isBoard) ? parts : [lines];
}

/** The parts are boards of their own if none goes on with another's numbers. */
function boardsOf(lines: readonly KindedLine[], context: Context): KindedLine[][] {
  const parts = partsOf(lines);
  if (parts.length === 1) return parts;
  const sample = parts.slice(0, 10).map((part) => part.filter(({ kind }) => kind === "row"));
  const heights = sample.map(({ length }) => length);
  const areBoards =
    heights.filter((height) => height >= LOWEST_BOARD).length > 1 ||
    heights.every((height) => height === 2) ||
    sample.every(([{ text }]) => /^\s*[[({]{2}/.test(text));
  function beginsAnew(part: readonly KindedLine[]): boolean {
    const rows = bareRows(part, context);
    const least = leastNumber(rows);
    return least === 1 || least === Infinity || rows.every(({ cells }) => cells.length === 1);
  }
  const areLabelled = parts.every((part) => hasFiles(part.findLast(({ kind }) => kind === "row") as KindedLine));
  return areLabelled || (areBoards && sample.every(beginsAnew)) ? parts : [parts.flat()];
}

/** Cuts the lines apart if each is a whole board, written as a flat list. */
function oneALine(lines: readonly KindedLine[], context: Context): (readonly KindedLine[])[] {
  const rows = lines.filter((line) => line.kind === "row" && !isDivider(line));
  const isBoard = (line: KindedLine): boolean => isFlatBoard(cellsOf(line.text.replace(/[[\](){}]/g, " ")), context);
  return rows.length > 1 && rows.every(isBoard) ? rows.map((line) => [line]) : [lines];
}

/** A size above the grid, or a count above or below it that is too large for a move's number, is no row. */
function withoutFigures(rows: readonly Row[], context: Context): readonly Row[] {
  for (const end of [0, -1]) {
    const figures = rows.at(end)?.cells.filter((cell) => cell !== "") ?? [];
    if (rows.length < 3 || figures.length === 0 || figures.length > 2) continue;
    if (figures.some((cell) => typeof cell !== "number")) continue;
    const rest = end === 0 ? rows.slice(1) : rows.slice(0, -1);
    const board = shaped(withoutLabels(withoutPadding(rest), context).rows, context);
    const [width, height] = [board[0]?.cells.length ?? 0, board.length];
    const [first, second = first] = figures as number[];
    const isSize = end === 0 && [`${width} ${height}`, `${height} ${width}`].includes(`${first} ${second}`);
    const isCount =
      figures.length === 1 && first > width * (height + 1) && !/^\s*0/.test((rows.at(end) as Row).line.text);
    const isPackedRow = rest.every(({ cells }) => cells.length === 1) && String(first).length === width;
    if (width <= 2 || !(isSize || (isCount && !isPackedRow))) continue;
    context.skip((rows.at(end) as Row).line);
    rows = rest;
  }
  return rows;
}

export function* readGridBlock(block: readonly KindedLine[], context: Context): Generator<Found> {
  // Empty rows of a spreadsheet belong to the grid as far as the nearest prose.
  const [top, bottom] = [
    block.findIndex(({ kind }) => kind === "row"),
    block.findLastIndex(({ kind }) => kind === "row"),
  ];
  const above = block.findLastIndex(({ kind }, at) => kind === "prose" && at < top);
  const below = block.findIndex(({ kind }, at) => kind === "prose" && at > bottom);
  const boards = boardsOf(block.slice(above + 1, below < 0 ? undefined : below), context)
    .flatMap((lines) => betweenRules(lines, context))
    .flatMap((lines) => oneALine(lines, context));
  const prose = block.filter(({ kind }) => kind === "prose");
  for (const line of prose) context.skip(line);

  let next = 0;
  for (const lines of boards) {
    const rows = lines.filter(({ kind }) => kind === "row");
    const [first, last] = [rows[0], rows[rows.length - 1]];
    while (prose[next + 1]?.number < first.number) next++;
    // The nearest prose on each side, and any between.
    const near: KindedLine[] = [];
    for (let at = next; at < prose.length && (near.at(-1)?.number ?? 0) < last.number; at++) near.push(prose[at]);
    const inside = near.find((line) => line.number > first.number && line.number < last.number && !isComment(line));
    if (inside) refuseWord(inside, A_CELL, context);

    const body = withoutFigures(rowsOf(lines), context);
    const width = body.reduce((most, { cells }) => Math.max(most, cells.filter((cell) => cell !== "").length), 0);
    for (const line of near) refuseIfRow(line, { width, height: body.length }, context);
    const reading = readGrid(first, body, context);
    const { width: shownWidth = width, height = 0 } = reading;
    if (shownWidth !== width) for (const line of near) refuseIfRow(line, { width: shownWidth, height }, context);
    yield { number: first.number, reading };
  }
}
