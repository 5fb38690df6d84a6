import { holeNames } from "../board/grid.js";
import { nameOf } from "../board/names.js";
import { drawNumbered } from "../drawing/text-board.js";
import type { Problem, Tour } from "../index.js";
import { writeList } from "../notation/list.js";
import { besideWaypoints, goalsOf, ruleFlags, rulesLine } from "../notation/rules-line.js";
import type { CheckedProblem } from "../problem/check.js";
import { checkProblem } from "../problem/check.js";
import { cluesOf, givensOf, namedClues } from "../rules/clues/clues.js";
import { numberedWaypointsOf } from "../rules/through/numbered.js";
import { joined } from "./output.js";

/** A graph has no board to show. So a tour is a list, and a line of rules has all the rest. */
function listedGraph(problem: CheckedProblem, tour?: Tour): Iterable<string> {
  const { grid, whole } = problem;
  const { end: _, ...goals } = goalsOf(problem);
  const path = tour?.indices ?? problem.opening;
  const clues = tour ? [] : cluesOf(problem);
  const flags = ruleFlags(grid, {
    ...goals,
    ...(grid.holes.size > 0 && { holes: holeNames(grid) }),
    ...(!tour && problem.end !== undefined && { end: nameOf(grid, problem.end) }),
    ...(clues.length > 0 && { clues: namedClues(whole, clues) }),
  });
  return joined(
    [path.length > 0 && writeList({ grid, pennies: [], path }), flags.length > 0 && `Rules: ${flags.join(" ")}`],
    "\n",
  );
}

/** A problem's board with a tour's numbers, or else with its own, and the rules that the numbers do not show. */
export function numberedBoard(problem: Problem, tour?: Tour): Iterable<string> {
  const checked = checkProblem(problem);
  const { grid } = checked;
  if (grid.named) return listedGraph(checked, tour);
  const { end: _, ...goals } = goalsOf(checked);
  const waypoints = tour ? undefined : numberedWaypointsOf(checked);
  if (waypoints) return joined([drawNumbered(grid, waypoints), rulesLine(grid, besideWaypoints(goals))]);
  const board = tour ? drawNumbered(grid, tour.indices) : drawNumbered(grid, [], givensOf(checked));
  return joined([board, rulesLine(grid, goals)]);
}
