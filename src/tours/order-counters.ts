// The methods of counting with one-way moves and waypoints.

import { unlessTooLarge } from "../error.js";
import type { Instance } from "../instance/instance.js";
import { relaxed } from "../instance/instance.js";
import { startClock } from "../runtime/budget.js";
import type { Job } from "../runtime/job.js";
import { joinedCounts } from "../solvers/directed/count.js";
import { DIRECTED, splitOf } from "../solvers/directed/split-graph.js";
import { LEGS, terminalsOf } from "../solvers/legs/terminals.js";
import type { Counts, Wanted } from "../solvers/sweep/counts.js";
import { newCounts } from "../solvers/sweep/counts.js";
import { sweepableOf } from "../solvers/sweep/sweepable.js";
import { totalOf } from "../solvers/sweep/total.js";
import { countByVisits, NO_LIMIT } from "./count-by-visits.js";
import { withOuterMoves } from "./count-parts.js";
import type { Count, Counter } from "./counter.js";
import { strategyOf } from "./counter.js";

/** Three terminals are in order on any cycle, one way round or the other. So each drawing is one tour. */
export const threeTerminalsBy = (count: Count): Counter => ({
  ...LEGS,
  name: "three-terminals",
  fits: (instance, { wanted }) => (wanted === "total" || wanted === "moves") && terminalsOf(instance).length === 3,
  count: (instance, request) => count(relaxed(instance), request),
});

export const directedBy = (count: Count): Counter => ({
  ...DIRECTED,
  name: "split",
  fits: (instance, request) =>
    !!DIRECTED.fits?.(instance, request) &&
    strategyOf(request) !== "search" &&
    (request.wanted === "ends" ? instance.anchor === undefined : request.wanted !== "heights"),
  async count(instance, { wanted, job, store }) {
    const split = await count(splitOf(instance).instance, {
      wanted: wanted === "total" ? wanted : "moves",
      job,
      store,
    });
    const counts = joinedCounts(instance, wanted, split);
    return wanted === "moves" ? withOuterMoves(instance, counts) : counts;
  },
});

/** A listing of this many slices costs less than choosing the order of a wide sweep. */
const FIRST_SLICES = 20;
/** A wide sweep takes at most about a slice of a listing for each so much of its cost, and may take far less. */
const COST_A_SLICE = 20_000;

/**
 * Which of the two is quicker cannot be told beforehand, so they take turns of equal length. Undefined leaves the instance to the other
 * sweeps: if the listing is long, and the sweep is the kernel's or is for more than the total.
 */
function* listOrSweep(instance: Instance, wanted: Wanted, job: Job): Generator<void, Counts | undefined> {
  let isSweeping = true;
  const listing = countByVisits(instance, wanted, { ...NO_LIMIT, reports: () => !isSweeping }, job);
  let step = listing.next();
  for (let left = FIRST_SLICES; !step.done && left > 0; left--, step = listing.next()) yield;
  if (step.done) return step.value;
  const { order, isWide } = sweepableOf(instance.barred.size > 0 ? splitOf(instance).instance : instance) ?? {};
  if (!order || !isWide) return undefined;
  if (wanted !== "total") {
    for (let left = order.cost / COST_A_SLICE; !step.done && left > 0; left--, step = listing.next()) yield;
    return step.done ? step.value : undefined;
  }
  const sweep = totalOf(order, job);
  for (let left = order.cost / COST_A_SLICE; !step.done; yield) {
    const started = performance.now();
    const swept: IteratorResult<void, bigint> | undefined = isSweeping ? unlessTooLarge(() => sweep.next()) : undefined;
    if (swept?.done) return { ...newCounts(), total: swept.value };
    isSweeping = swept !== undefined;
    const turnIsOver = startClock(performance.now() - started);
    while (!step.done && (left-- > 0 || !isSweeping)) {
      step = listing.next();
      if (turnIsOver()) break;
    }
  }
  return step.value;
}

/** Larger boards have too many tours to list, unless they have next to none. */
const MOST_LISTED_FIRST = 400;

export const listingOrSweep: Counter = {
  name: "listing-first",
  honours: ["oneWay", "through"],
  fits: (instance, request) =>
    instance.features.length > 0 &&
    instance.graph.vertexCount <= MOST_LISTED_FIRST &&
    strategyOf(request) === "auto" &&
    (request.wanted === "total" || request.wanted === "moves"),
  count: (instance, { wanted, job }) => job.run(listOrSweep(instance, wanted, job)),
};
