import { requireAtMost } from "../board/grid.js";
import type { Problem } from "../board/types.js";
import { checkEngine } from "../engine/index.js";
import { PROBLEM_FIELDS } from "../input/fields.js";
import type { SearchOptions } from "../input/options.js";
import { SEARCH_OPTIONS } from "../input/options.js";
import type { Signature } from "../input/signature.js";
import { checkCall } from "../input/signature.js";
import { givensOf } from "../problem/clues.js";
import { toInstance } from "../problem/instance.js";
import { searchBudget, unlessSpent } from "../runtime/budget.js";
import { MOST_NUMBERED } from "../solvers/numbering/search.js";
import { isTour } from "../solvers/solver.js";
import { solve } from "../tours/find.js";
import { tourMaker } from "../tours/tour.js";
import { anotherTour } from "./another-tour.js";
import { Deducer, hardestOf } from "./deduce.js";
import type { PuzzleSolution } from "./types.js";

const SOLVE_PUZZLE: Signature = { name: "solvePuzzle", fields: PROBLEM_FIELDS, options: SEARCH_OPTIONS };

/** Says whether a puzzle has exactly one solution; and if so how hard it is, and how a person could find it. */
export function solvePuzzle(puzzle: Problem, options: SearchOptions = {}): PuzzleSolution {
  checkCall(SOLVE_PUZZLE, puzzle, options);
  checkEngine(options);
  const instance = toInstance(puzzle);
  const { problem } = instance;
  requireAtMost(MOST_NUMBERED, problem.grid, "a puzzle");
  const budget = searchBudget(options);
  const result = solve(instance, options);
  if (result.status !== "found") return result;
  const { tour } = result;
  const other = anotherTour(instance, tour.indices, options, budget);
  if (isTour(other)) return { status: "several", tours: [tour, tourMaker(problem.grid)(other)] };
  const deductions =
    other === "none"
      ? unlessSpent(() => new Deducer(problem).deductions(givensOf(problem), tour.indices, budget))
      : other;
  if (deductions === "unknown") return { status: "unknown" };
  return { status: "unique", tour, difficulty: hardestOf(deductions), deductions };
}
