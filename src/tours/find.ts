import type { Problem } from "../board/types.js";
import { checkEngine } from "../engine/index.js";
import { PROBLEM_FIELDS } from "../input/fields.js";
import type { SearchOptions } from "../input/options.js";
import { SEARCH_OPTIONS } from "../input/options.js";
import type { Signature } from "../input/signature.js";
import { checkCall } from "../input/signature.js";
import { fitsBitboard } from "../problem/bitboard-instance.js";
import type { Instance } from "../problem/instance.js";
import { toInstance } from "../problem/instance.js";
import type { Reason } from "../problem/reason.js";
import { searchBudget } from "../runtime/budget.js";
import { findReason } from "../solvers/certificates/certify.js";
import type { Find } from "../solvers/solver.js";
import { isTour } from "../solvers/solver.js";
import { findAny } from "./choose.js";
import type { Tour } from "./tour.js";
import { tourMaker } from "./tour.js";

export type FindResult =
  { status: "found"; tour: Tour } | { status: "impossible"; reason: Reason } | { status: "unknown" };

const FIND_TOUR: Signature = { name: "findTour", fields: PROBLEM_FIELDS, options: SEARCH_OPTIONS };

/** A complete search proves that there is no tour, but a person cannot check it, so a reason is sought after it. */
export function solve(instance: Instance, options: SearchOptions, find: Find = findAny): FindResult {
  const budget = searchBudget(options);
  const finding = find(instance, options, budget);
  if (isTour(finding)) return { status: "found", tour: tourMaker(instance.problem.grid)(finding) };
  if (typeof finding === "object") return { status: "impossible", reason: finding };
  const hasSought = finding === "unknown" && !fitsBitboard(instance);
  const reason = hasSought ? undefined : findReason(instance, budget);
  if (!reason && finding === "unknown") return { status: "unknown" };
  return {
    status: "impossible",
    reason: reason ?? { code: "exhausted", message: "a complete search ruled out every path" },
  };
}

/** A tour, or a proof that there is none, or "unknown" if time ran out. */
export function findTour(problem: Problem = {}, options: SearchOptions = {}): FindResult {
  checkCall(FIND_TOUR, problem, options);
  checkEngine(options);
  return solve(toInstance(problem), options);
}
