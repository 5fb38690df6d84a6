// The methods of drawing exactly uniform tours, in order of preference.

import { KnightwiseError, unlessTooLarge } from "../error.js";
import type { SampleOptions } from "../input/options.js";
import { fitsBitboard } from "../instance/bitboard-instance.js";
import type { Instance } from "../instance/instance.js";
import { tourLength } from "../instance/instance.js";
import { testOf } from "../instance/readings.js";
import type { Budget } from "../runtime/budget.js";
import { MemoryBudget } from "../runtime/memory.js";
import { Random } from "../runtime/random.js";
import { filterTours } from "../solvers/batch.js";
import { splitOf } from "../solvers/directed/split-graph.js";
import { listAll } from "../solvers/lister.js";
import { drawByDiagrams } from "../solvers/sampling/by-diagrams.js";
import type { ListingCap } from "../solvers/sampling/by-listing.js";
import { drawByListing } from "../solvers/sampling/by-listing.js";
import { drawByTables, planTables } from "../solvers/sampling/by-tables.js";
import type { Draw, DrawRound, Means, MeansWithMemory, Sampler } from "../solvers/sampling/sampler.js";
import { inRounds } from "../solvers/sampling/sampler.js";
import { hasOrderRule, ORDER_RULES, unorderedOf } from "../solvers/sieve/list.js";
import type { Task } from "../solvers/solver.js";
import { select } from "../solvers/solver.js";
import { CountedDiagram, smallDiagramOf } from "../solvers/sweep/counted-diagram.js";
import { finish } from "../solvers/sweep/executor.js";
import { sweepOrderOf } from "../solvers/sweep/order.js";
import { grouped, listed } from "../words.js";
import { ANY_LISTER, listTours, MOST_LISTED } from "./listers.js";

/** A listing is tried first where it costs next to nothing, and for longer before tables of `LARGE_TABLES` are made. */
const CAPS = {
  brief: { bytes: 2 ** 16, slices: 200 },
  short: { bytes: 2 ** 25, slices: 20_000 },
  ordered: { bytes: 2 ** 22, slices: 40 },
};
const LARGE_TABLES = 2 ** 28;
/** Where nothing but a listing knows the rules. With clues that makes about 10,000 tours a second, so this many take minutes. */
const MOST_KEPT = 5_000_000;

export const drawFromListing = (instance: Instance, cap: ListingCap, means: Means): Draw | undefined =>
  instance.graph.vertexCount > MOST_LISTED
    ? undefined
    : drawByListing(listTours(instance, { engine: means.engine, undirected: false }, means.budget), cap, means);

/** A sampler's rounds, or else why it has none. */
const roundsOr = (instance: Instance, draw: Draw | false | undefined, lack: string): DrawRound | string =>
  draw ? inRounds(instance, draw) : lack;

const briefListing: Sampler = {
  honours: "all",
  fits: fitsBitboard,
  prepare: (instance, means) => roundsOr(instance, drawFromListing(instance, CAPS.brief, means), ""),
};

const denseTables: Sampler = {
  prepare(instance, means) {
    const tables = planTables(instance, means.budget);
    const listed = (tables?.bytes ?? Infinity) > LARGE_TABLES && drawFromListing(instance, CAPS.short, means);
    return tables && !listed
      ? drawByTables(instance, tables, means)
      : roundsOr(instance, listed, "its tables would not fit in any memory");
  },
};

/** A diagram of up to this many states is made in about the time of a short listing. */
const SMALL_DIAGRAM = 2_000_000;

const diagrams: Sampler = {
  honours: ["symmetry"],
  needs: "symmetry",
  prepare(instance, means) {
    const { memory, budget } = means;
    function diagramOf(swept: Instance): CountedDiagram | undefined {
      const order = sweepOrderOf(swept, () => false);
      return order && finish(CountedDiagram.of(order, memory), budget);
    }
    const draw =
      drawByDiagrams(instance, budget, (swept) => smallDiagramOf(swept, SMALL_DIAGRAM, budget, memory)) ??
      drawFromListing(instance, CAPS.short, means) ??
      drawByDiagrams(instance, budget, diagramOf);
    return roundsOr(instance, draw, "its frontier is too wide");
  },
};

/** One-way moves and waypoints. The diagram of a split instance gives directed tours already. */
const orderedDiagram = (mostStates: number): Sampler => ({
  honours: ["oneWay", "through"],
  fits: ({ features, graph }) => features.length > 0 && graph.vertexCount > 1,
  prepare(instance, { memory, budget }) {
    const split = instance.barred.size > 0 ? splitOf(instance) : undefined;
    const draw = drawByDiagrams(split?.instance ?? instance, budget, (swept) =>
      smallDiagramOf(swept, mostStates, budget, memory),
    );
    return roundsOr(instance, draw && split ? (random) => split.join(draw(random)) : draw, "its frontier is too wide");
  },
});

const shortListing: Sampler = {
  honours: "all",
  fits: hasOrderRule,
  prepare: (instance, means) => roundsOr(instance, drawFromListing(instance, CAPS.ordered, means), ""),
};

/** A rule of order is left to chance if a trial of this many rounds has a tour that meets it. */
const TRIAL_ROUNDS = 400;

const byRejection: Sampler = {
  honours: ["symmetry", ...ORDER_RULES],
  fits: (instance) => hasOrderRule(instance) && !instance.startsAnywhere,
  prepare(instance, means) {
    const lack = `too few tours meet its ${listed(instance.features)} to find them by chance`;
    const drawAny = roundsFor(unorderedOf(instance), means);
    if (typeof drawAny === "string") return drawAny;
    const test = testOf(instance, ["symmetry"]);
    const draw: DrawRound = (random, ordinal) => [...filterTours([drawAny(random, ordinal)], test)][0];
    const random = new Random(0);
    for (let ordinal = 0; ordinal < TRIAL_ROUNDS; ordinal++, means.budget.check())
      if (draw(random, ordinal).count > 0) return draw;
    return lack;
  },
};

const longListing: Sampler = {
  honours: "all",
  fits: ({ features }) => features.some((feature) => feature !== "symmetry"),
  prepare(instance, means) {
    const sublistings = [...ANY_LISTER.split(instance, { engine: means.engine, undirected: false })];
    const estimate = sublistings.reduce((sum, sublisting) => sum + (sublisting.estimate?.() ?? 0), 0);
    const cap = { bytes: MOST_KEPT * instance.graph.newIndices(tourLength(instance)).byteLength, slices: Infinity };
    const draw = estimate <= MOST_KEPT && drawByListing(listAll(sublistings, means.budget), cap, means);
    return roundsOr(instance, draw, `there are too many tours with its ${listed(instance.features)} to list and keep`);
  },
};

const SAMPLING: Task<Sampler> = {
  name: "sampling",
  methods: [
    briefListing,
    denseTables,
    diagrams,
    shortListing,
    orderedDiagram(SMALL_DIAGRAM),
    byRejection,
    orderedDiagram(10 * SMALL_DIAGRAM),
    longListing,
  ],
};

/** The rounds of the first sampler that takes an instance, or else why the last does not. */
function roundsFor(instance: Instance, means: MeansWithMemory): DrawRound | string {
  let lack = "";
  for (const sampler of select(SAMPLING, instance, undefined)) {
    const draw = sampler.prepare(instance, means);
    if (typeof draw !== "string") return draw;
    lack = draw;
  }
  return lack;
}

const tooLarge = (lack: string): KnightwiseError =>
  new KnightwiseError(
    "too-large",
    `this problem is too large to sample exactly: ${lack}; randomTour gives a well-mixed tour instead`,
  );

/** For an instance that has a tour. */
export function samplerFor(instance: Instance, { engine, memoryLimitMb }: SampleOptions, budget: Budget): DrawRound {
  const memory = new MemoryBudget(memoryLimitMb);
  function withinMemory<Result>(work: () => Result): Result {
    const result = unlessTooLarge(work);
    if (result !== undefined) return result;
    throw tooLarge(`its tables do not fit within ${grouped(Math.floor(memory.limit / 2 ** 20))} MB of memory`);
  }
  const draw = withinMemory(() => roundsFor(instance, { engine, memory, budget }));
  if (typeof draw === "string") throw tooLarge(draw);
  return (...round) => withinMemory(() => draw(...round));
}
