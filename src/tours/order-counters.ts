// The methods of counting with one-way moves and waypoints.

import { relaxed } from "../instance/instance.js";
import { joinedCounts } from "../solvers/directed/count.js";
import { DIRECTED, splitOf } from "../solvers/directed/split-graph.js";
import { LEGS, terminalsOf } from "../solvers/legs/terminals.js";
import { sweepableOf } from "../solvers/sweep/sweepable.js";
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
/** Larger boards have too many tours to list, unless they have next to none. */
const MOST_LISTED_FIRST = 400;

function* firstSlices<Result>(work: Iterator<void, Result>): Generator<void, Result | undefined> {
  for (let left = FIRST_SLICES; left > 0; left--, yield) {
    const step = work.next();
    if (step.done) return step.value;
  }
  return undefined;
}

/** Whether a listing or a wide sweep is quicker cannot be told beforehand, so the two take turns. */
export const racedByListing = (sweep: Counter): Counter => ({
  ...sweep,
  async count(instance, request) {
    const { wanted, job } = request;
    const mayList = instance.graph.vertexCount <= MOST_LISTED_FIRST && strategyOf(request) === "auto";
    if (!mayList || wanted === "ends") return sweep.count(instance, request);
    const listing = countByVisits(instance, wanted, { ...NO_LIMIT, reports: () => false }, job);
    const listed = await job.run(firstSlices(listing));
    if (listed) return listed;
    const isWide = sweepableOf(instance.barred.size > 0 ? splitOf(instance).instance : instance)?.isWide;
    return isWide ? job.race(() => sweep.count(instance, request), listing) : sweep.count(instance, request);
  },
});
