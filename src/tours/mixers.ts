import { gridIn } from "../problem/check.js";
import { generatorOf, groupsOf, keepsDrawing } from "../rules/symmetry/groups.js";
import { Random } from "../runtime/random.js";
import { quotientGraphOf } from "../solvers/quotient/quotient.js";
import { Mixer } from "../solvers/random/mixer.js";
import { poseFolded, posePlain } from "../solvers/random/multigraph.js";
import type { Find } from "../solvers/solver.js";
import { isTour } from "../solvers/solver.js";
import { findAny } from "./finders.js";

export const MOST_RANDOM = 40_000;
export const findRandom: Find = (instance, options, budget) => {
  const random = new Random(options.seed);
  const tour = findAny(instance, { engine: options.engine, seed: random.next() }, budget);
  if (!isTour(tour)) return tour;
  const groups = groupsOf(instance).filter((group) =>
    keepsDrawing(generatorOf(gridIn(instance), group), tour, 0, tour.length, instance.closed),
  );
  const posed =
    groups.length > 0
      ? poseFolded(instance, quotientGraphOf(instance, groups[0], budget), tour)
      : posePlain(instance, tour);
  return new Mixer(instance, posed, random, budget).next();
};
