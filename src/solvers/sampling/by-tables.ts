// Exactly uniform tours, from tables over a sweep of the board.
//
// A 2-factor gives every vertex two edges, and may form several cycles. Counting 2-factors is cheap, since only the
// frontier's degrees, its pattern, matter. The tables hold each pattern's weight: its number of ways to finish a
// 2-factor. If a step's two options lead to weights 30 and 10, the first is taken three times in four. Such steps draw
// a uniform 2-factor, which is kept only if it is a single cycle (attempts.ts).
//
// Where too few are single cycles, larger tables are made that also know which ends each path has, its pairing, and so
// count only tours (paired-layers.ts).

import { adjacencyOf } from "../../graph/adjacency.js";
import type { Indices } from "../../graph/types.js";
import type { Instance } from "../../instance/instance.js";
import { reverseTour, tourAlong } from "../../instance/instance.js";
import { Budget } from "../../runtime/budget.js";
import type { Random } from "../../runtime/random.js";
import type { Network } from "../two-factor/network.js";
import { networkOf, pathAlong } from "../two-factor/network.js";
import { Propagator } from "../two-factor/propagator.js";
import { Attempts } from "./attempts.js";
import { bytesOfLayers, layersOf } from "./layers.js";
import { Pairer } from "./paired-layers.js";
import type { TablePlan } from "./plan.js";
import { planOf } from "./plan.js";
import type { Draw, MeansWithMemory } from "./sampler.js";

export interface Tables {
  readonly plan: TablePlan;
  /** The size of the tables without pairings. */
  readonly bytes: number;
}

/** So that a layer's weights can be numbered in 31 bits. */
const MOST_BYTES = 2 ** 33;
/** The tables with pairings are not worth making while one attempt in this many finishes. */
const FAIR_ODDS = 50;
/**
 * The tables with pairings are made once there has been an attempt for every so many of their bytes. By then the
 * attempts have taken about half as long as making the tables will.
 */
const BYTES_AN_ATTEMPT = 1000;
/** After this many attempts without a tour, the tables with pairings are made whatever their size. */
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
 * Yields one tour after another, as each vertex's two edges. A finished attempt is uniform whichever tables made it, so
 * the tables with pairings may take over on the way. When they do depends on the attempts alone, and never on the
 * memory.
 */
function* cyclesOf(plan: TablePlan, random: Random, { memory, budget }: MeansWithMemory): Generator<Int32Array, never> {
  const layers = layersOf(plan, budget);
  const links = new Int32Array(2 * plan.network.degrees.length);
  let attempts = new Attempts(plan, (at) => layers[at]);
  let pairer: Pairer | undefined = new Pairer(plan, layers, budget);
  let bytes: number | undefined;
  for (let [made, finished] = [0, 0]; ; made += attempts.size) {
    if (pairer && made > FAIR_ODDS * (finished + 10)) {
      bytes ??= pairer.bytes(MOST_BYTES);
      if (made * BYTES_AN_ATTEMPT > bytes || (finished === 0 && made > MOST_ATTEMPTS)) {
        attempts = new Attempts(plan, pairer.pair(pairer.strideWithin(bytes, memory)), pairer);
        pairer = undefined;
      }
    }
    for (const attempt of attempts.round(random, budget)) {
      attempts.writeLinks(attempt, links);
      finished++;
      yield links;
    }
  }
}

/** Every call of the `Draw` must be given the same `Random`. */
export function drawByTables(instance: Instance, { plan, bytes }: Tables, means: MeansWithMemory): Draw {
  means.memory.require(bytes);
  means.memory.keep(bytes);
  let cycles: Generator<Int32Array, never> | undefined;
  return (random) => {
    cycles ??= cyclesOf(plan, random, means);
    return tourOf(instance, plan, cycles.next().value, random);
  };
}

/** For single tours of a narrow board: uses pairings from the start. Undefined if the tables exceed `mostBytes`. */
export function drawByPairedTables(instance: Instance, mostBytes: number, budget: Budget): Draw | undefined {
  const tables = planTables(instance, budget);
  if (!tables || tables.bytes > mostBytes) return undefined;
  const { plan } = tables;
  const pairer = new Pairer(plan, layersOf(plan, budget), budget);
  if (pairer.bytes(mostBytes) === Infinity) return undefined;
  const attempts = new Attempts(plan, pairer.pair(1), pairer, 1);
  const links = new Int32Array(2 * plan.network.degrees.length);
  return (random) => {
    while (attempts.round(random, new Budget()).length === 0);
    attempts.writeLinks(0, links);
    return tourOf(instance, plan, links, random);
  };
}

function tourOf(instance: Instance, { network }: TablePlan, links: Int32Array, random: Random): Indices {
  const tour = tourAlong(instance, pathAlong(network, links));
  return instance.reversible && random.next() < 0 ? reverseTour(instance, tour) : tour;
}
