import { drawNumbered } from "../drawing/text-board.js";
import type { Problem, Tour } from "../index.js";
import { goalsOf, rulesLine } from "../notation/rules-line.js";
import { checkProblem } from "../problem/check.js";
import { givensOf } from "../rules/clues/clues.js";
import { joined } from "./output.js";

/** A problem's board with a tour's numbers, or else with its own, and the rules that the numbers do not show. */
export function numberedBoard(problem: Problem, tour?: Tour): Iterable<string> {
  const checked = checkProblem(problem);
  const { end: _, ...goals } = goalsOf(checked);
  const board = tour ? drawNumbered(checked.grid, tour.indices) : drawNumbered(checked.grid, [], givensOf(checked));
  return joined([board, rulesLine(checked.grid, goals)]);
}
