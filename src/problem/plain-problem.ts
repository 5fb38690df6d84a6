import { namedClues } from "../board/clues.js";
import type { EdgeSet } from "../board/edge-set.js";
import { holeNames, movementOf } from "../board/grid.js";
import { nameOf, namesOf } from "../board/names.js";
import type { Move, Movement, Square, SymmetryName } from "../board/types.js";
import type { Instance } from "./instance.js";

/** The one way to write a problem, however it was put: a start is the first of the moves, and pennies are holes. */
export interface PlainProblem extends Movement {
  readonly width: number;
  readonly height: number;
  readonly holes: readonly Square[];
  readonly moves: readonly Square[];
  readonly end?: Square;
  readonly closed: boolean;
  readonly require?: readonly Move[];
  readonly forbid?: readonly Move[];
  readonly clues?: Readonly<Record<Square, number>>;
  readonly symmetry?: SymmetryName;
}

/** Checkpoints are matched by this JSON, so its keys keep their order, and a new one is left out where it is unused. */
export function toPlainProblem({ problem }: Instance): PlainProblem {
  const { grid, opening, end, closed, required, forbidden, clues, symmetry } = problem;
  const movesOf = ({ edges }: EdgeSet): Move[] => edges.map(([a, b]) => [nameOf(grid, a), nameOf(grid, b)]);
  return {
    width: grid.width,
    height: grid.height,
    holes: holeNames(grid),
    moves: namesOf(grid, opening),
    end: end === undefined ? undefined : nameOf(grid, end),
    closed,
    ...(required.size > 0 && { require: movesOf(required) }),
    ...(forbidden.size > 0 && { forbid: movesOf(forbidden) }),
    ...(clues.length > 0 && { clues: namedClues(grid, clues) }),
    ...movementOf(grid),
    ...(symmetry && { symmetry }),
  };
}
