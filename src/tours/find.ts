import type { Problem } from "../board/types.js";
import { checkEngine } from "../engine/index.js";
import type { SearchOptions } from "../input/options.js";
import { SEARCH_OPTIONS } from "../input/options.js";
import { fitsBitboard } from "../instance/bitboard-instance.js";
import type { Instance } from "../instance/instance.js";
import { compile } from "../instance/instance.js";
import type { Reason } from "../instance/reason.js";
import { gridIn, toInstance } from "../problem/check.js";
import { PROBLEM_FIELDS } from "../problem/fields.js";
import type { Signature } from "../problem/signature.js";
import { checkCall } from "../problem/signature.js";
import type { Budget } from "../runtime/budget.js";
import { searchBudget, unlessSpent } from "../runtime/budget.js";
import { findReason } from "../solvers/certificates/certify.js";
import type { Find } from "../solvers/solver.js";
import { isTour } from "../solvers/solver.js";
import { listed } from "../words.js";
import { findAny } from "./finders.js";
import type { Tour } from "./tour.js";
import { tourMaker } from "./tour.js";

export type FindResult =
  { status: "found"; tour: Tour } | { status: "impossible"; reason: Reason } | { status: "unknown" };

const FIND_TOUR: Signature = { name: "findTour", fields: PROBLEM_FIELDS, options: SEARCH_OPTIONS };

/** A search of this many steps tells whether a closed tour is worth suggesting. */
const ADVICE_STEPS = 64;

/** A symmetry often rules out every open drawing, since the move that closes a tour is drawn only if that is asked for. */
function withAdvice(reason: Reason, instance: Instance, options: SearchOptions, budget: Budget): Reason {
  const drawingRules = instance.rules.filter(({ isOfDrawing }) => isOfDrawing).map(({ field }) => field);
  if (instance.closed || drawingRules.length === 0) return reason;
  const loop = findAny(compile({ ...instance, closed: true }), options, budget.limitedTo(ADVICE_STEPS));
  if (!isTour(loop) && loop !== "unknown") return reason;
  const advice = `only a closed tour can have this ${listed(drawingRules)}, so ask for one`;
  return { ...reason, message: `${reason.message}; ${advice}` };
}

/** A complete search proves that there is no tour, but a person cannot check it, so a reason is sought after it. */
export function solve(instance: Instance, options: SearchOptions, budget: Budget, find: Find = findAny): FindResult {
  const finding = find(instance, options, budget);
  if (isTour(finding)) return { status: "found", tour: tourMaker(gridIn(instance))(finding) };
  const hasSought = finding === "unknown" && !fitsBitboard(instance);
  const found = typeof finding === "object" ? finding : hasSought ? undefined : findReason(instance, budget);
  if (!found && finding === "unknown") return { status: "unknown" };
  const reason = found ?? { code: "exhausted", message: "a complete search ruled out every path" };
  return { status: "impossible", reason: withAdvice(reason, instance, options, budget) };
}

/** A tour, or a proof that there is none, or "unknown" if time ran out. */
export function findTour(problem: Problem = {}, options: SearchOptions = {}): FindResult {
  checkCall(FIND_TOUR, problem, options);
  checkEngine(options);
  const budget = searchBudget(options);
  const instance = unlessSpent(() => toInstance(problem, budget));
  return instance === "unknown" ? { status: "unknown" } : solve(instance, options, budget);
}
