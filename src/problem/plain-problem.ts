import { holeNames, movementOf, shapeOf } from "../board/grid.js";
import { namesOf } from "../board/names.js";
import type { Move, Problem, Square } from "../board/types.js";
import type { EdgeSet } from "../graph/edge-set.js";
import type { Instance } from "../instance/instance.js";
import { gridIn } from "./check.js";

/** The one way to write a problem, however it was put: a start is the first of the moves, and pennies are holes. */
export interface PlainProblem extends Omit<Problem, "knight" | "pennies" | "start"> {
  readonly holes: readonly Square[];
  readonly moves: readonly Square[];
  readonly closed: boolean;
}

/** Checkpoints are matched by these values, so a new field is left out where it is unused. */
export function toPlainProblem(instance: Instance): PlainProblem {
  const { whole, opening, end, closed, demanded, rules } = instance;
  const grid = gridIn(instance);
  const movesOf = ({ edges }: EdgeSet): Move[] => edges.map(([a, b]) => [whole.nameOf(a), whole.nameOf(b)]);
  return {
    ...shapeOf(grid),
    holes: holeNames(grid),
    moves: namesOf(grid, opening),
    end: end === undefined ? undefined : whole.nameOf(end),
    closed,
    ...(demanded.size > 0 && { require: movesOf(demanded) }),
    ...(whole.removed.size > 0 && { forbid: movesOf(whole.removed) }),
    ...movementOf(grid),
    ...Object.fromEntries(rules.map((rule) => [rule.field, rule.write(instance)])),
  };
}
