// The one place that chooses among solvers. Each list is in order of preference, and a solver is passed over if it does
// not take the instance.

import { newIndices, requireAtMost } from "../board/grid.js";
import { KnightwiseError } from "../error.js";
import { MAX_VERTICES } from "../graph/bitboard.js";
import type { CountOptions, ListOptions, SampleOptions } from "../input/options.js";
import type { Instance } from "../problem/instance.js";
import { tourLength } from "../problem/instance.js";
import type { Budget } from "../runtime/budget.js";
import { MemoryBudget } from "../runtime/memory.js";
import { Random } from "../runtime/random.js";
import { certificates, plainCertificates } from "../solvers/certificates/certify.js";
import { construction } from "../solvers/construction/construct.js";
import { backtracking } from "../solvers/depth-first/backtracking.js";
import { depthFirstCounter } from "../solvers/depth-first/count.js";
import { depthFirstLister } from "../solvers/depth-first/list.js";
import { frontierCounter } from "../solvers/frontier/count.js";
import { WIDEST_SWEEP } from "../solvers/frontier/plan.js";
import { longestPath } from "../solvers/longest-path/find.js";
import { isWorthJoining, meetInTheMiddle } from "../solvers/meet-in-the-middle/list.js";
import { windowedMeetInTheMiddle } from "../solvers/meet-in-the-middle/list-by-window.js";
import { numbering } from "../solvers/numbering/find.js";
import { numberingLister } from "../solvers/numbering/list.js";
import { randomNumbering } from "../solvers/numbering/random.js";
import { MOST_NUMBERED } from "../solvers/numbering/search.js";
import { drawByListing } from "../solvers/sampling/by-listing.js";
import { drawByTables, planTables, TABLES } from "../solvers/sampling/by-tables.js";
import type { Draw } from "../solvers/sampling/draw.js";
import type { Find, Finder, Finding, Lister, Task } from "../solvers/solver.js";
import { isTour, takes } from "../solvers/solver.js";
import { cycleMerging } from "../solvers/two-factor/find.js";
import { searchTreeLister } from "../solvers/two-factor/list.js";
import { wormMixing } from "../solvers/two-factor/random.js";
import { grouped, listed } from "../words.js";
import { listTasks } from "./shards.js";

function refuseAll(work: string, { graph, features }: Instance): never {
  const board = `this ${graph.grid.width}x${graph.grid.height} board, with ${grouped(graph.vertexCount)} squares in play`;
  throw new KnightwiseError(
    "too-large",
    `no method of ${work} takes ${board}${features.length > 0 ? ` and ${listed(features)}` : ""}`,
  );
}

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
  /* @__PURE__ */ cycleMerging(1),
  certificates,
  /* @__PURE__ */ cycleMerging(Infinity),
  backtracking,
]);

const findClued = /* @__PURE__ */ findBy([/* @__PURE__ */ numbering(findPlain)]);

/** Whether an instance goes to the one solver of clues. It is refused if it is too large for that. */
export function isForNumbering({ features, graph }: Instance): boolean {
  if (!features.includes("clues")) return false;
  requireAtMost(MOST_NUMBERED, graph.grid, "a problem with clues");
  return true;
}

export const findAny: Find = (instance, options, budget) =>
  instance.contradiction ?? (isForNumbering(instance) ? findClued : findPlain)(instance, options, budget);

export const MOST_RANDOM = 40_000;

const mixPlain = /* @__PURE__ */ findBy([plainCertificates, /* @__PURE__ */ wormMixing(1)]);
const mixQuickly = /* @__PURE__ */ findBy([
  plainCertificates,
  /* @__PURE__ */ wormMixing(1),
  /* @__PURE__ */ randomNumbering(mixPlain),
]);
const mixToTheEnd = /* @__PURE__ */ findBy([/* @__PURE__ */ wormMixing(Infinity)]);

/** If mixing does not soon give a tour, there may be none, and `findAny` is the better judge of that. */
export const findRandom: Find = (instance, options, budget) => {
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
];

export function requireListable(instance: Instance): void {
  requireAtMost(MOST_LISTED, instance.graph.grid, "listing");
  if (isForNumbering(instance)) return;
  if (![depthFirstLister, searchTreeLister].some((lister) => takes(lister, instance))) refuseAll("listing", instance);
}

/** For an instance that can be listed, and has no contradiction. Meet in the middle makes the more even shards. */
export function chooseLister(
  instance: Instance,
  { strategy = "auto", shard }: Pick<ListOptions, "strategy" | "shard">,
): Lister {
  if (isForNumbering(instance)) return numberingLister;
  const isWanted = (lister: Lister): boolean => {
    if (strategy === "search") return lister === depthFirstLister || lister === searchTreeLister;
    return lister !== meetInTheMiddle || strategy === "join" || shard !== undefined || isWorthJoining(instance);
  };
  return LISTERS.find((lister) => takes(lister, instance) && isWanted(lister)) as Lister;
}

/** Before tables this large are made, a listing that may be shorter is tried. */
const SHORT_LISTING = { beforeTableBytes: 2 ** 28, bytes: 2 ** 23, slices: 2000 };
/** A listing with clues makes about 10,000 tours a second, so this many take minutes. */
const MOST_KEPT_WITH_CLUES = 5_000_000;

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

  let [draw, lack]: [Draw | undefined, string] = [undefined, "its tables would not fit in any memory"];
  if (isForNumbering(instance)) {
    lack = "the clues leave too many tours to list and keep";
    const estimate = tasks().reduce((sum, task) => sum + (task.survey().tours as number), 0);
    if (estimate <= MOST_KEPT_WITH_CLUES) draw = byListing(MOST_KEPT_WITH_CLUES * tourBytes);
  } else {
    const tables = takes(TABLES, instance) ? planTables(instance, budget) : undefined;
    const isLarge = (tables?.bytes ?? Infinity) > SHORT_LISTING.beforeTableBytes;
    if (isLarge && instance.graph.vertexCount <= MOST_LISTED)
      draw = byListing(SHORT_LISTING.bytes, SHORT_LISTING.slices);
    if (tables) lack = `its tables do not fit within ${grouped(Math.floor(memory.limit / 2 ** 20))} MB of memory`;
    draw ??= tables && drawByTables(instance, tables, means);
  }
  if (draw) return draw;
  const advice = "randomTour, or `tour --random`, gives a well-mixed tour instead";
  throw new KnightwiseError("too-large", `this problem is too large to sample exactly: ${lack}; ${advice}`);
}

/** The sweep's tables grow ninefold with each square of the short side. This many patterns cost a slice of search. */
const PATTERNS_A_SLICE = 40_000;

/**
 * How many slices of depth-first search a count gets before the frontier method takes over: none, all that it needs,
 * or about as many as the sweep would need to get started.
 */
export function searchAllowance(instance: Instance, { strategy = "auto" }: CountOptions): number {
  if (isForNumbering(instance)) return Infinity;
  const { grid, vertexCount } = instance.graph;
  const side = Math.min(grid.width, grid.height);
  const [canSearch, canSweep] = [depthFirstCounter, frontierCounter].map((solver) => takes(solver, instance));
  if (!canSweep && side > WIDEST_SWEEP && (!canSearch || strategy === "sweep")) {
    const message = `counting takes a short side of at most ${WIDEST_SWEEP}, or else at most ${MAX_VERTICES} squares; this ${grid.width}x${grid.height} board has ${vertexCount} in play`;
    throw new KnightwiseError("too-large", message);
  }
  if (strategy === "search") requireAtMost(MAX_VERTICES, grid, "the search over every tour");
  if (!canSweep) return canSearch ? Infinity : refuseAll("counting", instance);
  if (strategy === "search") return Infinity;
  return canSearch && strategy === "auto" ? 1 + 9 ** side / PATTERNS_A_SLICE : 0;
}
