import type { Problem } from "../board/types.js";
import { checkEngine } from "../engine/index.js";
import { KnightwiseError } from "../error.js";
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
import type { Slices } from "../solvers/batch.js";
import { costOfTour, type Objective } from "../solvers/best/objective.js";
import { optimise } from "../solvers/best/optimise.js";
import { PricedGraph } from "../solvers/best/priced-graph.js";
import { Standing } from "../solvers/best/standing.js";
import { grouped } from "../words.js";
import type { Cost } from "./costs.js";
import { COST, toObjective } from "./costs.js";
import type { FindResult } from "./find.js";
import { solve } from "./find.js";
import { findAny } from "./finders.js";
import { listTours, requireListable } from "./listers.js";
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

/** The answer so far, with the least cost as the best. */
type SoFar = Pick<Standing, "tour" | "value" | "bound" | "ties">;

/** Gives the answer so far at each pause, until it is complete. It may throw `timeout`. */
function* improve(
  instance: Instance,
  objective: Objective,
  first: SoFar,
  options: BestOptions,
  budget: Budget,
): Generator<SoFar> {
  const random = new Random(options.seed ?? 0);
  const standing = new Standing(new PricedGraph(instance, objective, budget), first.tour, random);
  function list(): Slices {
    requireListable(instance);
    return listTours(instance, { engine: options.engine, undirected: true }, budget);
  }
  yield standing;
  for (const _ of optimise(standing, { ...options, find: findAny, list, random, budget })) yield standing;
}

function search(instance: Instance, options: BestOptions, budget: Budget): BestResult {
  if (instance.whole.span > MOST_OPTIMISED)
    throw new KnightwiseError(
      "too-large",
      `a best tour takes a board of at most 100,000 squares, not ${grouped(instance.whole.span)}`,
    );
  const goal = options.minimize === undefined ? "maximize" : "minimize";
  const objective = toObjective(gridIn(instance), goal, options[goal] as Cost);
  const found = solve(instance, options, budget);
  if (found.status !== "found") return found;
  const tour = found.tour.indices;
  const value = costOfTour(objective, tour, instance.closed);
  const isAlone = tour.length === 1;
  let soFar: SoFar = { tour, value, bound: isAlone ? value : objective.least, ties: isAlone ? 1n : undefined };
  const makeTour = tourMaker(gridIn(instance));
  // Either way, a zero has no sign.
  const signed = (cost: number): number => (goal === "minimize" ? 0 + cost : 0 - cost);
  const answer = (): BestFound => ({
    status: "found",
    tour: makeTour(soFar.tour.slice()),
    value: signed(soFar.value),
    proven: soFar.bound >= soFar.value,
    bound: signed(soFar.bound),
  });
  const steps = improve(instance, objective, soFar, options, budget);
  for (let gap = Infinity; ; ) {
    if (soFar.value - soFar.bound < gap) options.onImprove?.(answer());
    gap = soFar.value - soFar.bound;
    const step = isAlone || budget.isSpent() ? "unknown" : unlessSpent(() => steps.next());
    if (step === "unknown" || step.done) break;
    soFar = step.value;
  }
  return { ...answer(), ...(options.ties && soFar.ties !== undefined && { ties: soFar.ties }) };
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
  return instance === "unknown" ? { status: "unknown" } : search(instance, options, budget);
}
