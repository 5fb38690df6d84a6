import type { Indices } from "../../board/types.js";
import type { Budget } from "../../runtime/budget.js";
import type { MemoryBudget } from "../../runtime/memory.js";
import type { Random } from "../../runtime/random.js";

/** Gives an exactly uniform tour, which is valid until the next call. */
export type Draw = () => Indices;

/** What a sampler has to work with. */
export interface Means {
  readonly random: Random;
  readonly memory: MemoryBudget;
  readonly budget: Budget;
}
