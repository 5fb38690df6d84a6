// Reads a caller's problem into indices, and refuses what is not a problem at all.

import type { Clue } from "../board/clues.js";
import { NO_CLUES, toClues } from "../board/clues.js";
import type { Edge } from "../board/edge-set.js";
import { EdgeSet, NO_EDGES } from "../board/edge-set.js";
import type { Grid } from "../board/grid.js";
import { standingIndex, toPairs, without } from "../board/grid.js";
import { aMove, isMove } from "../board/moves.js";
import type { Size } from "../board/names.js";
import { nameOf } from "../board/names.js";
import type { Game } from "../board/position.js";
import { toGame } from "../board/position.js";
import { NAMED_GROUPS } from "../board/symmetry.js";
import type { Move, Problem, SymmetryName } from "../board/types.js";
import { KnightwiseError, refuse } from "../error.js";
import { isBlank } from "../input/signature.js";
import { listed } from "../words.js";

export interface CheckedProblem {
  /** Pennies count as holes. */
  readonly grid: Grid;
  /** The squares that every tour begins with: none, the start, or the moves made. */
  readonly opening: readonly number[];
  readonly end: number | undefined;
  readonly closed: boolean;
  readonly required: EdgeSet;
  readonly forbidden: EdgeSet;
  readonly clues: readonly Clue[];
  readonly symmetry?: SymmetryName;
}

function toEdges(grid: Grid, field: string, moves: readonly Move[] | undefined): readonly Edge[] {
  if (moves === undefined) return [];
  const edges = toPairs(grid, "bad-position", field, moves);
  const [a, b] = edges.find(([from, to]) => !isMove(grid, from, to)) ?? [];
  if (a === undefined || b === undefined) return edges;
  throw new KnightwiseError("illegal-move", `${field}: ${nameOf(grid, a)} to ${nameOf(grid, b)} is not ${aMove(grid)}`);
}

const toEdgeSet = (edges: readonly Edge[]): EdgeSet => (edges.length > 0 ? new EdgeSet(edges) : NO_EDGES);

function toSymmetry(symmetry: unknown): SymmetryName | undefined {
  if (isBlank("symmetry", symmetry)) return undefined;
  const names = Object.keys(NAMED_GROUPS);
  if (!names.includes(symmetry as string)) refuse("bad-position", "symmetry", listed(names, "or"), symmetry);
  return symmetry as SymmetryName;
}

export function checkProblem(problem: Problem, game: Game = toGame(problem)): CheckedProblem {
  const { closed = false } = problem;
  if (typeof closed !== "boolean") refuse("bad-position", "closed", "true or false", closed);
  if (closed && game.pennies.length > 0) {
    const message =
      "a closed tour cannot be asked of pennies, which do not show where it began; give the moves in order";
    throw new KnightwiseError("bad-position", message);
  }
  const grid = without(game.grid, game.pennies);
  const isFree = (square: number): boolean => !grid.holes.has(square);
  function requireFree(square: number, role: string): void {
    if (isFree(square)) return;
    throw new KnightwiseError(
      "bad-square",
      `${role} ${nameOf(grid, square)} has a penny; choose a square not yet visited`,
    );
  }

  const end = problem.end === undefined ? undefined : standingIndex(game.grid, problem.end, "end");
  if (end !== undefined) requireFree(end, "end");
  const required = toEdges(game.grid, "require", problem.require);
  for (const edge of required) for (const square of edge) requireFree(square, "require:");
  const forbidden = toEdges(game.grid, "forbid", problem.forbid).filter((edge) => edge.every(isFree));
  const clues = toClues(game, problem.clues);
  return {
    grid,
    opening: game.path,
    end,
    closed,
    required: toEdgeSet(required),
    forbidden: toEdgeSet(forbidden),
    clues,
    symmetry: toSymmetry(problem.symmetry),
  };
}

/** The opening and the end. */
export function fixedSquares({ opening, end }: CheckedProblem): readonly number[] {
  return end === undefined ? opening : [...opening, end];
}

/** The holes, the opening, the end, and the squares of the required and forbidden moves. Some may repeat. */
export function constrainedSquares(problem: CheckedProblem): number[] {
  const { grid, required, forbidden } = problem;
  return [...grid.holes, ...fixedSquares(problem), ...required.vertices(), ...forbidden.vertices()];
}

export const hasMoveConstraints = ({ required, forbidden }: CheckedProblem): boolean =>
  required.size + forbidden.size > 0;

export const moveName = (size: Size, [a, b]: Edge): string => `${nameOf(size, a)}-${nameOf(size, b)}`;

export const UNCONSTRAINED = {
  opening: [],
  end: undefined,
  closed: false,
  required: NO_EDGES,
  forbidden: NO_EDGES,
  clues: NO_CLUES,
};

/** The same problem on a board of another size, which has each square that the problem names at `placeOf` it. */
export function movedTo(
  { width, height }: Size,
  placeOf: (square: number) => number,
  problem: CheckedProblem,
): CheckedProblem {
  const { grid, opening, end, closed, required, forbidden, clues } = problem;
  const moved = ({ edges }: EdgeSet): EdgeSet => toEdgeSet(edges.map(([a, b]) => [placeOf(a), placeOf(b)]));
  return {
    grid: { ...grid, width, height, holes: new Set(Array.from(grid.holes, placeOf)) },
    opening: opening.map(placeOf),
    end: end === undefined ? undefined : placeOf(end),
    closed,
    required: moved(required),
    forbidden: moved(forbidden),
    clues: clues.map(({ square, place }) => ({ square: placeOf(square), place })),
  };
}
