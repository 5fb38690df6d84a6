// Lists past 64 squares by a search tree over the edges. Alone, it gives a tour a leaf, at a cost that grows with the
// board. Meet in the middle uses the same tree, but leaves out the edges within a window.

import { newIndices } from "../../board/grid.js";
import type { Indices } from "../../board/types.js";
import { fitsBitboard } from "../../problem/bitboard-instance.js";
import type { Classes } from "../../problem/canonical.js";
import type { Instance } from "../../problem/instance.js";
import { reverseTour, tourAlong, tourLength } from "../../problem/instance.js";
import type { Budget } from "../../runtime/budget.js";
import type { Slices } from "../batch.js";
import { filterTours, partOf } from "../batch.js";
import type { Interval, Lister, ListRequest, Task } from "../solver.js";
import { ANY_GRAPH, intervalOf } from "../solver.js";
import { searchOf } from "./find.js";
import type { Network } from "./network.js";
import { squaresOfEdge } from "./network.js";
import { IN } from "./propagator.js";
import type { BranchingOrder } from "./search-tree.js";
import { SearchTree } from "./search-tree.js";
import { firstExit } from "./split-network.js";

/** The ends come first, so that those of no canonical tour can be passed over. Then come the edges that `decides` names. */
function orderOf(
  network: Network,
  classes: Classes | undefined,
  decides: (a: number, b: number) => boolean,
): BranchingOrder {
  const { adjacency, near, firstDummy, firstDummyEdge, firstSlackEdge } = network;
  const { vertices } = adjacency;
  const all = Array.from({ length: firstSlackEdge }, (_, edge) => edge);
  const endEdges = all
    .filter((edge) => edge >= firstDummyEdge && near[edge] < firstDummy)
    .sort((a, b) => vertices[near[a]] - vertices[near[b]]);
  const moves = all.slice(0, firstDummyEdge).filter((edge) => decides(...squaresOfEdge(network, edge)));
  const edges = Int32Array.from([...endEdges, ...moves]);
  if (!classes || endEdges.length === 0) return { edges };
  return {
    edges,
    takenFirst: endEdges.length,
    isPruned(states) {
      const ends: number[] = [];
      for (let at = 0; at < endEdges.length && ends.length < 2; at++) {
        if (states[endEdges[at]] === IN) ends.push(vertices[near[endEdges[at]]]);
      }
      return ends.length === 2 && !classes.keepingEnds(ends[0], ends[1]);
    },
  };
}

/** A split network has each tour in both directions. This decides the direction first, and passes over one of them. */
function inOneDirection(network: Network, order: BranchingOrder): BranchingOrder {
  const { starts, incident, across } = network;
  const exit = firstExit(network);
  const [outs, ins] = [exit, exit - 1].map((vertex) =>
    [...incident.subarray(starts[vertex], starts[vertex + 1])].filter((edge) => across[edge] !== 1),
  );
  const nodeBeside = (vertex: number, edges: readonly number[], states: Uint8Array): number | undefined => {
    const edge = edges.find((each) => states[each] === IN);
    return edge === undefined ? edge : (vertex ^ across[edge]) >> 1;
  };
  const others = network.query.anchor === undefined ? [] : [...outs, ...ins];
  return {
    edges: Int32Array.from([...others, ...Array.from(order.edges)]),
    takenFirst: order.takenFirst,
    isPruned: (states) =>
      (nodeBeside(exit, outs, states) ?? 0) > (nodeBeside(exit - 1, ins, states) ?? Infinity) ||
      (order.isPruned?.(states) ?? false),
  };
}

/** Gives a tour for each way to decide the ends and some edges, with the part of that leaf that lies in the interval. */
export function* leavesOf(
  instance: Instance,
  { classes }: ListRequest,
  decides: (a: number, b: number) => boolean,
  interval: Interval,
  budget: Budget,
): Generator<[tour: Indices, part: Interval]> {
  const search = searchOf(instance, 0, budget);
  if (!search?.begin()) return;
  const { network } = search;
  const order = orderOf(network, classes, decides);
  const tree = new SearchTree(search, network.isSplit && instance.reversible ? inOneDirection(network, order) : order);
  for (const part of tree.leavesIn(interval)) yield [tourAlong(instance, search.path()), part];
}

const BATCH_INDICES = 2 ** 14;

/** Gathers single tours into batches, with their reverses unless `undirected`. */
export function* inBatches(instance: Instance, undirected: boolean, tours: Iterable<Indices>): Slices {
  const length = tourLength(instance);
  const most = Math.ceil(BATCH_INDICES / length);
  const batch = { count: 0, length, indices: newIndices(instance.graph.grid, (most + 1) * length) };
  // Batches start small, so that the first tour comes at once.
  let wanted = 1;
  for (const tour of tours) {
    batch.indices.set(tour, length * batch.count++);
    if (instance.reversible && !undirected) batch.indices.set(reverseTour(instance, tour), length * batch.count++);
    if (batch.count < wanted) continue;
    yield partOf(batch, 0, batch.count);
    batch.count = 0;
    wanted = Math.min(most, 2 * wanted);
  }
  yield partOf(batch, 0, batch.count);
}

export const searchTreeLister: Lister = {
  honours: ANY_GRAPH,
  fits: (instance) => !fitsBitboard(instance),
  name: "tree",
  usesKernel: false,
  mostParts: Infinity,
  partsNest: true,
  tasks(instance, request) {
    const { undirected, classes } = request;
    function* tours(interval: Interval, budget: Budget): Generator<Indices> {
      // A leaf is one tour, which belongs to the part that has the start of the leaf.
      for (const [tour, [from]] of leavesOf(instance, request, () => true, interval, budget))
        if (from === 0) yield tour;
    }
    const list: Task["list"] = (budget, part) => {
      const slices = inBatches(instance, undirected, tours(intervalOf(part), budget));
      return classes ? filterTours(slices, (indices, from) => classes.isCanonical(indices, from)) : slices;
    };
    return [{ list, survey: () => ({ fingerprint: null }) }];
  },
};
