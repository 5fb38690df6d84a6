import { requireAtMost } from "../board/grid.js";
import type { Problem } from "../board/types.js";
import { checkEngine } from "../engine/index.js";
import { PROBLEM_FIELDS } from "../input/fields.js";
import type { SearchOptions } from "../input/options.js";
import { SEARCH_OPTIONS } from "../input/options.js";
import type { Signature } from "../input/signature.js";
import { checkCall } from "../input/signature.js";
import { toInstance } from "../problem/instance.js";
import { findRandom, MOST_RANDOM } from "./choose.js";
import type { FindResult } from "./find.js";
import { solve } from "./find.js";

const RANDOM_TOUR: Signature = { name: "randomTour", fields: PROBLEM_FIELDS, options: SEARCH_OPTIONS };

/** As `findTour`, but the tour is well mixed. Without a seed it differs from call to call. */
export function randomTour(problem: Problem = {}, options: SearchOptions = {}): FindResult {
  checkCall(RANDOM_TOUR, problem, options);
  checkEngine(options);
  const instance = toInstance(problem);
  requireAtMost(MOST_RANDOM, instance.graph.grid, "a random tour");
  return solve(instance, options, findRandom);
}
