// Exactly uniform tours, from tables over a sweep of the board.

import { adjacencyOf } from "../../graph/adjacency.js";
import type { Instance } from "../../problem/instance.js";
import { reverseTour, tourAlong } from "../../problem/instance.js";
import type { Budget } from "../../runtime/budget.js";
import type { Solver } from "../solver.js";
import { ANY_GRAPH } from "../solver.js";
import type { Network } from "../two-factor/network.js";
import { networkOf, pathAlong } from "../two-factor/network.js";
import { Propagator } from "../two-factor/propagator.js";
import { Attempts } from "./attempts.js";
import type { Draw, Means } from "./draw.js";
import { bytesOfLayers, layersOf } from "./layers.js";
import { Pairer } from "./paired-layers.js";
import type { Plan } from "./plan.js";
import { planOf } from "./plan.js";

interface Tables {
  readonly plan: Plan;
  /** Without pairings. */
  readonly bytes: number;
}

export const TABLES: Solver = {
  honours: ANY_GRAPH,
  fits: ({ graph }) => graph.vertexCount > 1,
};

/** So that a layer's weights can be numbered in 31 bits. */
const MOST_BYTES = 2 ** 33;
/** The tables with pairings are not worth making while one attempt in this many finishes. */
const FAIR_ODDS = 50;
/** They are made after one attempt for each so many of their bytes, so a small sample never pays for large tables. */
const BYTES_AN_ATTEMPT = 8000;
/** If they do not fit, it gives up after this many attempts without a tour. */
const MOST_ATTEMPTS = 200_000;

/** Undefined if the tables could not be made on any machine. The instance must have a tour. */
export function planTables(instance: Instance, budget: Budget): Tables | undefined {
  const network = networkOf(adjacencyOf(instance.graph, budget), instance, budget) as Network;
  const propagator = new Propagator(network);
  propagator.begin(budget);
  const plan = planOf(network, propagator.states);
  const bytes = plan ? bytesOfLayers(plan) : Infinity;
  return plan && bytes <= MOST_BYTES ? { plan, bytes } : undefined;
}

/**
 * Gives the links of one tour after another, and ends only if it gives up before the first. Each finished attempt is
 * uniform whichever tables made it, so it may change to better ones on the way.
 */
function* cyclesOf(plan: Plan, { random, memory, budget }: Means): Generator<Int32Array, void> {
  const layers = layersOf(plan, budget);
  const links = new Int32Array(2 * plan.network.degrees.length);
  let attempts = new Attempts(plan, layers);
  let pairer: Pairer | undefined = new Pairer(plan, layers, budget);
  let bytes: number | undefined;
  for (let [made, finished] = [0, 0]; ; made += attempts.size) {
    if (pairer && made > FAIR_ODDS * (finished + 10)) {
      bytes ??= pairer.bytes(Math.min(MOST_BYTES, memory.spare()));
      if (bytes === Infinity && finished === 0 && made > MOST_ATTEMPTS) return;
      if (made * BYTES_AN_ATTEMPT > bytes) [attempts, pairer] = [new Attempts(plan, pairer.pair(), pairer), undefined];
    }
    for (const attempt of attempts.round(random, budget)) {
      attempts.writeLinks(attempt, links);
      finished++;
      yield links;
    }
  }
}

/** Undefined if the tables do not fit. */
export function drawByTables(instance: Instance, { plan, bytes }: Tables, means: Means): Draw | undefined {
  if (bytes > means.memory.spare()) return undefined;
  means.memory.keep(bytes);
  const cycles = cyclesOf(plan, means);
  let first: Int32Array | undefined = cycles.next().value as Int32Array | undefined;
  if (!first) return undefined;
  return () => {
    const tour = tourAlong(instance, pathAlong(plan.network, first ?? (cycles.next().value as Int32Array)));
    first = undefined;
    return instance.reversible && means.random.next() < 0 ? reverseTour(instance, tour) : tour;
  };
}
