// Makes a puzzle whose numbers are waypoints. Every square of a tour begins as one, and they are dropped in random order,
// each only if the rest still force the tour. Dropping a waypoint never rules a tour out, so one that is needed when it is
// tried is still needed at the end.

import type { Indices } from "../graph/types.js";
import type { Options } from "../input/options.js";
import type { Instance } from "../instance/instance.js";
import { compile } from "../instance/instance.js";
import { givensOf } from "../rules/clues/clues.js";
import { waypointsOf, withWaypoints } from "../rules/through/rule.js";
import type { Budget } from "../runtime/budget.js";
import type { Random } from "../runtime/random.js";
import { anotherTour } from "./another-tour.js";
import { Deducer } from "./deduce.js";
import type { Difficulty } from "./types.js";

export interface Route {
  /** From the tour's first square to its last. */
  readonly waypoints: readonly number[];
  readonly difficulty: Difficulty;
}

/** Throws `timeout` once the budget is spent, since waypoints may then be left that could be spared. */
export function routeOf(
  instance: Instance,
  tour: Indices,
  wanted: Difficulty,
  options: Options,
  random: Random,
  budget: Budget,
): Route {
  const [start, end] = [tour[0], tour[tour.length - 1]];
  const demands = { ...instance, opening: instance.opening.length > 0 ? instance.opening : [start], end };
  const [deducer, givens] = [new Deducer(demands), givensOf(demands)];
  function forcesTour(waypoints: readonly number[]): boolean {
    budget.check();
    deducer.setWaypoints(waypoints);
    if (wanted !== "expert") return deducer.derives(givens, wanted, budget);
    const other = anotherTour(compile(withWaypoints(demands, waypoints)), tour, options, budget);
    if (other === "unknown") budget.check();
    return other === "none";
  }
  const kept = new Set([start, end, ...waypointsOf(instance)]);
  let waypoints = Array.from(tour);
  for (const square of random.shuffled(waypoints)) {
    const others = waypoints.filter((other) => other !== square);
    if (!kept.has(square) && forcesTour(others)) waypoints = others;
  }
  deducer.setWaypoints(waypoints);
  return { waypoints, difficulty: deducer.levelOf(givens, budget) };
}
