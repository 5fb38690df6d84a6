// What the methods of the search for a best tour have in common.

import type { SearchOptions } from "../../input/options.js";
import type { Budget } from "../../runtime/budget.js";
import type { Random } from "../../runtime/random.js";
import type { Slices } from "../batch.js";
import type { Find } from "../solver.js";

export interface Request extends SearchOptions {
  readonly ties?: boolean | undefined;
  readonly random: Random;
  readonly budget: Budget;
  readonly find: Find;
  /** Every drawing, as one of its readings. It throws if the instance cannot be listed. */
  readonly list: () => Slices;
}

/** Work that pauses often. Each pause gives about how many nanoseconds the work took, by a count and never by the clock. */
export type Effort<Result = void> = Generator<number, Result>;
