// The one place that chooses among solvers. Each list is in order of preference, and a solver is passed over if it does
// not take the instance.

import { newIndices, requireAtMost } from "../board/grid.js";
import { isPlainKnight } from "../board/moves.js";
import { isTooLarge, KnightwiseError } from "../error.js";
import { MAX_VERTICES } from "../graph/bitboard.js";
import type { CountOptions, ListOptions, SampleOptions } from "../input/options.js";
import type { Instance } from "../problem/instance.js";
import { tourLength } from "../problem/instance.js";
import type { Budget } from "../runtime/budget.js";
import { MemoryBudget } from "../runtime/memory.js";
import { Random } from "../runtime/random.js";
import { certificates, plainCertificates, plainReason } from "../solvers/certificates/certify.js";
import { construction } from "../solvers/construction/construct.js";
import { depthFirstCounter } from "../solvers/depth-first/count.js";
import { depthFirstLister } from "../solvers/depth-first/list.js";
import type { Sweepable } from "../solvers/frontier/count.js";
import { frontierCounter, toSweepable, toSweepableByRanks } from "../solvers/frontier/count.js";
import { WIDEST_FRONTIER } from "../solvers/frontier/order.js";
import { goesByLines } from "../solvers/frontier/plan.js";
import { longestPath } from "../solvers/longest-path/find.js";
import { isWorthJoining, meetInTheMiddle } from "../solvers/meet-in-the-middle/list.js";
import { windowedMeetInTheMiddle } from "../solvers/meet-in-the-middle/list-by-window.js";
import { numbering } from "../solvers/numbering/find.js";
import { numberingLister } from "../solvers/numbering/list.js";
import { randomNumbering } from "../solvers/numbering/random.js";
import { MOST_NUMBERED } from "../solvers/numbering/search.js";
import { SYMMETRIC, symmetricFinder } from "../solvers/quotient/find.js";
import { symmetricLister } from "../solvers/quotient/list.js";
import { symmetricPicker } from "../solvers/quotient/random.js";
import { drawByDiagrams } from "../solvers/quotient/sample.js";
import { drawByListing } from "../solvers/sampling/by-listing.js";
import { drawByTables, planTables, TABLES } from "../solvers/sampling/by-tables.js";
import type { Draw } from "../solvers/sampling/draw.js";
import type { Find, Finder, Finding, Lister, Task } from "../solvers/solver.js";
import { isTour, takes } from "../solvers/solver.js";
import { bridgedMerging, cycleMerging, MOST_SEARCHED } from "../solvers/two-factor/find.js";
import { searchTreeLister } from "../solvers/two-factor/list.js";
import { bridgedMixing, wormMixing } from "../solvers/two-factor/random.js";
import { grouped } from "../words.js";
import { listTasks } from "./shards.js";

/** Asks each finder in turn, until one knows. */
function findBy(finders: readonly Finder[]): Find {
  return (instance, options, budget) => {
    let finding: Finding = instance.contradiction ?? "unknown";
    for (let at = 0; finding === "unknown" && at < finders.length; at++) {
      if (takes(finders[at], instance)) finding = finders[at].find(instance, options, budget);
    }
    return finding;
  };
}

const searchBlock = /* @__PURE__ */ findBy([longestPath, /* @__PURE__ */ cycleMerging(Infinity)]);

const findPlain = /* @__PURE__ */ findBy([
  longestPath,
  plainCertificates,
  /* @__PURE__ */ construction(searchBlock),
  bridgedMerging,
  /* @__PURE__ */ cycleMerging(1),
  certificates,
  /* @__PURE__ */ cycleMerging(Infinity),
]);

const findClued = /* @__PURE__ */ findBy([/* @__PURE__ */ numbering(findPlain)]);

function requireRoomForClues({ features, graph }: Instance): void {
  if (features.includes("clues")) requireAtMost(MOST_NUMBERED, graph.grid, "a problem with clues");
}

/** Whether an instance goes to the one solver of clues. It is refused if it has clues and is too large for that. */
export function isForNumbering(instance: Instance): boolean {
  requireRoomForClues(instance);
  return instance.features.includes("clues") && !isSymmetric(instance);
}

/** Whether an instance goes by its quotients. */
export const isSymmetric = (instance: Instance): boolean => takes(SYMMETRIC, instance);

const findSymmetric = /* @__PURE__ */ findBy([/* @__PURE__ */ symmetricFinder((...call) => findAny(...call), false)]);

export const findAny: Find = (instance, options, budget) => {
  if (instance.contradiction) return instance.contradiction;
  const { grid } = instance.graph;
  // Only the plain knight's tours can be constructed.
  if (!isPlainKnight(grid) && grid.width * grid.height > MOST_SEARCHED) {
    const reason = plainReason(instance);
    if (reason) return reason;
    const message = `with a leaper, a surface or links, finding takes a board of at most 5 million squares, not ${grid.width}x${grid.height}`;
    throw new KnightwiseError("too-large", message);
  }
  const find = isForNumbering(instance) ? findClued : isSymmetric(instance) ? findSymmetric : findPlain;
  return find(instance, options, budget);
};

export const MOST_RANDOM = 40_000;

const mixPlain = /* @__PURE__ */ findBy([plainCertificates, bridgedMixing, /* @__PURE__ */ wormMixing(1)]);
const mixQuickly = /* @__PURE__ */ findBy([
  plainCertificates,
  /* @__PURE__ */ symmetricPicker((instance) => chooseLister(instance, {})),
  /* @__PURE__ */ symmetricFinder((...call) => findRandom(...call), true),
  bridgedMixing,
  /* @__PURE__ */ wormMixing(1),
  /* @__PURE__ */ randomNumbering(mixPlain),
]);
const mixToTheEnd = /* @__PURE__ */ findBy([/* @__PURE__ */ wormMixing(Infinity)]);

/** If mixing does not soon give a tour, there may be none, and `findAny` is the better judge of that. */
export const findRandom: Find = (instance, options, budget) => {
  if (!instance.contradiction) requireRoomForClues(instance);
  const mixed = mixQuickly(instance, options, budget);
  if (mixed !== "unknown") return mixed;
  const found = findAny(instance, { engine: options.engine, seed: new Random(options.seed).next() }, budget);
  const later = isTour(found) ? mixToTheEnd(instance, options, budget) : found;
  return isTour(later) ? later : found;
};

/** Each tour costs time in proportion to the board. */
const MOST_LISTED = 10_000;

export const LISTERS: readonly Lister[] = [
  meetInTheMiddle,
  depthFirstLister,
  windowedMeetInTheMiddle,
  searchTreeLister,
  numberingLister,
  /* @__PURE__ */ symmetricLister((instance) => chooseLister(instance, {})),
];

export function requireListable(instance: Instance): void {
  requireAtMost(MOST_LISTED, instance.graph.grid, "listing");
  requireRoomForClues(instance);
}

/** For an instance that can be listed, and has no contradiction. Meet in the middle makes the more even shards. */
export function chooseLister(
  instance: Instance,
  { strategy = "auto", shard }: Pick<ListOptions, "strategy" | "shard">,
): Lister {
  if (isForNumbering(instance)) return numberingLister;
  if (isSymmetric(instance)) return symmetricLister((quotient) => chooseLister(quotient, { strategy }));
  const isWanted = (lister: Lister): boolean => {
    if (strategy === "search") return lister === depthFirstLister || lister === searchTreeLister;
    if (lister !== meetInTheMiddle || strategy === "join") return true;
    // Its cut is a straight line, which does not part a board whose edges are joined.
    return instance.graph.grid.surface === "plane" && (shard !== undefined || isWorthJoining(instance));
  };
  return LISTERS.find((lister) => takes(lister, instance) && isWanted(lister)) as Lister;
}

/** Before tables this large are made, a listing that may be shorter is tried. */
const SHORT_LISTING = { beforeTableBytes: 2 ** 28, bytes: 2 ** 25, slices: 20_000 };
/** A listing with clues makes about 10,000 tours a second, so this many take minutes. */
const MOST_KEPT_WITH_CLUES = 5_000_000;

function unlessTooLarge<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (isTooLarge(error)) return undefined;
    throw error;
  }
}

/** For an instance that has a tour. */
export function chooseDraw(instance: Instance, options: SampleOptions, budget: Budget): Draw {
  const memory = new MemoryBudget(options.memoryLimitMb);
  const means = { random: new Random(options.seed), memory, budget };
  const tourBytes = newIndices(instance.graph.grid, tourLength(instance)).byteLength;
  const tasks = (): Task[] => [
    ...chooseLister(instance, {}).tasks(instance, { engine: options.engine, undirected: false }),
  ];
  const byListing = (bytes: number, slices = Infinity): Draw | undefined =>
    drawByListing(listTasks(tasks(), budget), bytes, slices, means);

  const limit = `${grouped(Math.floor(memory.limit / 2 ** 20))} MB of memory`;
  let [draw, lack]: [Draw | undefined, string] = [undefined, "its tables would not fit in any memory"];
  if (instance.features.includes("clues")) {
    lack = "the clues leave too many tours to list and keep";
    const estimate = tasks().reduce((sum, task) => sum + (task.survey().tours as number), 0);
    if (estimate <= MOST_KEPT_WITH_CLUES) draw = byListing(MOST_KEPT_WITH_CLUES * tourBytes);
  } else if (isSymmetric(instance)) {
    lack = `its diagram does not fit within ${limit}`;
    draw = unlessTooLarge(() => drawByDiagrams(instance, means));
    if (instance.graph.vertexCount <= MOST_LISTED) draw ??= byListing(SHORT_LISTING.bytes, SHORT_LISTING.slices);
  } else {
    const tables = takes(TABLES, instance) ? planTables(instance, budget) : undefined;
    const isLarge = (tables?.bytes ?? Infinity) > SHORT_LISTING.beforeTableBytes;
    if (isLarge && instance.graph.vertexCount <= MOST_LISTED)
      draw = byListing(SHORT_LISTING.bytes, SHORT_LISTING.slices);
    if (tables) lack = `its tables do not fit within ${limit}`;
    draw ??= tables && drawByTables(instance, tables, means);
  }
  if (draw) return draw;
  const advice = "randomTour, or `tour --random`, gives a well-mixed tour instead";
  throw new KnightwiseError("too-large", `this problem is too large to sample exactly: ${lack}; ${advice}`);
}

/** The sweep's tables grow threefold with each slot of its frontier. This many patterns cost a slice of search. */
const PATTERNS_A_SLICE = 40_000;
/** Before a wide sweep. */
const MOST_SLICES = 1000;

/** When a listing that stands in for a count is given up. */
export interface ListingLimit {
  readonly slices: number;
  /** The squares of all its tours. */
  readonly squares: number;
}

export interface Counters {
  /** How many slices of depth-first search come first: none, all that it needs, or as many as a sweep needs to start. */
  readonly slices: number;
  readonly sweep?: Sweepable;
  /** How far to list, if a wide sweep does not fit. */
  readonly lastResort?: ListingLimit;
}

/** The plain knight on up to 64 squares of a wide board is counted however long that takes, and checkpointed by visits. */
export const isCountedByVisits = (instance: Instance): boolean =>
  isPlainKnight(instance.graph.grid) && !goesByLines(instance) && takes(depthFirstCounter, instance);

export const NO_LIMIT: ListingLimit = { slices: Infinity, squares: Infinity };
const SOME_SECONDS: ListingLimit = { slices: 20_000, squares: 1_280_000_000 };

/**
 * For an instance without clues or symmetry. It refuses one that no method can count. A sweep is given `swept`, which
 * for a quotient has its voltages.
 */
export function chooseCounters(instance: Instance, { strategy = "auto" }: CountOptions, swept = instance): Counters {
  const { grid, vertexCount } = instance.graph;
  if (strategy === "search") requireAtMost(MAX_VERTICES, grid, "the search over every tour");
  if (strategy === "search" || vertexCount === 1) return { slices: Infinity };
  const sweep = takes(frontierCounter, swept) ? toSweepable(swept) : undefined;
  if (!sweep) {
    const board = `this ${grid.width}x${grid.height} board, with ${grouped(vertexCount)} ${swept.voltages ? "orbits" : "squares"} in play`;
    throw new KnightwiseError(
      "too-large",
      `counting sweeps a frontier of at most ${WIDEST_FRONTIER} squares over at most a million, and cannot take ${board}`,
    );
  }
  if (strategy === "sweep") return { slices: 0, sweep };
  const slots = sweep.order?.width ?? 2 * Math.min(grid.width, grid.height);
  const slices = takes(depthFirstCounter, instance)
    ? Math.min(sweep.isWide ? MOST_SLICES : Infinity, 1 + 3 ** slots / PATTERNS_A_SLICE)
    : 0;
  if (!sweep.isWide || vertexCount > MOST_LISTED) return { slices, sweep };
  return { slices, sweep, lastResort: isCountedByVisits(instance) ? NO_LIMIT : SOME_SECONDS };
}

/** One sweep that counts every height, if there can be one. */
export function chooseSweepByRanks(instance: Instance, { strategy }: CountOptions): Sweepable | undefined {
  return strategy !== "search" && takes(frontierCounter, instance) ? toSweepableByRanks(instance) : undefined;
}
