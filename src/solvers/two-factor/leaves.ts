// Goes through the ways to decide some of a graph's edges, by a tree that puts each in or out in turn (search-tree.ts).
// meet-in-the-middle/list-by-window.ts leaves the edges within a window undecided.

import type { Indices } from "../../graph/types.js";
import type { Classes } from "../../instance/canonical.js";
import type { Instance } from "../../instance/instance.js";
import { tourAlong } from "../../instance/instance.js";
import type { Budget } from "../../runtime/budget.js";
import type { ListRequest } from "../lister.js";
import type { Mark, MarkRange } from "../marks.js";
import { FIRST_MARK } from "../marks.js";
import { searchOf } from "./find.js";
import type { Network } from "./network.js";
import { squaresOfEdge } from "./network.js";
import { IN } from "./propagator.js";
import type { BranchingOrder } from "./search-tree.js";
import { SearchTree } from "./search-tree.js";
import { firstExit } from "./split-network.js";

/**
 * The tree decides the ends first, so that it can skip any pair of ends that no canonical tour has. Then it decides the
 * moves for which `decides` is true.
 */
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

/** A split network has each tour in both directions. This order decides the direction first, and prunes one. */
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

/** One tour for each way to decide the ends and the moves for which `decides` is true, if that way has any tour. */
export class Leaves {
  private readonly instance: Instance;
  private readonly classes: Classes | undefined;
  private readonly decides: (a: number, b: number) => boolean;

  constructor(instance: Instance, { classes }: ListRequest, decides: (a: number, b: number) => boolean) {
    this.instance = instance;
    this.classes = classes;
    this.decides = decides;
  }

  /** A tour of each leaf in the range, with the part of the range that lies within that leaf. */
  *within(range: MarkRange, budget: Budget): Generator<[tour: Indices, rest: MarkRange]> {
    const tree = this.newTree(budget);
    if (tree) for (const rest of tree.leavesIn(range)) yield [tourAlong(this.instance, tree.search.path()), rest];
  }

  markAt(share: number, budget: Budget, markInLeaf: (share: number, tour: Indices) => Mark): Mark {
    // A tree learns as it searches, which could move a mark. Every shard must find the same marks, so each gets a new tree.
    const tree = this.newTree(budget);
    return tree?.markAt(share, (rest) => markInLeaf(rest, tourAlong(this.instance, tree.search.path()))) ?? FIRST_MARK;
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
