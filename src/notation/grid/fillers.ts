// A filler is what a grid has on a square with no move number. One kind of filler marks the unvisited squares. With
// two, one may mark the holes, and to guess would answer for another board.
import { KnightwiseError } from "../../error.js";
import type { ReadOptions } from "../options.js";
import type { Cell } from "./cells.js";
import { fillerKind, holeCell, MISSING } from "./cells.js";

/** How many squares have a move number, and the highest step among them, counted from 1. */
interface Numbers {
  readonly count: number;
  readonly highest: number;
}

/** As the option `holeSign` would have it. */
export const signOf = (cell: Cell): string => (cell === "" ? "blank" : String(cell));

/** A sign is often repeated to the width of the numbers: "." and ".." are one. */
const narrowed = (cell: Cell | undefined): string => String(cell).replace(/^([._?-])\1+$/, "$1");

function askWhichIsHole(cause: string): never {
  throw new KnightwiseError(
    "bad-notation",
    `${cause}; say which is a hole with --hole-sign (the option holeSign), or give "#" there if neither is`,
  );
}

/** Which of a grid's fillers mark holes. `squares` has the squares of each. */
export function holeFillers(
  squares: ReadonlyMap<Cell, readonly number[]>,
  numbers: Numbers,
  options: ReadOptions,
): Cell[] {
  const fillers = [...squares.keys()];
  const countOf = (cells: readonly Cell[]): number =>
    cells.reduce((sum: number, cell) => sum + (squares.get(cell)?.length ?? 0), 0);
  // Where only their widths tell the fillers apart, the widths are signs, unless the numbers look like a finished tour.
  const isFinished = numbers.highest === numbers.count && numbers.count > countOf(fillers);
  const signOfHole = isFinished || new Set(fillers.map(narrowed)).size > 1 ? narrowed : String;
  const like = (sign: Cell | undefined): Cell[] => fillers.filter((filler) => signOfHole(filler) === signOfHole(sign));
  if (options.holeSign !== undefined) return like(holeCell(options));

  const kinds = [
    ...new Map(fillers.map((cell) => [typeof cell === "number" ? cell : fillerKind(cell), cell])).values(),
  ];
  const shown = (cell: Cell): string => JSON.stringify(signOf(cell));
  if (kinds.length > 1) {
    // Where an empty square has the value 0, a cell with no value is no square.
    const missing = fillers.filter((filler) => MISSING.test(String(filler)));
    if (kinds.length === 2 && kinds.includes(0) && missing.length > 0) return missing;
    askWhichIsHole(`two different signs fill the grid, ${shown(kinds[0])} and ${shown(kinds[1])}`);
  }
  // A puzzle usually gives its last number, which then shows how many squares it has.
  const spare = numbers.count + countOf(fillers) - numbers.highest;
  const suspect = fillers.find((sign) => like(sign).length < fillers.length && countOf(like(sign)) === spare);
  if (suspect === undefined) return [];
  askWhichIsHole(
    `different signs fill the grid, and its numbers would end on the last square if ${shown(suspect)} meant a hole`,
  );
}
