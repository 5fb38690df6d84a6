// Lists past 64 squares by a search tree over the edges. Alone, it gives a tour a leaf, at a cost that grows with the
// board. Meet in the middle uses the same tree, but leaves out the edges within a window.

import type { Indices } from "../../graph/types.js";
import { fitsBitboard } from "../../instance/bitboard-instance.js";
import type { Classes } from "../../instance/canonical.js";
import type { Instance } from "../../instance/instance.js";
import { tourAlong } from "../../instance/instance.js";
import type { Budget } from "../../runtime/budget.js";
import { canonicalOnly, inBatches } from "../batch.js";
import type { Lister, ListRequest, Sublisting } from "../lister.js";
import type { Mark, MarkRange } from "../marks.js";
import { EVERYTHING, FIRST_MARK } from "../marks.js";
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

/** The tours of an instance, one for each way to decide the ends and the edges that `decides` names. */
export class Leaves {
  private readonly instance: Instance;
  private readonly classes: Classes | undefined;
  private readonly decides: (a: number, b: number) => boolean;
  /** One tree serves for every mark. */
  private marker: SearchTree | undefined;

  constructor(instance: Instance, { classes }: ListRequest, decides: (a: number, b: number) => boolean) {
    this.instance = instance;
    this.classes = classes;
    this.decides = decides;
  }

  /** Each comes with what is left of the range below its leaf. */
  *within(range: MarkRange, budget: Budget): Generator<[tour: Indices, rest: MarkRange]> {
    const tree = this.newTree(budget);
    if (tree) for (const rest of tree.leavesIn(range)) yield [tourAlong(this.instance, tree.search.path()), rest];
  }

  markAt(share: number, budget: Budget, markInLeaf: (share: number, tour: Indices) => Mark): Mark {
    this.marker ??= this.newTree(budget);
    const { marker, instance } = this;
    return marker?.markAt(share, (rest) => markInLeaf(rest, tourAlong(instance, marker.search.path()))) ?? FIRST_MARK;
  }

  /** Undefined if there is no tour. */
  private newTree(budget: Budget): SearchTree | undefined {
    const search = searchOf(this.instance, 0, budget);
    if (!search?.begin()) return undefined;
    const { network } = search;
    const order = orderOf(network, this.classes, this.decides);
    return new SearchTree(search, network.isSplit && this.instance.reversible ? inOneDirection(network, order) : order);
  }
}

/** A leaf is one tour, and this mark comes after it. */
const PAST_LEAF: Mark = [1];

function sublistingOf(instance: Instance, request: ListRequest): Sublisting {
  const leaves = new Leaves(instance, request, () => true);
  function* tours(range: MarkRange, budget: Budget): Generator<Indices> {
    for (const [tour, [from]] of leaves.within(range, budget)) if (from.length === 0) yield tour;
  }
  return {
    list: (budget, range = EVERYTHING) =>
      canonicalOnly(inBatches(instance, request.undirected, tours(range, budget)), request.classes),
    markAt: (share, budget) => leaves.markAt(share, budget, () => PAST_LEAF),
    layout: () => ({ method: "tree" }),
  };
}

export const searchTreeLister: Lister = {
  name: "tree",
  fits: (instance) => !fitsBitboard(instance),
  usesKernel: false,
  split: (instance, request) => [sublistingOf(instance, request)],
  restore: sublistingOf,
};
