// A filler is what a grid has on a square with no move number. One kind of filler marks the unvisited squares. With
// two, one may mark the holes, and to guess would answer for another board.
import { KnightwiseError } from "../../error.js";
import type { ReadOptions } from "../options.js";
import type { Cell } from "./cells.js";
import { fillerKind, holeCell, MISSING } from "./cells.js";

/** As the option `holeSign` would have it. */
export const signOf = (cell: Cell): string => (cell === "" ? "blank" : String(cell));

/** Which of a grid's fillers mark holes. */
export function holeFillers(fillers: readonly Cell[], options: ReadOptions): Cell[] {
  if (options.holeSign !== undefined) return fillers.filter((filler) => filler === holeCell(options));
  const kinds = [
    ...new Map(fillers.map((cell) => [typeof cell === "number" ? cell : fillerKind(cell), cell])).values(),
  ];
  if (kinds.length < 2) return [];
  // Where an empty square has the value 0, a cell with no value is no square.
  const missing = fillers.filter((filler) => MISSING.test(String(filler)));
  if (kinds.length === 2 && kinds.includes(0) && missing.length > 0) return missing;
  const [one, other] = kinds.map((kind) => JSON.stringify(signOf(kind)));
  throw new KnightwiseError(
    "bad-notation",
    `two different signs fill the grid, ${one} and ${other}; say which is a hole with --hole-sign (the option holeSign), or give "#" there if neither is`,
  );
}
