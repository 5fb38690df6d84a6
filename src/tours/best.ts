import type { Problem } from "../board/types.js";
import { checkEngine } from "../engine/index.js";
import { KnightwiseError } from "../error.js";
import { requireAtMost } from "../graph/graph.js";
import { FLAG } from "../input/allowed.js";
import type { SearchOptions } from "../input/options.js";
import { SEARCH_OPTIONS } from "../input/options.js";
import type { Instance } from "../instance/instance.js";
import { gridIn, toInstance } from "../problem/check.js";
import { PROBLEM_FIELDS } from "../problem/fields.js";
import type { Signature } from "../problem/signature.js";
import { checkCall } from "../problem/signature.js";
import type { Budget } from "../runtime/budget.js";
import { searchBudget, unlessSpent } from "../runtime/budget.js";
import { Random } from "../runtime/random.js";
import { optimise } from "../solvers/best/optimise.js";
import { PricedGraph } from "../solvers/best/priced-graph.js";
import { Standing } from "../solvers/best/standing.js";
import type { Cost } from "./costs.js";
import { COST, toObjective } from "./costs.js";
import type { FindResult } from "./find.js";
import { solve } from "./find.js";
import { findAny } from "./finders.js";
import { listTours, MOST_LISTED } from "./listers.js";
import type { Tour } from "./tour.js";
import { tourMaker } from "./tour.js";

export interface BestFound {
  status: "found";
  tour: Tour;
  value: number;
  /** Whether no tour is better. */
  proven: boolean;
  /** What no tour can beat. It equals `value` once that is proved. */
  bound: number;
  /** How many undirected tours have the best value. It is left out unless it was asked for and there was time. */
  ties?: bigint;
}

export type BestResult = BestFound | Exclude<FindResult, { status: "found" }>;

export type BestOptions = SearchOptions &
  ({ minimize: Cost; maximize?: undefined } | { maximize: Cost; minimize?: undefined }) & {
    ties?: boolean | undefined;
    /** Is given the answer so far, whenever its value or its bound has moved. */
    onImprove?: ((soFar: BestFound) => void) | undefined;
  };

const BEST_TOUR: Signature = {
  name: "bestTour",
  fields: PROBLEM_FIELDS,
  options: [...SEARCH_OPTIONS, "onImprove"],
  narrows: { minimize: COST, maximize: COST, ties: FLAG },
};

const MOST_OPTIMISED = 100_000;

function search(instance: Instance, options: BestOptions, budget: Budget): BestResult {
  requireAtMost(MOST_OPTIMISED, { vertexCount: instance.whole.span }, "the search for a best tour");
  const goal = options.minimize === undefined ? "maximize" : "minimize";
  const objective = toObjective(gridIn(instance), goal, options[goal] as Cost);
  const first = solve(instance, options, budget);
  if (first.status !== "found") return first;
  if (instance.whole.vertexCount === 1) {
    const found = { ...first, value: 0, proven: true, bound: 0 };
    options.onImprove?.(found);
    return { ...found, ...(options.ties && { ties: 1n }) };
  }
  const random = new Random(options.seed ?? 0);
  const standing = new Standing(new PricedGraph(instance, objective, budget), first.tour.indices, random);
  const makeTour = tourMaker(gridIn(instance));
  const signed = (cost: number): number => (goal === "minimize" ? cost + 0 : 0 - cost);
  const soFar = (): BestFound => ({
    status: "found",
    tour: makeTour(standing.tour.slice()),
    value: signed(standing.value),
    proven: standing.isProven,
    bound: signed(standing.bound),
  });
  const { engine } = options;
  const isListable = instance.graph.vertexCount <= MOST_LISTED;
  const list = isListable ? () => listTours(instance, { engine, undirected: true }, budget) : undefined;
  const pauses = optimise(standing, { ...options, find: findAny, list, random, budget });
  for (let gap = Infinity, isOver = false; ; ) {
    if (standing.value - standing.bound < gap) options.onImprove?.(soFar());
    gap = standing.value - standing.bound;
    if (isOver) return { ...soFar(), ...(options.ties && standing.ties !== undefined && { ties: standing.ties }) };
    isOver = budget.isSpent() || unlessSpent(() => pauses.next().done) !== false;
  }
}

/** The tour with the least or the most of a cost. If time runs out, the best so far and a bound. */
export function bestTour(problem: Problem = {}, options: BestOptions): BestResult {
  checkCall(BEST_TOUR, problem, options);
  if ((options?.minimize === undefined) === (options?.maximize === undefined))
    throw new KnightwiseError(
      "bad-option",
      'bestTour takes one of minimize and maximize, such as { minimize: "turns" }',
    );
  checkEngine(options);
  const budget = searchBudget(options);
  const instance = unlessSpent(() => toInstance(problem, budget));
  const result = instance === "unknown" ? instance : unlessSpent(() => search(instance, options, budget));
  return result === "unknown" ? { status: "unknown" } : result;
}
