import { adjacencyOf } from "../../graph/adjacency.js";
import { fitsBitboard } from "../../problem/bitboard-instance.js";
import type { Instance } from "../../problem/instance.js";
import { tourAlong } from "../../problem/instance.js";
import type { Budget } from "../../runtime/budget.js";
import { unlessSpent } from "../../runtime/budget.js";
import { Random } from "../../runtime/random.js";
import type { Finder } from "../solver.js";
import { CycleMerging } from "./cycle-merging.js";
import { networkOf } from "./network.js";

/** The search needs about 130 bytes a square. */
export const MOST_SEARCHED = 5_000_000;

/** Undefined if colour rules a tour out. */
export function searchOf(instance: Instance, seed: number | undefined, budget: Budget): CycleMerging | undefined {
  const network = networkOf(adjacencyOf(instance.graph, budget), instance, budget);
  return network && new CycleMerging(network, new Random(seed), budget);
}

/** Finds a tour past 64 squares. One round nearly always does, if there is a tour. */
export function cycleMerging(rounds: number): Finder {
  return {
    honours: ["required edges", "removed edges", "another piece"],
    fits: (instance) => !fitsBitboard(instance) && instance.graph.vertexCount <= MOST_SEARCHED,
    find: (instance, { seed = 0 }, budget) =>
      unlessSpent(() => {
        const search = searchOf(instance, seed, budget);
        const verdict = search ? search.begin(rounds) : false;
        if (search && verdict) return tourAlong(instance, search.path());
        return verdict === false ? "none" : "unknown";
      }),
  };
}
