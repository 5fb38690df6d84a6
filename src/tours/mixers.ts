// The methods of drawing one random tour, in order of preference.

import { gridOf } from "../board/board-graph.js";
import type { Indices } from "../graph/types.js";
import { fixedSquares } from "../instance/demands.js";
import type { Instance } from "../instance/instance.js";
import { judgeOf } from "../instance/violation.js";
import { cluesOf } from "../rules/clues/clues.js";
import { freeWaypointsOf } from "../rules/through/rule.js";
import { unlessSpent } from "../runtime/budget.js";
import { Random } from "../runtime/random.js";
import { splitOf } from "../solvers/directed/split-graph.js";
import { findByRestarts } from "../solvers/numbering/find.js";
import { canBeNumbered, NumberingSearch } from "../solvers/numbering/search.js";
import { renumbered } from "../solvers/random/renumber.js";
import { walkOf } from "../solvers/random/walk.js";
import { drawByDiagrams } from "../solvers/sampling/by-diagrams.js";
import { drawByPairedTables } from "../solvers/sampling/by-tables.js";
import type { Draw, Means } from "../solvers/sampling/sampler.js";
import type { Find, Solver, Task } from "../solvers/solver.js";
import { isTour, select } from "../solvers/solver.js";
import { smallDiagramOf } from "../solvers/sweep/counted-diagram.js";
import { findAny } from "./finders.js";
import { drawFromListing } from "./samplers.js";

export const MOST_RANDOM = 40_000;

/** What an exact draw may cost. The last instance's is kept, so a loop of calls pays once. */
const EXACT = {
  /** A listing, where the tours are likely to be few: on a small board, or with rules. */
  mostListedSquares: 36,
  listing: { bytes: 2 ** 16, slices: 40 },
  ruledListing: { bytes: 2 ** 22, slices: 100 },
  /** Tables or a diagram, where the board is long and narrow, which is where worms are slowest. */
  widestSide: 4,
  leastRatio: 6,
  tableBytes: 2 ** 26,
  statesASquare: 1500,
  mostStates: 1_000_000,
};

function exactDrawOf(instance: Instance, means: Means): Draw | undefined {
  const { graph, features } = instance;
  const isRuled = features.some((feature) => feature !== "symmetry");
  const size = graph.vertexCount / (features.includes("symmetry") ? 2 : 1);
  if (isRuled || size <= EXACT.mostListedSquares)
    return drawFromListing(instance, isRuled ? EXACT.ruledListing : EXACT.listing, means);
  const grid = gridOf(graph);
  const side = grid ? Math.min(grid.width, grid.height) : 0;
  if (side > EXACT.widestSide || graph.vertexCount < EXACT.leastRatio * side * side) return undefined;
  if (features.length === 0 && graph.colouring) return drawByPairedTables(instance, EXACT.tableBytes, means.budget);
  const mostStates = Math.min(EXACT.mostStates, EXACT.statesASquare * size);
  return drawByDiagrams(instance, means.budget, (swept) => smallDiagramOf(swept, mostStates, means.budget));
}

const exactDraws = /* @__PURE__ */ new WeakMap<Instance, Draw | undefined>();

/** A method for an instance that has a tour, of which it is given one. It throws `timeout` once the budget is spent. */
interface RandomMethod extends Solver {
  draw(instance: Instance, found: Indices, random: Random, means: Means): Indices | undefined;
}

const exactly: RandomMethod = {
  honours: "all",
  draw(instance, _, random, means) {
    if (!exactDraws.has(instance)) exactDraws.set(instance, exactDrawOf(instance, means));
    return exactDraws.get(instance)?.(random).slice();
  },
};

const byWorms: RandomMethod = {
  honours: ["symmetry"],
  draw: (instance, found, random, means) => walkOf(instance, findAny, means, random, means.budget, found)(),
};

/** Between two tours that are put to the rules, this many edges are replaced: enough to move every square's place. */
const CHANGES_A_TRY = 12;
/** Rules are left to chance only if that should take no more tries than this, divided by the squares. */
const MOST_TRIES = 500_000;

function byRejection(
  instance: Instance,
  tries: number,
  found: Indices,
  random: Random,
  means: Means,
): Indices | undefined {
  const [walk, judge] = [walkOf(instance, findAny, means, random, means.budget, found), judgeOf(instance)];
  for (let tour = walk(); tries-- > 0; tour = walk(CHANGES_A_TRY)) {
    // A walk writes each loop from its anchor.
    const shift = instance.startsAnywhere ? random.below(tour.length) : 0;
    const numbered = shift > 0 ? tour.map((_, at) => tour[(at + shift) % tour.length]) : tour;
    if (!judge(numbered, 0)) return numbered;
    means.budget.tick(tour.length);
  }
  return undefined;
}

/**
 * About how many tours there are for each that meets the rules. A loop with no start is written so as to meet its first
 * clue. Each one-way move that a tour makes is against it half of the time, and waypoints come in any order.
 */
function oddsOf(instance: Instance): number {
  const { graph, closed, barred } = instance;
  const clues = Math.max(0, cluesOf(instance).length - Number(closed && fixedSquares(instance).length === 0));
  const orders = freeWaypointsOf(instance).reduce((product, _, at) => product * (at + 1), 1);
  const places = Array(clues).fill(graph.vertexCount / (graph.colouring ? 2 : 1));
  const arrows = barred.size > 0 ? Math.ceil((barred.size * graph.vertexCount) / graph.edges().length) : 0;
  return places.reduce((product, ways) => product * ways, orders * 2 ** arrows);
}

const byLuck: RandomMethod = {
  honours: ["clues", "symmetry", "oneWay", "through"],
  fits: (instance) => oddsOf(instance) * instance.graph.vertexCount <= MOST_TRIES,
  draw: (instance, ...rest) => byRejection(instance, 10 * oddsOf(instance) + 100, ...rest),
};

const bySplitting: RandomMethod = {
  honours: ["oneWay"],
  needs: "oneWay",
  draw(instance, _, random, means) {
    const split = splitOf(instance);
    return split.join(walkOf(split.instance, findAny, means, random, means.budget)());
  },
};

const GUIDED_STEPS = 100;

const byRenumbering: RandomMethod = {
  honours: "all",
  fits: (instance) =>
    instance.features.some((field) => field === "clues" || field === "through") && canBeNumbered(instance),
  draw(instance, found, random, means) {
    // Renumbering is slow to mix a large board, so it begins as near to a well-mixed tour as a short search can get.
    const { budget } = means;
    const guide = String(instance.features) === "clues" && walkOf(instance, findAny, means, random, budget, found)();
    const near =
      guide && findByRestarts(new NumberingSearch(instance, means), budget.limitedTo(GUIDED_STEPS), { random, guide });
    return renumbered(instance, near && isTour(near) ? near : found, means, random, budget);
  },
};

const byPatience: RandomMethod = {
  honours: "all",
  draw: (instance, ...rest) => byRejection(instance, Infinity, ...rest),
};

const DRAWING: Task<RandomMethod> = {
  name: "a random tour",
  methods: [exactly, byWorms, byLuck, bySplitting, byRenumbering, byPatience],
};

/** A tour that was only found is not random, so if time runs out before one is drawn the answer is "unknown". */
export const findRandom: Find = (instance, { engine, seed }, budget) => {
  const random = new Random(seed);
  const found = findAny(instance, { engine, seed: random.next() }, budget);
  if (!isTour(found) || instance.graph.vertexCount === 1) return found;
  const means = { engine, budget };
  return unlessSpent(() => {
    for (const method of select(DRAWING, instance, undefined)) {
      const tour = method.draw(instance, found, random, means);
      if (tour) return tour;
    }
    return "unknown";
  });
};
