// The public functions of a board alone.

import { indexOn, squareCount, toGrid } from "../board/grid.js";
import { boardName, nameOf } from "../board/names.js";
import type { Board, Square } from "../board/types.js";
import { refuse } from "../error.js";
import { integerFrom } from "../input/allowed.js";
import type { Seed } from "../input/options.js";
import { hash32, numberOfSeed, Random } from "../runtime/random.js";
import { BOARD_FIELDS, PROBLEM_FIELDS } from "./fields.js";
import type { Signature } from "./signature.js";
import { checkCall } from "./signature.js";

const signatureOf = (name: string): Signature => ({ name, fields: BOARD_FIELDS, passes: PROBLEM_FIELDS });

const SQUARE_NAME = /* @__PURE__ */ signatureOf("squareName");
const SQUARE_INDEX = /* @__PURE__ */ signatureOf("squareIndex");
const RANDOM_START = /* @__PURE__ */ signatureOf("randomStart");

/** The name of the square with this index. */
export function squareName(index: number, board: Board = {}): Square {
  checkCall(SQUARE_NAME, board);
  const grid = toGrid(board);
  const last = grid.width * grid.height - 1;
  if (!integerFrom(index, 0, last)) {
    refuse("bad-square", `an index on ${boardName(grid)}`, `an integer from 0 to ${last}`, index);
  }
  return nameOf(grid, index);
}

/** A square's index: `rank * width + file`, so a1 is 0. */
export function squareIndex(square: Square, board: Board = {}): number {
  checkCall(SQUARE_INDEX, board);
  return indexOn(toGrid(board), square, "square");
}

/** A square that is not a hole, each equally likely. Without a seed it differs from call to call. */
export function randomStart(board: Board = {}, seed?: Seed): Square {
  checkCall({ ...RANDOM_START, options: ["seed"] }, board, { seed });
  const grid = toGrid(board);
  let square = Math.floor(
    (hash32(seed === undefined ? new Random().next() : numberOfSeed(seed)) / 2 ** 32) * squareCount(grid),
  );
  for (const hole of Uint32Array.from(grid.holes).sort()) if (hole <= square) square++;
  return nameOf(grid, square);
}
