import type { Indices } from "../../graph/types.js";
import type { Options } from "../../input/options.js";
import type { Instance } from "../../instance/instance.js";
import type { Budget } from "../../runtime/budget.js";
import type { MemoryBudget } from "../../runtime/memory.js";
import type { Random } from "../../runtime/random.js";
import type { Solver } from "../solver.js";

/** Gives an exactly uniform tour, which is valid until the next call. */
export type Draw = (random: Random) => Indices;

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
  prepare(instance: Instance, means: MeansWithMemory): Draw | string;
}
