// Text round a position is skipped only if it cannot be part of it. These refuse a line that could be.
import type { Grid } from "../board/grid.js";
import { toGrid } from "../board/grid.js";
import { isMove } from "../board/moves.js";
import type { Size } from "../board/names.js";
import { locate } from "../board/names.js";
import type { KindedLine } from "./classify.js";
import { isWord, squaresIn, tokensOf } from "./classify.js";
import { indicesIn } from "./coordinates.js";
import { isCell, toCell } from "./grid/cells.js";
import { A_CELL } from "./grid/read.js";
import type { Context } from "./options.js";
import type { Reading } from "./text.js";
import { unexpected, unreadable } from "./text.js";

/** The indices of the squares that a text names, with -1 for one that is off the board. */
function indicesNamed(text: string, size: Size): number[] {
  return squaresIn(text, size).map((name) => {
    const [plain, lettered] = [name, name.replace(/^n(?=[a-z])/i, "")].map((square) =>
      locate(size, square.replace(/-?0*(?=\d)/, ""), "a square"),
    );
    return Math.max(plain, lettered);
  });
}

const areJoined = (grid: Grid, from = -1, to = -1): boolean => from >= 0 && to >= 0 && isMove(grid, from, to);

/** Whether the first two squares that a text names are a move apart. */
export function beginsWithMove(text: string, { size, movement }: Context): boolean {
  const [from, to] = indicesNamed(text, size);
  return areJoined(toGrid({ ...size, ...movement }), from, to);
}

export function refuseWord(line: KindedLine, expected: string, context: Context): never {
  const tokens = tokensOf(line.whole);
  unexpected(line, tokens.find((token) => isWord(token, context)) ?? tokens[0], expected);
}

/** A row with a slip in it, or with a sign that is not known, has about as many cells as the others. */
export function refuseIfRow(line: KindedLine, { width, height }: Size, context: Context): void {
  if (new RegExp(`\\b(?:${width} *[x×] *${height}|${height} *[x×] *${width})\\b`, "i").test(line.whole)) return;
  const cells = tokensOf(line.whole).map(toCell);
  const others = cells.filter((cell) => !isCell(cell, context) || (cell as number) > width * (height + 1));
  const isMostlyCells = 3 * others.length <= cells.length || (new Set(others).size === 1 && cells.length > 2);
  const isWideEnough = cells.length >= width || line.whole.length > 1000;
  if (isMostlyCells && isWideEnough && cells.length <= width + 1) {
    refuseWord(line, `${A_CELL}, and this line could be a row of the grid`, context);
  }
}

/** Squares that the position does not have could be more of its moves, or its holes. */
export function refuseIfMoves(line: KindedLine, reading: Reading, isAbove: boolean, context: Context): void {
  const grid = toGrid({ ...(reading.width === undefined ? context.size : reading), ...context.movement });
  const named = indicesNamed(line.whole, grid);
  if (named.length === 0 || !reading.path) return;
  const path = indicesIn(reading.path, grid);
  const isNew = (square: number): boolean => !path.includes(square) && !grid.holes.has(square);
  const [first] = tokensOf(line.whole).filter((token) => !/^\d+[.:]?$/.test(token));
  const words = tokensOf(line.whole).filter((token) => isWord(token, context));
  const hasHeading = isWord(first, context) || /^(?:[#/%]|(?:start|end|finish|goal)$)/i.test(first);
  if (reading.width === undefined && !hasHeading && words.length <= named.length) {
    refuseWord(line, 'a square such as "e4"', context);
  }
  const [near, next] = isAbove ? named.toReversed() : named;
  const leadsOn = areJoined(grid, near, path.at(isAbove ? 0 : -1)) || areJoined(grid, near, next);
  const isListed = /[:=][\s,]*n?[a-z]{1,2}\d+(?:[\s,;]+n?[a-z]{1,2}\d+)*\s*$/i.test(line.whole.slice(-1000));
  if ((isListed && named.some(isNew)) || (leadsOn && isNew(near) && reading.width === undefined)) {
    unreadable(line, "this could be a title, or squares of the position; remove the words or the squares");
  }
}
