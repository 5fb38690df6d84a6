import { requireList, squareCount, withoutWalls } from "../board/grid.js";
import { closesLoop, tracePath } from "../board/path.js";
import { toGame } from "../board/position.js";
import type { Problem, Square } from "../board/types.js";
import { refuse, requireObject } from "../error.js";
import type { Fault } from "../graph/types.js";
import { judgeOf } from "../instance/violation.js";
import type { CheckedProblem } from "../problem/check.js";
import { checkProblem } from "../problem/check.js";
import { PROBLEM_FIELDS, TOUR_KEYS } from "../problem/fields.js";
import type { Signature } from "../problem/signature.js";
import { checkCall } from "../problem/signature.js";
import type { TourData } from "./read-tour.js";
import { refuseBareIndices, traceTour } from "./read-tour.js";

export interface Verdict {
  /** Every move is the piece's, to a square of the board not yet visited, and keeps to the problem. */
  legal: boolean;
  /** It is legal and visits every square. */
  complete: boolean;
  /** It is complete and its ends are a move apart. */
  closed: boolean;
  fault?: Fault;
}

const VERIFY_TOUR: Signature = { name: "verifyTour", fields: PROBLEM_FIELDS, passes: TOUR_KEYS };

function problemFor(problem: Problem, data: TourData): CheckedProblem {
  const { moves = [] } = problem;
  const { grid, pennies, path } = toGame(problem.moves === undefined ? problem : { ...problem, moves: undefined });
  // A position's own moves may be what is being checked, so an illegal one is no error here.
  requireList("moves", moves);
  const opening = path.concat(tracePath(withoutWalls(grid), moves).path.slice(path.length));
  // A tour of a diagram starts on its knight. A record of the whole game may be given instead.
  const isRecord = pennies.length > 0 && pennies.includes(traceTour(data, grid).path[0]);
  return checkProblem(problem, isRecord ? { grid, pennies: [], path: [] } : { grid, pennies, path: opening });
}

/** Checks a tour or a list of squares against a board or a whole problem: by default the tour's own board, or 8x8. */
export function verifyTour(tour: TourData | readonly Square[], problem?: Problem): Verdict {
  if (typeof tour !== "object" || tour === null) refuse("bad-position", "tour", "a tour or an array of squares", tour);
  // A graph's vertices may be named by numbers.
  if (!(problem?.graph && Array.isArray(tour))) refuseBareIndices(tour);
  const data = (Array.isArray(tour) ? { squares: tour } : tour) as TourData;
  const asked = problem === undefined ? data : problem;
  checkCall(VERIFY_TOUR, asked);
  requireObject("bad-board", "the board", asked);
  const checked = problemFor(asked, data);
  const { grid } = checked;
  const traced = traceTour(data, grid);
  const fault = judgeOf(checked)(traced.path, 0) ?? traced.fault;
  if (fault) return { legal: false, complete: false, closed: false, fault };
  const complete = traced.path.length === squareCount(grid);
  return { legal: true, complete, closed: complete && closesLoop(grid, traced.path) };
}
