import { adjacencyOf } from "../../graph/adjacency.js";
import { MAX_VERTICES } from "../../graph/bitboard.js";
import type { Seed } from "../../input/options.js";
import type { Instance } from "../../instance/instance.js";
import { tourAlong } from "../../instance/instance.js";
import type { Budget } from "../../runtime/budget.js";
import { unlessSpent } from "../../runtime/budget.js";
import { Random } from "../../runtime/random.js";
import type { Finder } from "../solver.js";
import { roughColouringOf, withBridges } from "./bridges.js";
import { CycleMerging } from "./cycle-merging.js";
import { networkOf } from "./network.js";

/** The search needs about 130 bytes a square. */
export const MOST_SEARCHED = 5_000_000;

/** Undefined if colour rules a tour out. */
export function searchOf(instance: Instance, seed: Seed | undefined, budget: Budget): CycleMerging | undefined {
  const network = networkOf(adjacencyOf(instance.graph, budget), instance, budget);
  return network && new CycleMerging(network, new Random(seed), budget);
}

/** How many sets of bridges are tried. */
const BRIDGINGS = 4;

export const bridgedMerging: Finder = {
  fits: ({ graph }) =>
    graph.vertexCount > MAX_VERTICES && graph.vertexCount <= MOST_SEARCHED && roughColouringOf(graph) !== undefined,
  find: (instance, { seed = 0 }, budget) =>
    unlessSpent(() => {
      const random = new Random(seed);
      const adjacency = adjacencyOf(instance.graph, budget);
      for (let left = BRIDGINGS; left > 0; left--) {
        const query = withBridges(instance, adjacency, random);
        const network = query && networkOf(adjacency, query, budget);
        const search = network && new CycleMerging(network, random, budget);
        if (search?.begin(1)) return tourAlong(instance, search.path());
      }
      return "unknown";
    }),
};

/**
 * Finds a tour past 64 squares, or without colours, in at most `rounds` rounds of conflict learning. If there is a
 * tour, one round nearly always finds it.
 */
export function cycleMerging(rounds: number): Finder {
  return {
    fits: ({ graph: { colouring, vertexCount } }) =>
      (vertexCount > MAX_VERTICES || !colouring) && vertexCount <= MOST_SEARCHED,
    find: (instance, { seed = 0 }, budget) =>
      unlessSpent(() => {
        const search = searchOf(instance, seed, budget);
        const verdict = search ? search.begin(rounds) : false;
        if (search && verdict) return tourAlong(instance, search.path());
        return verdict === false ? "none" : "unknown";
      }),
  };
}
