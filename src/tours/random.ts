import type { Problem } from "../board/types.js";
import { checkEngine } from "../engine/index.js";
import { requireAtMost } from "../graph/graph.js";
import type { SearchOptions } from "../input/options.js";
import { SEARCH_OPTIONS } from "../input/options.js";
import { toInstance } from "../problem/check.js";
import { PROBLEM_FIELDS } from "../problem/fields.js";
import type { Signature } from "../problem/signature.js";
import { checkCall } from "../problem/signature.js";
import { searchBudget } from "../runtime/budget.js";
import type { FindResult } from "./find.js";
import { solve } from "./find.js";
import { findRandom, MOST_RANDOM } from "./mixers.js";

const RANDOM_TOUR: Signature = { name: "randomTour", fields: PROBLEM_FIELDS, options: SEARCH_OPTIONS };

/** As `findTour`, but the tour is well mixed. Without a seed it differs from call to call. */
export function randomTour(problem: Problem = {}, options: SearchOptions = {}): FindResult {
  checkCall(RANDOM_TOUR, problem, options);
  checkEngine(options);
  const instance = toInstance(problem);
  requireAtMost(MOST_RANDOM, instance.graph, "a random tour");
  return solve(instance, options, searchBudget(options), findRandom);
}
