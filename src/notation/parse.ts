import type { Grid } from "../board/grid.js";
import { requireList, squareCount, toGrid } from "../board/grid.js";
import { namesOf } from "../board/names.js";
import { closesLoop, tracePath } from "../board/path.js";
import { toGame } from "../board/position.js";
import type { Board, Position, Square } from "../board/types.js";
import { KnightwiseError, refuse, requireObject } from "../error.js";
import { BOARD_FIELDS, PROBLEM_FIELDS } from "../input/fields.js";
import type { Signature } from "../input/signature.js";
import { checkCall } from "../input/signature.js";
import { isDiagram, readDiagram } from "./diagram.js";
import { isFen, readFen } from "./fen.js";
import { isFileLine, readGrid, refusePairs } from "./grid.js";
import { readJson } from "./json.js";
import { readList } from "./list.js";
import { isPgn, readPgn } from "./pgn.js";
import type { Line, Reading } from "./text.js";
import { linesOf, unexpected, unreadable } from "./text.js";
import { checkTitle, isTitle } from "./title.js";

/** Twice what a tour of 1000x1000 takes. */
export const MAX_TEXT_LENGTH = 16_000_000;

const HAS_SQUARE = /[a-z]-?\d/i;
const isJson = ({ text }: Line): boolean => text.trimStart().startsWith("{");

function readForm(lines: readonly Line[], grid: Grid, title?: Line): Reading {
  // A spreadsheet leaves rows of bare separators.
  const filled = lines.filter(({ text }) => /[^\s,;]/.test(text));
  const [top] = filled;
  if (!top) throw new KnightwiseError("bad-notation", "the text holds no position");
  if (isJson(top)) return readJson(filled);
  if (isPgn(top)) return readPgn(filled, grid);
  if (isDiagram(top)) return readDiagram(filled);
  if (isFen(top))
    return filled.length > 1 ? unexpected(filled[1], filled[1].text, "part of the FEN above") : readFen(top);
  if (!title && filled.length > 1 && !isFileLine(top) && isTitle(top))
    return readForm(lines.slice(lines.indexOf(top) + 1), grid, top);
  if (/\(\s*\d+[\s,;|]+\d+\s*\)/.test(top.text)) refusePairs(top);

  const listAt = lines.findIndex(({ text }) => HAS_SQUARE.test(text));
  const above = listAt < 0 ? lines : lines.slice(0, listAt);
  if (listAt >= 0 && above.some(isFileLine)) return readBoardAndList(above, lines.slice(listAt));
  // Rows of numbers above the first square make a grid with a slip in it. Mere words get the list's complaint.
  if (listAt < 0 ? !isTitle(top) : above.some(({ text }) => /\d[\s,;|]+\d/.test(text))) return readGrid(lines);
  const moves = readList(lines, grid);
  if (title) checkTitle(title, moves, grid);
  return { moves };
}

/** As `knightwise tour` prints it: a numbered board, then the same moves as a list. */
function readBoardAndList(board: readonly Line[], list: readonly Line[]): Reading {
  const reading = readGrid(board);
  if (readList(list, toGrid(reading)).join() !== reading.moves?.join()) {
    unreadable(list[0], "these moves differ from the numbered board above them");
  }
  return reading;
}

/**
 * Reads a text without checking its moves, so that a checker can report on them.
 * A size in `board` overrides the text's own; holes add up.
 */
export function readPosition(text: string, board: Board): { position: Position; written: Board } {
  if (typeof text !== "string") refuse("bad-notation", "the text", "a string", text);
  if (text.length > MAX_TEXT_LENGTH) {
    throw new KnightwiseError("too-large", `the text has ${text.length} characters, past the limit of 16 million`);
  }
  requireObject("bad-board", "the board", board);
  const sized = board.width !== undefined || board.height !== undefined;
  const given = toGrid({ width: board.width, height: board.height });
  const { holes = [], ...reading } = readForm(linesOf(text), given);
  const { width, height } = sized || reading.width === undefined ? given : reading;
  requireList("holes", holes);
  requireList("holes", board.holes ?? []);
  const grid = toGrid({ width, height, holes: holes.concat(board.holes ?? []) });

  const position: Position = { width, height };
  if (grid.holes.size > 0) position.holes = namesOf(grid, grid.holes);
  if (reading.knight !== undefined) Object.assign(position, { knight: reading.knight, pennies: reading.pennies ?? [] });
  else if (reading.pennies !== undefined) position.pennies = reading.pennies;
  if (reading.moves !== undefined) {
    requireList("moves", reading.moves);
    position.moves = withoutReturn(grid, reading.moves);
  }
  return { position, written: reading };
}

/** A closed tour is often written with its first square again at the end. */
function withoutReturn(grid: Grid, moves: readonly Square[]): readonly Square[] {
  if (moves.length !== squareCount(grid) + 1 || moves[0] !== moves.at(-1)) return moves;
  const loop = moves.slice(0, -1);
  return closesLoop(grid, tracePath(grid, loop).path) ? loop : moves;
}

const PARSE_POSITION: Signature = { name: "parsePosition", fields: BOARD_FIELDS, passes: PROBLEM_FIELDS };

/** Reads a position in any form, and checks it. `board` is for the forms that do not give their own. */
export function parsePosition(text: string, board: Board = {}): Position {
  checkCall(PARSE_POSITION, board);
  const { position, written } = readPosition(text, board);
  if (written.width !== undefined && (written.width !== position.width || written.height !== position.height)) {
    const message = `the text shows a ${written.width}x${written.height} board, but ${position.width}x${position.height} was given`;
    throw new KnightwiseError("bad-board", message);
  }
  toGame(position);
  return position;
}
