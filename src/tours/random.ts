import type { Problem } from "../board/types.js";
import { checkEngine } from "../engine/index.js";
import { requireAtMost } from "../graph/graph.js";
import type { SearchOptions } from "../input/options.js";
import { SEARCH_OPTIONS } from "../input/options.js";
import type { Instance } from "../instance/instance.js";
import { toInstance } from "../problem/check.js";
import { PROBLEM_FIELDS } from "../problem/fields.js";
import { toPlainProblem } from "../problem/plain-problem.js";
import type { Signature } from "../problem/signature.js";
import { checkCall } from "../problem/signature.js";
import { searchBudget } from "../runtime/budget.js";
import { remembered } from "../runtime/remember.js";
import type { FindResult } from "./find.js";
import { solve } from "./find.js";
import { findRandom, MOST_RANDOM } from "./mixers.js";

const RANDOM_TOUR: Signature = { name: "randomTour", fields: PROBLEM_FIELDS, options: SEARCH_OPTIONS };

/** What is worked out about an instance is kept with it, and callers often draw many tours of one problem. */
const latestInstance = /* @__PURE__ */ remembered<Instance>();

/** As `findTour`, but the tour is well mixed. Without a seed it differs from call to call. */
export function randomTour(problem: Problem = {}, options: SearchOptions = {}): FindResult {
  checkCall(RANDOM_TOUR, problem, options);
  checkEngine(options);
  const compiled = toInstance(problem);
  requireAtMost(MOST_RANDOM, compiled.graph, "a random tour");
  const instance = latestInstance(toPlainProblem(compiled), () => compiled);
  return solve(instance, options, searchBudget(options), findRandom);
}
