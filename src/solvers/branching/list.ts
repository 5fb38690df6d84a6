// Lists the tours of any graph, by a search that takes edges anywhere on the board and not along one path.
//
// The edges taken so far form paths. A vertex is _bare_ while it has no edge, and _visible_ until it has two. Its
// _slack_ is how many more edges it could take than it needs. A vertex without slack takes its edges at once: on a
// chessboard, each corner takes both its knight's moves. Where nothing is forced, the search tries each edge of the
// path's end that has the least slack. The edge between a path's own ends is never taken, until the path has every
// vertex. The method is Selby's, in the form of Knuth's SSHAM.
//
// tree.ts and search.ts make the first choices, on a graph of any size, and leave out those that symmetry repeats. The
// kernel makes the rest, once at most 64 vertices are visible.

import { estimate } from "../../graph/belief-propagation.js";
import type { Edge } from "../../graph/edge-set.js";
import { withFixedEdges } from "../../graph/factor-problem.js";
import { fitsBitboard } from "../../instance/bitboard-instance.js";
import type { Instance } from "../../instance/instance.js";
import { tourAlong } from "../../instance/instance.js";
import { once } from "../../runtime/remember.js";
import type { Slices } from "../batch.js";
import { canonicalOnly } from "../batch.js";
import type { Layout, Lister, ListRequest, Sublisting } from "../lister.js";
import { EVERYTHING } from "../marks.js";
import type { Find } from "../solver.js";
import type { Relabelling } from "./cycle-graph.js";
import { CycleGraph } from "./cycle-graph.js";
import type { Work } from "./search.js";
import { BranchingSearch } from "./search.js";
import type { SymmetryPlan } from "./symmetry-plan.js";
import { Tree } from "./tree.js";

export type BranchingLayout = Layout & SymmetryPlan;

/** The tours in a range. Without a plan, it makes one. */
export function* searchCycles(graph: CycleGraph, work: Work, plan?: SymmetryPlan, range = EVERYTHING): Slices {
  const { instance, squares } = graph;
  if (squares.length > 1) return yield* new BranchingSearch(new Tree(graph, plan), work, range).slices();
  // One vertex makes no cycle, even with a dummy.
  const [vertex] = squares;
  const indices = tourAlong(instance, Int32Array.of(vertex));
  const isInRange = range[0].length === 0 && range[1].length > 0;
  if (isInRange && (instance.lasts?.includes(vertex) ?? true)) yield { count: 1, length: indices.length, indices };
}

/** Roughly how many ways there are to give each vertex two edges. The drawings are a fair share of those. */
export function estimatedDrawings({ size, neighbours, required }: CycleGraph): number {
  const edges = neighbours.flatMap((others, a) => others.flatMap((b): Edge[] => (a < b ? [[a, b]] : [])));
  return 2 ** estimate(withFixedEdges(new Uint8Array(size).fill(2), edges, required)).bits;
}

export function branchingSublisting(
  instance: Instance,
  request: ListRequest,
  find: Find,
  plan?: SymmetryPlan,
  relabelling?: Relabelling,
): Sublisting<BranchingLayout> {
  const graph = once(() => new CycleGraph(instance));
  return {
    list: (budget, range) =>
      canonicalOnly(
        searchCycles(graph(), { find, request, budget, writes: true, relabelling }, plan, range),
        request.classes,
      ),
    markAt: (share) => new Tree(graph(), plan).markAt(share),
    estimate: () =>
      fitsBitboard(instance)
        ? estimatedDrawings(graph()) * (instance.reversible && !request.undirected ? 2 : 1)
        : undefined,
    layout: () => ({ method: "branching", ...new Tree(graph(), plan).symmetries.plan }),
  };
}

export const branchingLister = (find: Find): Lister<BranchingLayout> => ({
  name: "branching",
  usesKernel: true,
  split: (instance, request) => [branchingSublisting(instance, request, find)],
  restore: (instance, request, layout) => branchingSublisting(instance, request, find, layout),
});
