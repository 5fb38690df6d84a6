// The methods of counting, in order of preference.

import { plainKnightsGrid, requireGrid } from "../board/board-graph.js";
import { TRIVIAL } from "../board/symmetry.js";
import { isTooLarge, KnightwiseError } from "../error.js";
import { MAX_VERTICES } from "../graph/bitboard.js";
import { requireAtMost } from "../graph/graph.js";
import type { CountOptions } from "../input/options.js";
import { fitsBitboard } from "../instance/bitboard-instance.js";
import type { Instance } from "../instance/instance.js";
import { directionsOf, hasEveryStart, pathsRound } from "../instance/instance.js";
import type { Job } from "../runtime/job.js";
import { memoized } from "../runtime/remember.js";
import { countBySearch } from "../solvers/branching/count.js";
import { isRefuted, plainReason } from "../solvers/certificates/certify.js";
import { LEGS } from "../solvers/legs/terminals.js";
import { fromClue, LONE_CLUE } from "../solvers/numbering/lone-clue.js";
import { requireRoomForClues } from "../solvers/numbering/search.js";
import { SYMMETRIC } from "../solvers/quotient/quotient.js";
import type { Task } from "../solvers/solver.js";
import { select } from "../solvers/solver.js";
import type { Counts, Wanted } from "../solvers/sweep/counts.js";
import { newCounts } from "../solvers/sweep/counts.js";
import { WIDEST_FRONTIER } from "../solvers/sweep/order.js";
import { countByKernel } from "../solvers/sweep/staged/executor.js";
import { sweepableByRanks, sweepableOf } from "../solvers/sweep/sweepable.js";
import { grouped } from "../words.js";
import type { VisitLimit } from "./count-by-visits.js";
import { countByVisits, visitAll } from "./count-by-visits.js";
import { countKeptBy, cutOff, fromEachStart, withOuterMoves } from "./count-parts.js";
import type { PartName } from "./count-store.js";
import { IN_MEMORY } from "./count-store.js";
import type { Counter, CountMeans, CountRequest } from "./counter.js";
import { strategyOf } from "./counter.js";
import { findAny } from "./finders.js";
import { MOST_LISTED } from "./listers.js";
import { directedBy, racedByListing, threeTerminalsBy } from "./order-counters.js";

/** The sweep's tables grow threefold with each slot of its frontier. This many patterns cost a slice of search. */
const PATTERNS_A_SLICE = 120_000;
/** Before a wide sweep. */
const MOST_SLICES = 300;

/** How many slices of search come first: all that it needs, or as many as a sweep would need to start. */
function slicesFor(instance: Instance, request: CountRequest): number {
  const sweep = strategyOf(request) === "search" ? undefined : sweepableOf(instance);
  return sweep ? Math.min(sweep.isWide ? MOST_SLICES : Infinity, 1 + 3 ** sweep.width / PATTERNS_A_SLICE) : Infinity;
}

const search: Counter = {
  name: "search",
  honours: ["voltages"],
  fits: (instance, request) =>
    fitsBitboard(instance) && request.wanted !== "heights" && strategyOf(request) !== "sweep",
  async count(instance, request) {
    const { wanted, job } = request;
    const slices = slicesFor(instance, request);
    if (slices === Infinity && request.store.visit)
      return wanted === "ends" ? eachStart.count(instance, request) : visitAll(instance, wanted, request);
    if (wanted === "moves" || instance.voltages)
      return job.run(
        countByVisits(instance, wanted, { slices, squares: Infinity }, job, instance.voltages ? "auto" : "search"),
      );
    if (wanted === "ends") return fromEachStart(instance, (owns) => job.run(countBySearch(owns, slices, findAny, job)));
    const counts = await job.run(countBySearch([instance], slices, findAny, job));
    return counts && { ...newCounts(), total: counts[0] / directionsOf(instance) };
  },
};

const kernel: Counter = {
  name: "sweep",
  honours: ["voltages"],
  fits: (instance, request) =>
    strategyOf(request) !== "search" &&
    (request.wanted === "total" || request.wanted === "moves") &&
    sweepableOf(instance) !== undefined,
  async count(instance, { wanted, job, store }) {
    const counts = await countByKernel(instance, sweepableOf(instance)?.order, wanted, job, store);
    return wanted === "moves" ? withOuterMoves(instance, counts) : counts;
  },
};

/** A cycle with a given end is a path from that end, read backwards. */
const pathsOf = /* @__PURE__ */ memoized((instance: Instance): Instance => {
  const { anchor, demanded } = instance;
  // If the end has a required move, every cycle can leave by it, and is then also a tour from that move's other square.
  return anchor === undefined
    ? instance
    : pathsRound({ ...instance, opening: [anchor, ...demanded.at(anchor).slice(0, 1)], end: undefined });
});

const kernelByEnds: Counter = {
  name: "sweep-by-ends",
  fits: (instance, request) =>
    strategyOf(request) !== "search" && request.wanted === "ends" && sweepableOf(pathsOf(instance)) !== undefined,
  async count(instance, { job, store }) {
    const paths = pathsOf(instance);
    const counts = await countByKernel(paths, sweepableOf(paths)?.order, "ends", job, store);
    if (instance.end !== undefined) counts.byEnd.delete(instance.end);
    if (paths.opening.length > 1) counts.byEnd.set(paths.opening[1], counts.total);
    return counts;
  },
};

const kernelByRanks: Counter = {
  name: "sweep-by-ranks",
  fits: (instance, request) =>
    strategyOf(request) !== "search" && request.wanted === "heights" && sweepableByRanks(instance) !== undefined,
  count: (instance, { job, store }) =>
    countByKernel(instance, sweepableByRanks(instance)?.order, "heights", job, store),
};

const kernelByLegs = /* @__PURE__ */ racedByListing({
  name: "sweep-by-legs",
  ...LEGS,
  fits: kernel.fits,
  count: kernel.count,
});

const loneClue: Counter = {
  name: "lone-clue",
  ...LONE_CLUE,
  fits: (instance, request) =>
    (request.wanted === "total" || request.wanted === "moves") && !!LONE_CLUE.fits?.(instance, request),
  count: (instance, request) => count(fromClue(instance), request),
};

const quotients: Counter = {
  name: "quotients",
  ...SYMMETRIC,
  fits: (_, { wanted }) => wanted === "total" || wanted === "moves",
  count: (instance, request) =>
    countKeptBy(instance, TRIVIAL, request.job, (folded, name) => countApart(folded, name, request.wanted, request)),
};

/** Where no sweep knows the rules, or the tour has one square. */
const listing: Counter = {
  name: "listing",
  honours: "all",
  fits: (instance, { wanted }) =>
    wanted !== "heights" &&
    (instance.graph.vertexCount === 1 || instance.features.some((feature) => !SWEPT_FEATURES.includes(feature))) &&
    (wanted !== "ends" || hasEveryStart(instance)),
  count: (instance, request) => visitAll(instance, request.wanted, request),
};

const SWEPT_FEATURES = ["symmetry", "voltages"];

const eachStart: Counter = {
  name: "each-start",
  honours: "all",
  fits: (instance, request) =>
    request.wanted === "ends" && (instance.features.length > 0 || sweepableOf(pathsOf(instance))?.isWide === true),
  count: (instance, request) =>
    fromEachStart(instance, (owns) =>
      request.job.inParts(owns, async (own) => {
        const { total } = await countApart(own, { start: own.opening[0] }, "total", request);
        return directionsOf(own) * total;
      }),
    ),
};

/** The tallest goes first, so that a board that is too large is refused at once. */
const eachHeight: Counter = {
  name: "each-height",
  fits: (instance, request) => request.wanted === "heights" && !kernelByRanks.fits?.(instance, request),
  async count(instance, request) {
    const counts = newCounts();
    const { width, height: tallest } = requireGrid(instance.whole);
    // A frontier goes with the shorter side, and a sweep's work grows about threefold with each slot.
    const slotsALine = (sweepableOf(instance)?.width ?? 0) / Math.min(width, tallest);
    await request.job.inParts(
      Array.from({ length: tallest }, (_, lower) => tallest - lower),
      async (height) => {
        const own = cutOff(instance, height);
        if (own) counts.byHeight.set(height, (await countApart(own, { height }, "total", request)).total);
      },
      (height) => height * 3 ** (slotsALine * Math.min(width, height)),
    );
    return counts;
  },
};

const SOME_SECONDS: VisitLimit = { slices: 20_000, squares: 1_280_000_000 };

/** The plain knight on up to 64 squares of a wide board is counted however long that takes. */
const isAlwaysCounted = (instance: Instance): boolean =>
  fitsBitboard(instance) && plainKnightsGrid(instance.graph) !== undefined;

/** If a wide sweep does not fit, the tours may still be few. */
const lastResort: Counter = {
  name: "last-resort",
  honours: ["voltages"],
  fits: (instance, request) =>
    strategyOf(request) === "auto" &&
    (request.wanted === "total" || request.wanted === "moves") &&
    instance.graph.vertexCount <= MOST_LISTED &&
    sweepableOf(instance)?.isWide === true,
  count: (instance, { wanted, job, store }) =>
    isAlwaysCounted(instance)
      ? visitAll(instance, wanted, { job, store })
      : job.run(countByVisits(instance, wanted, SOME_SECONDS, job)),
};

const threeTerminals = /* @__PURE__ */ threeTerminalsBy(count);
const directed = /* @__PURE__ */ racedByListing(/* @__PURE__ */ directedBy(count));

const COUNTING: Task<Counter> = {
  name: "counting",
  methods: [
    search,
    loneClue,
    quotients,
    threeTerminals,
    directed,
    kernel,
    kernelByEnds,
    kernelByRanks,
    kernelByLegs,
    listing,
    eachStart,
    eachHeight,
    lastResort,
  ],
};

/** A board without rules that no method takes is past a limit, and the message says which. */
function countersFor(instance: Instance, request: CountRequest): Iterable<Counter> {
  const { graph, features } = instance;
  requireRoomForClues(instance);
  if (request.wanted !== "heights" && features.every((feature) => feature === "voltages") && graph.vertexCount > 1) {
    if (strategyOf(request) === "search") requireAtMost(MAX_VERTICES, graph, "the search over every tour");
    else if (!sweepableOf(instance)) {
      const board = `this board, with ${grouped(graph.vertexCount)} ${instance.voltages ? "orbits" : "squares"} in play`;
      const limit = `counting sweeps a frontier of at most ${WIDEST_FRONTIER} squares over at most a million`;
      throw new KnightwiseError("too-large", `${limit}, and cannot take ${board}`);
    }
  }
  return select(COUNTING, instance, request);
}

/** A sweep of so few squares and slots shows a zero about as soon as a subtle reason could. */
const isQuicklySwept = (instance: Instance): boolean =>
  fitsBitboard(instance) && instance.features.length === 0 && (sweepableOf(instance)?.width ?? Infinity) <= 12;

/** Reasons come before any count, but a strategy that is asked for gives way only to the plain ones. */
export function isKnownToBeZero(instance: Instance, job: Job): boolean {
  if (plainReason(instance)) return true;
  const isAuto = ((job.options as CountOptions).strategy ?? "auto") === "auto";
  return isAuto && !isQuicklySwept(instance) && isRefuted(instance, job);
}

/** Past this even rows of zeros take a gigabyte, so the limits of counting apply. */
const MOST_ROWS = 4_000_000;

export async function count(instance: Instance, request: CountRequest): Promise<Counts> {
  const { wanted, job, store } = request;
  const mayBeZero = wanted === "ends" ? instance.graph.vertexCount <= MOST_ROWS : wanted !== "heights";
  if (mayBeZero && isKnownToBeZero(instance, job)) return newCounts();
  // The methods before the one that an earlier run had reached have had their turn.
  let awaited = store.methodAtWork();
  let refusal: unknown;
  for (const counter of countersFor(instance, request)) {
    if (awaited !== undefined && awaited !== counter.name) continue;
    awaited = undefined;
    try {
      const counts = await counter.count(instance, { ...request, store: store.by(counter.name) });
      if (counts) return counts;
    } catch (error) {
      if (!isTooLarge(error)) throw error;
      refusal ??= error;
    }
  }
  const otherwise = `the checkpoint was counting by the method "${awaited}", which this run cannot use; give the same strategy`;
  throw refusal ?? new KnightwiseError("bad-checkpoint", otherwise);
}

/** A count that is one of several. A store that saves keeps its result under the name. */
export const countApart = (instance: Instance, name: PartName, wanted: Wanted, means: CountMeans): Promise<Counts> =>
  means.store.part(name, (store) => count(instance, { wanted, job: means.job, store }));

/** Refuses a board that no method can count. */
export function requireMethod(instance: Instance, job: Job): void {
  Array.from(countersFor(instance, { wanted: "total", job, store: IN_MEMORY }));
}
