// The one place that chooses among solvers. Each list is in order of preference, and a solver is passed over if it does
// not take the instance.

import { requireAtMost } from "../board/grid.js";
import { KnightwiseError } from "../error.js";
import { MAX_VERTICES } from "../graph/bitboard.js";
import type { CountOptions, ListOptions } from "../input/options.js";
import type { Instance } from "../problem/instance.js";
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
import type { Find, Finder, Finding, Lister } from "../solvers/solver.js";
import { takes } from "../solvers/solver.js";
import { cycleMerging } from "../solvers/two-factor/find.js";
import { searchTreeLister } from "../solvers/two-factor/list.js";
import { grouped, listed } from "../words.js";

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

export const findAny = /* @__PURE__ */ findBy([
  longestPath,
  plainCertificates,
  /* @__PURE__ */ construction(searchBlock),
  /* @__PURE__ */ cycleMerging(1),
  certificates,
  /* @__PURE__ */ cycleMerging(Infinity),
  backtracking,
]);

/** Each tour costs time in proportion to the board. */
const MOST_LISTED = 10_000;

export const LISTERS: readonly Lister[] = [
  meetInTheMiddle,
  depthFirstLister,
  windowedMeetInTheMiddle,
  searchTreeLister,
];

export function requireListable(instance: Instance): void {
  requireAtMost(MOST_LISTED, instance.graph.grid, "listing");
  if (![depthFirstLister, searchTreeLister].some((lister) => takes(lister, instance))) refuseAll("listing", instance);
}

/** For an instance that can be listed, and has no contradiction. Meet in the middle makes the more even shards. */
export function chooseLister(
  instance: Instance,
  { strategy = "auto", shard }: Pick<ListOptions, "strategy" | "shard">,
): Lister {
  const isWanted = (lister: Lister): boolean => {
    if (strategy === "search") return lister === depthFirstLister || lister === searchTreeLister;
    return lister !== meetInTheMiddle || strategy === "join" || shard !== undefined || isWorthJoining(instance);
  };
  return LISTERS.find((lister) => takes(lister, instance) && isWanted(lister)) as Lister;
}

/** The sweep's tables grow ninefold with each square of the short side. This many patterns cost a slice of search. */
const PATTERNS_A_SLICE = 40_000;

/**
 * How many slices of depth-first search a count gets before the frontier method takes over: none, all that it needs,
 * or about as many as the sweep would need to get started.
 */
export function searchAllowance(instance: Instance, { strategy = "auto" }: CountOptions): number {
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
