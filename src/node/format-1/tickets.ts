// How 0.1.0 made shards past 64 squares. Its checkpoints have no digest of this, so a change would go unnoticed.
//
// A search tree decides every move. A range of tickets is halved at each true fork, until a subtree has one ticket.

import type { Indices, Symmetry } from "../../graph/types.js";
import type { Shard } from "../../input/options.js";
import type { Instance } from "../../instance/instance.js";
import { tourAlong } from "../../instance/instance.js";
import type { Budget } from "../../runtime/budget.js";
import { hash32 } from "../../runtime/random.js";
import { inBatches } from "../../solvers/batch.js";
import type { ListRequest } from "../../solvers/lister.js";
import { searchOf } from "../../solvers/two-factor/find.js";
import type { Network } from "../../solvers/two-factor/network.js";
import { edgeBetween } from "../../solvers/two-factor/network.js";
import { IN, OPEN, OUT } from "../../solvers/two-factor/propagator.js";
import type { BranchingOrder } from "../../solvers/two-factor/search-tree.js";
import { SearchTree } from "../../solvers/two-factor/search-tree.js";
import type { Format1Task } from "./task.js";

const TICKETS_A_SHARD = 256;

/** Stops with the tree at each of the shard's subtrees. */
function* shardRoots(tree: SearchTree, { index, count }: Shard): Generator<void> {
  const tickets = Array.from({ length: TICKETS_A_SHARD }, (_, at) => at * count + ((index + hash32(at)) % count));
  const holdsOne = (low: number, high: number): boolean => tickets.some((ticket) => ticket >= low && ticket < high);

  function* share(low: number, high: number, place: number): Generator<void> {
    const fork = high - low > 1 ? tree.nextTrueFork(place) : undefined;
    if (!fork) return holdsOne(low, low + 1) ? yield : undefined;
    const middle = (low + high) >> 1;
    if (holdsOne(low, middle) && tree.enter(fork, IN)) yield* share(low, middle, fork.place);
    if (holdsOne(middle, high) && tree.enter(fork, OUT)) yield* share(middle, high, fork.place);
  }
  yield* share(0, TICKETS_A_SHARD * count, 0);
}

/** Each move is followed by its images. Of a class, it keeps the tour that has a move where its images first have none. */
function orderOf(network: Network, symmetries: readonly Symmetry[]): BranchingOrder {
  const { near, across, firstDummyEdge } = network;
  const { vertices } = network.adjacency;
  const numberOf = new Map(Array.from(vertices, (square, vertex) => [square, vertex]));
  const moves = new Int32Array(firstDummyEdge).map((_, edge) => edge);
  const images = symmetries.slice(1).map((symmetry) => {
    const imageOf = (vertex: number): number => numberOf.get(symmetry(vertices[vertex])) as number;
    return moves.map((edge) => edgeBetween(network, imageOf(near[edge]), imageOf(near[edge] ^ across[edge])));
  });
  const edges = Int32Array.from(
    new Set(Array.from(moves).flatMap((edge) => [edge, ...images.map((image) => image[edge])])),
  );
  const isPruned = (states: Uint8Array): boolean =>
    images.some((image) => {
      for (const edge of edges) {
        if (states[edge] === OPEN || states[image[edge]] === OPEN) break;
        if (states[edge] !== states[image[edge]]) return states[edge] !== IN;
      }
      return false;
    });
  return { edges, isPruned };
}

/** It must be listed in two parts or more. */
export function ticketedTask(instance: Instance, { undirected, classes }: ListRequest): Format1Task {
  function* tours(part: Shard, budget: Budget): Generator<Indices> {
    const search = searchOf(instance, 0, budget);
    if (!search?.begin()) return;
    const tree = new SearchTree(search, orderOf(search.network, classes?.symmetries ?? []));
    for (const _ of shardRoots(tree, part)) for (const _ of tree.leaves()) yield tourAlong(instance, search.path());
  }
  return {
    list: (budget, part) => inBatches(instance, undirected, tours(part, budget)),
    fingerprint: () => null,
  };
}
