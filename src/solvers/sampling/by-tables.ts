// Exactly uniform tours, from tables over a sweep of the board.
//
// A 2-factor gives every vertex two edges, and may form several cycles. Counting 2-factors is cheap, since only the
// frontier's degrees, its pattern, matter. The tables hold each pattern's weight: its number of ways to finish a
// 2-factor. If a step's two options lead to weights 30 and 10, the first is taken three times in four. Such steps draw
// a uniform 2-factor, which is kept only if it is a single cycle (rounds.ts).
//
// Where too few are single cycles, larger tables are made that also know which ends each path has, its pairing, and so
// count only tours (paired-layers.ts).

import { newAttempts, tsAttempts } from "../../engine/index.js";
import { adjacencyOf } from "../../graph/adjacency.js";
import type { Instance } from "../../instance/instance.js";
import { Budget } from "../../runtime/budget.js";
import { Random } from "../../runtime/random.js";
import { once } from "../../runtime/remember.js";
import type { Network } from "../two-factor/network.js";
import { networkOf } from "../two-factor/network.js";
import { Propagator } from "../two-factor/propagator.js";
import { bytesOfLayers, layersOf, shapesOf } from "./layers.js";
import { Pairer } from "./paired-layers.js";
import type { TablePlan } from "./plan.js";
import { planOf } from "./plan.js";
import { attemptPlanOf, pairingsOf, Rounds } from "./rounds.js";
import type { Draw, DrawRound, MeansWithMemory } from "./sampler.js";

export interface Tables {
  readonly plan: TablePlan;
  /** The size of the tables without pairings. */
  readonly bytes: number;
}

/** So that a layer's weights can be numbered in 31 bits. */
const MOST_BYTES = 2 ** 33;
/** Larger tables do not fit in the kernel's memory. */
const MOST_WASM_BYTES = 1.8e9;
/** The tables with pairings are not worth making if so many attempts of a trial give so many tours. */
const FAIR_ODDS = { attempts: 2000, tours: 30 };
/**
 * The tables with pairings are made once there has been an attempt for every so many of their bytes. By then the
 * attempts have taken about half as long as making the tables will.
 */
const BYTES_AN_ATTEMPT = 500;
/** If a trial of this many attempts gives no tour, the tables with pairings are made whatever their size. */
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
 * A finished attempt is uniform whichever tables made it, so the tables with pairings may take over in later rounds.
 * When they do depends on trials with a fixed seed, and never on the memory or on the rounds that were drawn.
 */
export function drawByTables(
  instance: Instance,
  { plan, bytes }: Tables,
  { engine, memory, budget }: MeansWithMemory,
): DrawRound {
  memory.require(bytes);
  memory.keep(bytes);
  const shapes = shapesOf(plan, budget);
  const attemptPlan = attemptPlanOf(plan, shapes);
  const attempts = newAttempts({ engine: bytes > MOST_WASM_BYTES ? "ts" : engine }, attemptPlan);
  const layers = layersOf(shapes, budget, attempts.weights);
  const plain = new Rounds(instance, plan, attempts, (at) => layers[at]);
  function trialGives({ attempts: most, tours }: typeof FAIR_ODDS): boolean {
    const random = new Random(0);
    for (let made = 0; made < most && tours > 0; made += plain.size) tours -= plain.attempt(random, budget);
    return tours <= 0;
  }
  const hasFairOdds = trialGives(FAIR_ODDS);
  const hasAnyChance = once(() => trialGives({ attempts: MOST_ATTEMPTS, tours: 1 }));
  const pairer = new Pairer(plan, layers, budget);
  const pairedBytes = once(() => pairer.bytes(MOST_BYTES));
  const paired = once(() => {
    const tableAt = pairer.pair(pairer.strideWithin(pairedBytes(), memory));
    return new Rounds(instance, plan, tsAttempts(attemptPlan, pairingsOf(pairer, tableAt, plain.size)), tableAt);
  });
  return (random, ordinal) => {
    const made = ordinal * plain.size;
    const isPaired =
      !hasFairOdds &&
      made > 0 &&
      (made * BYTES_AN_ATTEMPT > pairedBytes() || (made > MOST_ATTEMPTS && !hasAnyChance()));
    return (isPaired ? paired() : plain).draw(random, budget);
  };
}

/** For single tours of a narrow board: uses pairings from the start. Undefined if the tables exceed `mostBytes`. */
export function drawByPairedTables(instance: Instance, mostBytes: number, budget: Budget): Draw | undefined {
  const tables = planTables(instance, budget);
  if (!tables || tables.bytes > mostBytes) return undefined;
  const { plan } = tables;
  const shapes = shapesOf(plan, budget);
  const pairer = new Pairer(plan, layersOf(shapes, budget), budget);
  if (pairer.bytes(mostBytes) === Infinity) return undefined;
  const tableAt = pairer.pair(1);
  const attempts = tsAttempts({ ...attemptPlanOf(plan, shapes), size: 1 }, pairingsOf(pairer, tableAt, 1));
  const rounds = new Rounds(instance, plan, attempts, tableAt);
  return (random) => {
    for (;;) {
      const { count, indices } = rounds.draw(random, new Budget());
      if (count > 0) return indices;
    }
  };
}
