// The one reader of a tour that a caller passes back: the object itself, its JSON or its structured clone.

import type { Grid } from "../board/grid.js";
import { newIndices, requireList, toGrid } from "../board/grid.js";
import { namesOf } from "../board/names.js";
import { firstFault, tracePath } from "../board/path.js";
import type { Game } from "../board/position.js";
import { toGame } from "../board/position.js";
import type { Board, Position, Problem, Square } from "../board/types.js";
import { KnightwiseError, quote, requireObject } from "../error.js";
import type { Fault, Indices } from "../graph/types.js";
import type { Clue } from "../rules/clues/clues.js";
import { toClues } from "../rules/clues/clues.js";

export type TourData = Board & ({ squares: readonly Square[] } | { indices: ArrayLike<number> });

export const isTourData = (subject: object): subject is TourData => "indices" in subject || "squares" in subject;

export function refuseBareIndices(tour: object): void {
  if (ArrayBuffer.isView(tour) || typeof (tour as unknown[])[0] === "number") {
    const message =
      "tour is an array of indices, which do not say what board they are on; give the tour itself, or { width, height, indices }";
    throw new KnightwiseError("bad-square", message);
  }
}

/** Follows a tour over `grid`, which need not be the board that it names. `path` stops at the first fault. */
export function traceTour(tour: TourData, grid: Grid): { path: ArrayLike<number>; fault?: Fault } {
  const { indices, graph, width = 8, height = width } = tour as Board & { indices?: ArrayLike<number> };
  if (!(ArrayBuffer.isView(indices) || Array.isArray(indices))) {
    const { squares } = tour as { squares: readonly Square[] };
    requireList("a tour's squares", squares);
    return tracePath(grid, squares);
  }
  // Another graph may give the same names other indices.
  if (graph || grid.named || width !== grid.width || height !== grid.height)
    return tracePath(grid, namesOf(toGrid(tour), indices as number[]));
  const offBoard = (at: number): string => `index ${quote(indices[at])} is off the ${width}x${height} board`;
  const fault = firstFault(grid, indices, offBoard);
  return { path: fault ? (indices as number[]).slice(0, fault.at) : indices, fault };
}

/** A game whose path may be a tour's indices. */
export interface Play extends Omit<Game, "path"> {
  readonly path: readonly number[] | Indices;
  readonly clues?: readonly Clue[];
}

/** A tour, whole or in part, or a position; for what writes or draws either. */
export function toPlay(subject: TourData | Position): Play {
  requireObject("bad-position", "the tour or position", subject);
  if (!isTourData(subject)) return toGame(subject);
  const grid = toGrid(subject);
  const { path, fault } = traceTour(subject, grid);
  if (fault) throw new KnightwiseError("illegal-move", `move ${fault.at + 1}: ${fault.message}`);
  const indices = newIndices(grid, path.length);
  indices.set(path);
  return { grid, pennies: [], path: indices };
}

/** The same with any clues that it has. */
export function toCluedPlay(subject: TourData | Problem): Play {
  const play = toPlay(subject);
  return { ...play, clues: toClues(play, (subject as Problem).clues) };
}
