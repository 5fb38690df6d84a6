import { squareCount, standingIndex } from "../../board/grid.js";
import { nameOf } from "../../board/names.js";
import type { Game } from "../../board/position.js";
import type { Problem, Square } from "../../board/types.js";
import { KnightwiseError, refuse, requireObject } from "../../error.js";
import type { Graph } from "../../graph/graph.js";
import { integerFrom } from "../../input/allowed.js";
import type { Demands } from "../../instance/demands.js";

/** A square, and its index in the tour: one less than the step that people read. */
export interface Clue {
  readonly square: number;
  readonly place: number;
}

/** In order of place, without repeats. */
export const sortedClues = (clues: readonly Clue[]): Clue[] =>
  [...clues]
    .sort((a, b) => a.place - b.place || a.square - b.square)
    .filter(({ square, place }, at, all) => square !== all[at - 1]?.square || place !== all[at - 1].place);

/** Reads a problem's clues. The result is sorted, and its clues may contradict each other. */
export function toClues({ grid, pennies }: Pick<Game, "grid" | "pennies">, given: Problem["clues"]): readonly Clue[] {
  if (given === undefined) return [];
  requireObject("bad-position", "clues", given);
  const clues = Object.entries(given).map(([name, step]) => {
    const square = standingIndex(grid, name, "clue");
    if (!integerFrom(step, 1, squareCount(grid))) {
      refuse("bad-position", `the clue on ${nameOf(grid, square)}`, `a step from 1 to ${squareCount(grid)}`, step);
    }
    return { square, place: step - 1 };
  });
  if (clues.length > 0 && pennies.length > 0) {
    const message = "clues cannot go with pennies, which do not show their steps; give the moves in order";
    throw new KnightwiseError("bad-position", message);
  }
  return sortedClues(clues);
}

/** For a problem that is to become a puzzle, and so may have no clues yet. */
export function refusePennies({ pennies }: Problem): void {
  if (!pennies?.length) return;
  const message = "a puzzle cannot have pennies, which do not show their steps; give them as holes";
  throw new KnightwiseError("bad-position", message);
}

export const namedClues = (graph: Graph, clues: readonly Clue[]): Record<Square, number> =>
  Object.fromEntries(clues.map(({ square, place }) => [graph.nameOf(square), place + 1]));

/** "12 on c3". */
export const clueName = (graph: Graph, { square, place }: Clue): string => `${place + 1} on ${graph.nameOf(square)}`;

export const cluesOf = ({ rules }: Demands): readonly Clue[] =>
  (rules.find(({ field }) => field === "clues") as { clues?: readonly Clue[] } | undefined)?.clues ?? [];

/** Every square whose place is given, by a clue, the opening or the end; in order of place. */
export function givensOf(demands: Demands): Clue[] {
  const { whole, opening, end } = demands;
  const last = end === undefined ? [] : [{ square: end, place: whole.vertexCount - 1 }];
  return sortedClues([...opening.map((square, place) => ({ square, place })), ...last, ...cluesOf(demands)]);
}
