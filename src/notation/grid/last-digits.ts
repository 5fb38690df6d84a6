// A large tour is often printed with only the last two digits of each step. The piece's moves tell the rest.
import { toGrid } from "../../board/grid.js";
import { movesFrom } from "../../board/moves.js";
import type { Size } from "../../board/names.js";
import type { Context } from "../options.js";
import { unreadable } from "../text.js";
import type { Row } from "./cells.js";
import { HOLE, holeCell } from "./cells.js";

/** By the number at which the printed steps begin again. */
const LOST_DIGITS: Readonly<Record<number, string>> = { 10: "tens", 100: "hundreds", 1000: "thousands" };
const LARGEST_MODULUS = 1000;
/** The search gives up after so many moves. */
const MOST_TRIED = 1_000_000;

/** How often each number is printed. Undefined unless every square in play has a small one. */
function tallyOf(rows: readonly Row[], context: Context): number[] | undefined {
  const hole = holeCell(context);
  const tally: number[] = [];
  for (const { cells } of rows) {
    for (const cell of cells) {
      if (cell === hole || (typeof cell === "string" && HOLE.test(cell))) continue;
      if (typeof cell === "string" || cell >= LARGEST_MODULUS) return undefined;
      tally[cell] = (tally[cell] ?? 0) + 1;
    }
  }
  return Array.from(tally, (count = 0) => count);
}

/** Two of the paths of `length` squares that count up from `first`, or as many as there are; undefined if it gives up. */
function pathsFrom(
  first: number,
  length: number,
  nextOf: (square: number | undefined, step: number) => number[],
): number[][] | undefined {
  const found: number[][] = [];
  const path: number[] = [];
  const visited = new Set<number>();
  const choices = [nextOf(undefined, first)];
  for (let tried = 0; choices.length > 0 && found.length < 2; tried++) {
    if (tried > MOST_TRIED) return undefined;
    const square = choices[path.length].pop();
    if (square === undefined) {
      choices.pop();
      visited.delete(path.pop() as number);
    } else if (!visited.has(square)) {
      visited.add(square);
      if (path.push(square) === length) found.push([...path]);
      choices.push(nextOf(square, first + path.length));
    }
  }
  return found;
}

/** The same rows, with whole numbers if only their last digits were printed. */
export function withWholeNumbers(rows: readonly Row[], size: Size, context: Context): readonly Row[] {
  const tally = tallyOf(rows, context) ?? [];
  const modulus = tally.length;
  const length = tally.reduce((sum, count) => sum + count, 0);
  const timesPrinted = (number: number, first: number): number =>
    Math.ceil((length - ((number - first + modulus) % modulus)) / modulus);
  const firsts = [0, 1].filter((first) => tally.every((count, number) => count === timesPrinted(number, first)));
  if (!LOST_DIGITS[modulus] || length < modulus || firsts.length === 0) return rows;

  // Turning the board over changes no move, so a square's index may count from the top.
  const grid = toGrid({ ...size, ...context.movement });
  const cells = rows.flatMap((row) => row.cells);
  const nextOf = (square: number | undefined, step: number): number[] =>
    (square === undefined ? [...cells.keys()] : movesFrom(grid, square)).filter((at) => cells[at] === step % modulus);
  const paths = firsts.map((first) => pathsFrom(first, length, nextOf));
  // With every number printed once, a 0 is the first step if it can be, and a fault is for the caller to report.
  if (length === modulus && (paths[0]?.length || !paths[1]?.length)) return rows;
  const [path, another] = paths.flat();
  if (!path || another || paths.includes(undefined)) {
    const cause = `the numbers seem to have lost their ${LOST_DIGITS[modulus]}, and the moves do not settle them`;
    unreadable(rows[0].line, `${cause}; write them in full`);
  }
  for (const [at, square] of path.entries()) cells[square] = at + 1;
  return rows.map(({ line }, at) => ({ line, cells: cells.slice(at * size.width, (at + 1) * size.width) }));
}
