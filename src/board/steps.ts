// The numbers that a numbered board shows.

import type { Clue } from "../rules/clues/clues.js";
import type { Grid } from "./grid.js";

/** Gives each square's step in a path, or else by a clue, as text. */
export function stepLabels(
  grid: Grid,
  path: ArrayLike<number>,
  clues: readonly Clue[] = [],
): (square: number) => string | undefined {
  const steps = new Uint32Array(grid.width * grid.height);
  for (const { square, place } of clues) steps[square] = place + 1;
  for (let at = 0; at < path.length; at++) steps[path[at]] = at + 1;
  return (square) => (steps[square] > 0 ? String(steps[square]) : undefined);
}

/** How many digits the highest of those steps has. */
export const digitsOf = (path: ArrayLike<number>, clues: readonly Clue[] = []): number =>
  String(Math.max(path.length, (clues.at(-1)?.place ?? 0) + 1)).length;
