import type { Indices } from "../graph/types.js";
import type { Options } from "../input/options.js";
import type { Instance } from "../instance/instance.js";
import { reverseTour } from "../instance/instance.js";
import type { Clue } from "../rules/clues/clues.js";
import type { Budget } from "../runtime/budget.js";
import { unlessSpent } from "../runtime/budget.js";
import { partOf } from "../solvers/batch.js";
import { canBeNumbered, NUMBERING, NumberingSearch } from "../solvers/numbering/search.js";
import { isTour, takes } from "../solvers/solver.js";
import { listTours } from "../tours/listers.js";

type Outcome = Indices | "none" | "unknown";

const takesNumbering = (instance: Instance): boolean =>
  instance.features.length === 0 ? canBeNumbered(instance) : takes(NUMBERING, instance, undefined);

/** A solution other than `tour`. `barred`, if given, is a number of `tour` that every other solution is known to lack. */
export function anotherTour(
  instance: Instance,
  tour: Indices,
  { engine }: Options,
  budget: Budget,
  barred?: Clue,
): Outcome {
  const differs = (other: Indices): boolean => other.some((square, place) => square !== tour[place]);
  if (tour.length === 1) return "none";
  if (instance.reversible) return reverseTour(instance, tour.slice());
  if (!takesNumbering(instance)) {
    return unlessSpent((): Outcome => {
      for (const batch of listTours(instance, { engine, undirected: false }, budget)) {
        const other = [0, 1].slice(0, batch.count).map((at) => partOf(batch, at, at + 1).indices.slice());
        if (other.some(differs)) return other.find(differs) as Indices;
        budget.check();
      }
      return "none";
    });
  }
  const search = new NumberingSearch(instance, { engine }).begin({ guide: tour, barred });
  const first = search.nextTour(budget);
  return isTour(first) && !differs(first) ? search.nextTour(budget) : first;
}
