import type { Shard } from "../../input/options.js";
import type { Budget } from "../../runtime/budget.js";
import type { Slices } from "../../solvers/batch.js";

/** A sublisting as format 1 knew it. */
export interface Format1Task {
  /** One of `count` parts. */
  list(budget: Budget, part: Shard): Slices;
  fingerprint(): unknown;
}
