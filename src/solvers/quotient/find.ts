// Finds a symmetric tour: another finder solves a quotient, and its answer is lifted to the board.

import { TRIVIAL } from "../../board/symmetry.js";
import type { Edge } from "../../graph/edge-set.js";
import { EdgeSet, edgesAlong } from "../../graph/edge-set.js";
import type { Indices } from "../../graph/types.js";
import type { SearchOptions } from "../../input/options.js";
import type { Demands } from "../../instance/demands.js";
import type { Instance } from "../../instance/instance.js";
import { compile, startingOn } from "../../instance/instance.js";
import { cluesOf, givensOf } from "../../rules/clues/clues.js";
import type { Budget } from "../../runtime/budget.js";
import { unlessSpent } from "../../runtime/budget.js";
import { Random } from "../../runtime/random.js";
import { plainReason } from "../certificates/certify.js";
import { findByRestarts } from "../numbering/find.js";
import { NumberingSearch } from "../numbering/search.js";
import type { Find, Finder, Finding } from "../solver.js";
import { findInTurns, isTour } from "../solver.js";
import { withGapsFilled } from "./fill-gaps.js";
import { anyLiftOf } from "./lift.js";
import type { Quotient } from "./quotient.js";
import { casesOf, generates, SYMMETRIC } from "./quotient.js";

type Found = Indices | "none" | "unknown";

/** Searches the quotient for a tour that lifts to a tour of the parent, and returns the lifted tour. */
function findLifted(quotient: Quotient, find: Find, options: SearchOptions, budget: Budget, random: Random): Found {
  const { parent, orbits } = quotient;
  const lift = anyLiftOf(quotient, random);
  // Whether a cycle can lift to one loop depends only on its edges with a voltage that generates the group.
  const matters = ([a, b]: Edge): boolean => orbits.voltagesOf(a, b).some((kind) => generates(kind, orbits.group));

  function tryEveryTour(instance: Instance): Found {
    if (instance.contradiction) return "none";
    if (givensOf(instance).length > 0)
      return findByRestarts(new NumberingSearch(instance, options), budget, { random }, lift);
    for (const start of random.shuffled(instance.graph.vertices())) {
      const found = tryEveryTour(startingOn(instance, start));
      if (found !== "none") return found;
    }
    return "none";
  }

  function search(instance: Instance): Found {
    const path = find(instance, { engine: options.engine, seed: random.next() }, budget);
    if (!isTour(path)) return path === "unknown" ? path : "none";
    const tour = lift(path);
    if (tour) return tour;
    // Clues, or a board too small to fold, can reject a tour for any of its moves.
    if (cluesOf(parent).length > 0 || orbits.group === TRIVIAL) return tryEveryTour(instance);
    // This tour has no lift, so a tour with a lift must differ from it on an edge that `matters`. Each such edge is
    // tried in turn as the first difference.
    const used = new EdgeSet(edgesAlong([...path, ...(instance.closed ? [path[0]] : [])]));
    let demands: Demands = instance;
    const decide = (edge: Edge, isMade: boolean): Demands =>
      isMade
        ? { ...demands, demanded: demands.demanded.with([edge]) }
        : { ...demands, whole: demands.whole.withoutEdges([edge]) };
    for (const edge of random.shuffled(instance.graph.edges().filter(matters))) {
      if (demands.demanded.has(...edge)) continue;
      const other = budget.isSpent() ? "unknown" : search(compile(decide(edge, !used.has(...edge))));
      if (other !== "none") return other;
      demands = decide(edge, used.has(...edge));
    }
    return "none";
  }
  return search(quotient.instance);
}

/** A tour of the parent, lifted from any one of these quotients. `find` solves the quotients. */
export function findAmong(quotients: readonly Quotient[], find: Find, options: SearchOptions, budget: Budget): Found {
  const random = new Random(options.seed ?? 0);
  return findInTurns(quotients, budget, (quotient, turn) => findLifted(quotient, find, options, turn, random));
}

/** The steps of the whole search's first turn, and those of each search within a guess. */
const CLUED = { steps: 64, stepsAGuess: 8 };

function findByGuess(parent: Instance, find: Find, options: SearchOptions, budget: Budget): Indices | undefined {
  function briefly(search: (brief: Budget) => Finding): Indices | undefined {
    const found = unlessSpent(() => search(budget.limitedTo(CLUED.stepsAGuess)));
    return isTour(found) ? found : undefined;
  }
  const narrowed = withGapsFilled(parent, new Random(options.seed), (plain) =>
    briefly((brief) => find(plain, options, brief)),
  );
  return narrowed && briefly((brief) => findAmong(casesOf(narrowed, brief).quotients, find, options, brief));
}

export function symmetricFinder(find: Find): Finder {
  const findSymmetric: Find = (parent, options, budget) => {
    const reason = plainReason(parent);
    if (reason) return reason;
    const { quotients, obstacles } = casesOf(parent, budget);
    if (obstacles.every(Boolean)) return { code: "symmetry", message: obstacles.join(". Likewise ") };
    if (cluesOf(parent).length === 0) return findAmong(quotients, find, options, budget);
    // The whole search takes turns with guesses.
    const random = new Random(options.seed ?? 0);
    for (let steps = CLUED.steps; ; steps *= 2) {
      const found = findAmong(quotients, find, options, budget.limitedTo(steps));
      if (found !== "unknown" || budget.isSpent()) return found;
      for (let guesses = steps / CLUED.stepsAGuess; guesses > 0; guesses--) {
        const tour = findByGuess(parent, find, { ...options, seed: random.next() }, budget);
        if (tour) return tour;
      }
    }
  };
  return { ...SYMMETRIC, find: (...call) => unlessSpent(() => findSymmetric(...call)) };
}
