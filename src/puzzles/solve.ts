import type { Problem } from "../board/types.js";
import { checkEngine } from "../engine/index.js";
import { requireAtMost } from "../graph/graph.js";
import type { SearchOptions } from "../input/options.js";
import { SEARCH_OPTIONS } from "../input/options.js";
import { gridIn, toInstance } from "../problem/check.js";
import { PROBLEM_FIELDS } from "../problem/fields.js";
import type { Signature } from "../problem/signature.js";
import { checkCall } from "../problem/signature.js";
import { givensOf } from "../rules/clues/clues.js";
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
  requireAtMost(MOST_NUMBERED, instance.whole, "a puzzle");
  const budget = searchBudget(options);
  const result = solve(instance, options, budget);
  if (result.status !== "found") return result;
  const { tour } = result;
  const other = anotherTour(instance, tour.indices, options, budget);
  if (isTour(other)) return { status: "several", tours: [tour, tourMaker(gridIn(instance))(other)] };
  const deductions =
    other === "none"
      ? unlessSpent(() => new Deducer(instance).deductions(givensOf(instance), tour.indices, budget))
      : other;
  if (deductions === "unknown") return { status: "unknown" };
  return { status: "unique", tour, difficulty: hardestOf(deductions), deductions };
}
