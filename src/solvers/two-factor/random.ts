// A well-mixed tour. Worms make the 2-factor nearly uniform, and one that is a single cycle is then a nearly uniform
// tour. Where that is too rare to wait for, the cycles are merged, which changes only a few edges.

import type { Indices } from "../../board/types.js";
import type { Instance } from "../../problem/instance.js";
import { reverseTour, tourAlong } from "../../problem/instance.js";
import { unlessSpent } from "../../runtime/budget.js";
import { Random } from "../../runtime/random.js";
import type { Finder } from "../solver.js";
import { ANY_GRAPH } from "../solver.js";
import type { CycleMerging } from "./cycle-merging.js";
import { BRIDGED, BRIDGINGS, bridgedSearchOf, searchOf } from "./find.js";
import { Worms } from "./worms.js";

/** Worm steps for each edge of the 2-factor: for the burn-in, and between two tests of whether it is one cycle. */
const SWEEPS = { burnIn: 12, between: 3 };
/** The number of those tests times the number of edges is at most this. Then the cycles are merged. */
const TEST_WORK = 20_000;
/** Worms on the merged cycle. Each may cost a walk round it, so worms times edges is at most `work`. */
const LAST_WORMS = { anEdge: 20, work: 2_000_000 };

/** Whether it has left a Hamiltonian cycle in the search; undefined if it does not know. */
function mix(search: CycleMerging, rounds: number): boolean | undefined {
  const worms = new Worms(search);
  const edges = Math.max(1, worms.holdCount);
  worms.mix(SWEEPS.burnIn);
  for (let tests = TEST_WORK / edges; search.cycles.label(search.budget) > 1; tests--) {
    if (tests > 1) {
      worms.mix(SWEEPS.between);
      continue;
    }
    const verdict = search.solve(rounds);
    if (verdict) new Worms(search).mixCycle(Math.min(LAST_WORMS.anEdge * edges, LAST_WORMS.work / edges));
    return verdict;
  }
  return true;
}

function tourIn(instance: Instance, search: CycleMerging): Indices {
  const tour = tourAlong(instance, search.path());
  return instance.reversible && search.random.next() < 0 ? reverseTour(instance, tour) : tour;
}

/** It says "none" without a reason, and "unknown" if so many rounds of the search cannot merge the cycles. */
export function wormMixing(rounds: number): Finder {
  return {
    honours: ANY_GRAPH,
    fits: ({ graph }) => graph.vertexCount > 1,
    find: (instance, { seed }, budget) =>
      unlessSpent(() => {
        const search = searchOf(instance, seed, budget);
        const verdict = search?.prepare() ? mix(search, rounds) : false;
        return search && verdict ? tourIn(instance, search) : verdict === false ? "none" : "unknown";
      }),
  };
}

/** Worms do not move the bridges, so those are drawn at random: first with more than are needed, and then without. */
export const bridgedMixing: Finder = {
  ...BRIDGED,
  find: (instance, { seed }, budget) =>
    unlessSpent(() => {
      const random = new Random(seed);
      for (let tried = 0; tried < 2 * BRIDGINGS; tried++) {
        const search = bridgedSearchOf(instance, random, tried < BRIDGINGS, budget);
        if (search?.prepare() && mix(search, 1)) return tourIn(instance, search);
      }
      return "unknown";
    }),
};
