import type { Fault } from "../graph/types.js";
import type { Grid } from "./grid.js";
import { aMove, isBlocked, isMove, isPlainKnight } from "./moves.js";
import { locate, nameOf, offBoard } from "./names.js";
import type { Square } from "./types.js";

/** Follows a knight along named squares. `path` holds the indices up to the first fault. */
export function tracePath(
  grid: Grid,
  squares: readonly Square[],
  pennies: readonly number[] = [],
): { path: number[]; fault?: Fault } {
  const indices: number[] = [];
  for (const square of squares) indices.push(locate(grid, square, "each move"));
  const fault = firstFault(grid, indices, (at) => offBoard(grid, squares[at]), pennies);
  return fault ? { path: indices.slice(0, fault.at), fault } : { path: indices };
}

/** Checks a path of indices. `describeOffBoard` words the fault for one that is out of range. */
export function firstFault(
  grid: Grid,
  path: ArrayLike<number>,
  describeOffBoard: (at: number) => string,
  pennies: readonly number[] = [],
): Fault | undefined {
  const area = grid.width * grid.height;
  const visited = new Uint8Array(Math.ceil(area / 8));
  const hasBarriers = grid.walls.size + grid.barred.size > 0;
  for (const penny of pennies) visited[penny >> 3] |= 1 << (penny & 7);
  for (let at = 0; at < path.length; at++) {
    const square = path[at];
    if (!(Number.isInteger(square) && square >= 0 && square < area)) return { at, message: describeOffBoard(at) };
    if (grid.holes.size > 0 && grid.holes.has(square)) return { at, message: `${nameOf(grid, square)} is a hole` };
    if (at > 0 && !isMove(grid, path[at - 1], square)) {
      return { at, message: `${nameOf(grid, path[at - 1])} to ${nameOf(grid, square)} is not ${aMove(grid)}` };
    }
    if (at > 0 && hasBarriers && isBlocked(grid, path[at - 1], square)) {
      const why = grid.walls.has(path[at - 1], square) ? "is forbidden" : "goes against a one-way move";
      return { at, message: `${nameOf(grid, path[at - 1])} to ${nameOf(grid, square)} ${why}` };
    }
    const bit = 1 << (square & 7);
    if (visited[square >> 3] & bit) return { at, message: `${nameOf(grid, square)} was already visited` };
    visited[square >> 3] |= bit;
  }
  return undefined;
}

/** The fewest squares that make a loop. */
export const shortestLoop = (grid: Grid): number => (isPlainKnight(grid) ? 4 : 3);

/** Whether a legal path can return to its first square as a loop. */
export function closesLoop(grid: Grid, path: ArrayLike<number>): boolean {
  const last = path[path.length - 1];
  return path.length >= shortestLoop(grid) && isMove(grid, last, path[0]) && !isBlocked(grid, last, path[0]);
}
