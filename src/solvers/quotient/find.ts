// Finds a symmetric tour: it has a quotient solved, and lifts the answer.

import type { Edge } from "../../board/edge-set.js";
import { EdgeSet, edgesAlong } from "../../board/edge-set.js";
import { TRIVIAL } from "../../board/symmetry.js";
import type { Indices } from "../../board/types.js";
import type { SearchOptions } from "../../input/options.js";
import { givensOf } from "../../problem/clues.js";
import type { Instance } from "../../problem/instance.js";
import { compile, reverseTour } from "../../problem/instance.js";
import { groupsOf } from "../../problem/symmetric.js";
import type { Budget } from "../../runtime/budget.js";
import { unlessSpent } from "../../runtime/budget.js";
import { Random } from "../../runtime/random.js";
import { plainReason } from "../certificates/certify.js";
import { findByRestarts } from "../numbering/find.js";
import { NumberingSearch } from "../numbering/search.js";
import type { Find, Finder, Solver } from "../solver.js";
import { ANY_GRAPH, isTour } from "../solver.js";
import { anyLiftOf } from "./lift.js";
import type { Quotient } from "./quotient.js";
import { generates, quotientGraphOf, quotientsOf } from "./quotient.js";
import { obstacleTo } from "./reasons.js";

export const SYMMETRIC: Solver = {
  honours: [...ANY_GRAPH, "clues", "symmetry"],
  fits: ({ features }) => features.includes("symmetry"),
};

/** The quotients that may have tours, for each group that the problem allows; and why a group has none, if that is plain. */
export function casesOf(whole: Instance, budget: Budget): { quotients: Quotient[]; obstacles: (string | undefined)[] } {
  const quotients: Quotient[] = [];
  const obstacles = groupsOf(whole.problem).map((group) => {
    const orbits = quotientGraphOf(whole, group, budget);
    const obstacle = obstacleTo(whole, group, orbits);
    for (const quotient of obstacle ? [] : quotientsOf(whole, group, orbits)) {
      budget.tick(orbits.area);
      quotients.push(quotient);
    }
    return obstacle;
  });
  return { quotients, obstacles };
}

type Found = Indices | "none" | "unknown";

/** A tour of the quotient that has a lift. */
function findLifted(quotient: Quotient, find: Find, options: SearchOptions, budget: Budget, random: Random): Found {
  const { whole, orbits } = quotient;
  const lift = anyLiftOf(quotient, random);
  // Whether a cycle lifts to one loop depends only on which of these it has.
  const matters = ([a, b]: Edge): boolean => orbits.voltagesOf(a, b).some((kind) => generates(kind, orbits.group));

  function tryEveryTour(instance: Instance): Found {
    if (instance.contradiction) return "none";
    if (givensOf(instance.problem).length > 0)
      return findByRestarts(new NumberingSearch(instance, options), budget, { random }, lift);
    for (const start of random.shuffled(instance.graph.vertices())) {
      const found = tryEveryTour(compile({ ...instance.problem, opening: [start] }));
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
    if (whole.problem.clues.length > 0 || orbits.group === TRIVIAL) return tryEveryTour(instance);
    // Every other tour agrees with this one on the first few of those edges, and differs on the next.
    const used = new EdgeSet(edgesAlong([...path, ...(instance.problem.closed ? [path[0]] : [])]));
    let { problem } = instance;
    const decide = (edge: Edge, isMade: boolean): typeof problem => {
      const field = isMade ? "required" : "forbidden";
      return { ...problem, [field]: new EdgeSet([...problem[field].edges, edge]) };
    };
    for (const edge of random.shuffled(instance.graph.edges().filter(matters))) {
      if (problem.required.has(...edge)) continue;
      const other = budget.isSpent() ? "unknown" : search(compile(decide(edge, !used.has(...edge))));
      if (other !== "none") return other;
      problem = decide(edge, used.has(...edge));
    }
    return "none";
  }
  return search(quotient.instance);
}

/** The quotients take turns, each with this many steps at first and then with more, since one may be hard and another easy. */
const TURN = { steps: 256, growth: 4 };

/** `find` solves the quotients. With `isMixed` they are tried in random order, and the tour runs either way. */
export function symmetricFinder(find: Find, isMixed: boolean): Finder {
  const findSymmetric: Find = (whole, options, budget) => {
    const reason = plainReason(whole);
    if (reason) return reason;
    const random = new Random(isMixed ? options.seed : (options.seed ?? 0));
    const { quotients, obstacles } = casesOf(whole, budget);
    if (obstacles.every(Boolean)) return { code: "symmetry", message: obstacles.join(". Likewise ") };
    let open = isMixed ? random.shuffled(quotients) : quotients;
    for (let steps = TURN.steps; open.length > 0; steps *= TURN.growth) {
      const undecided: Quotient[] = [];
      for (const quotient of open) {
        const found = findLifted(quotient, find, options, open.length > 1 ? budget.limitedTo(steps) : budget, random);
        if (isTour(found)) return isMixed && whole.reversible && random.next() < 0 ? reverseTour(whole, found) : found;
        if (found === "unknown" && budget.isSpent()) return found;
        if (found === "unknown") undecided.push(quotient);
      }
      open = undecided;
    }
    return "none";
  };
  return { ...SYMMETRIC, find: (...call) => unlessSpent(() => findSymmetric(...call)) };
}
