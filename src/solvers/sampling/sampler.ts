import type { Indices } from "../../graph/types.js";
import type { Options } from "../../input/options.js";
import type { Instance } from "../../instance/instance.js";
import { tourLength } from "../../instance/instance.js";
import type { Budget } from "../../runtime/budget.js";
import type { MemoryBudget } from "../../runtime/memory.js";
import type { Random } from "../../runtime/random.js";
import type { Batch } from "../batch.js";
import type { Solver } from "../solver.js";

/** Gives an exactly uniform tour, which is valid until the next call. */
export type Draw = (random: Random) => Indices;

/**
 * Gives the exactly uniform tours of one round, perhaps none, in a buffer of their own. They depend only on the
 * arguments, so threads can share out the rounds.
 */
export type DrawRound = (random: Random, ordinal: number) => Batch;

const ROUND_INDICES = 2 ** 14;

/** Rounds start small, so that the first tour comes at once. */
export function inRounds(instance: Instance, draw: Draw): DrawRound {
  const length = tourLength(instance);
  return (random, ordinal) => {
    const count = Math.min(2 ** ordinal, Math.ceil(ROUND_INDICES / length));
    const indices = instance.graph.newIndices(count * length);
    for (let at = 0; at < count; at++) indices.set(draw(random), at * length);
    return { count, length, indices };
  };
}

/** What a sampler has to work with. */
export interface Means extends Options {
  /** Left out for work that keeps within small limits of its own. */
  readonly memory?: MemoryBudget;
  readonly budget: Budget;
}

export type MeansWithMemory = Means & { readonly memory: MemoryBudget };

export interface Sampler extends Solver {
  /**
   * The instance must have a tour. A string says why this sampler leaves the instance to the next. Declining must not
   * depend on the memory, or a seed's tours would too; so a sampler that lacks memory throws `too-large`.
   */
  prepare(instance: Instance, means: MeansWithMemory): DrawRound | string;
}
