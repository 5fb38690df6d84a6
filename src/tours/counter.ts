// What a method of counting offers.

import type { CountOptions } from "../input/options.js";
import type { Instance } from "../instance/instance.js";
import type { Job } from "../runtime/job.js";
import type { Solver } from "../solvers/solver.js";
import type { Counts, Wanted } from "../solvers/sweep/counts.js";
import type { StateStore } from "../solvers/sweep/staged/state-store.js";

export interface CountRequest {
  /** "ends" asks for the directed tours from each start. */
  readonly wanted: Wanted;
  readonly job: Job;
  /** It holds one sweep, so a count that needs several does not use it. */
  readonly store: StateStore;
}

export interface Counter extends Solver<CountRequest> {
  /** Undefined leaves the instance to the next method. So does the error `too-large`, if there is another. */
  count(instance: Instance, request: CountRequest): Promise<Counts | undefined>;
  /** Whether it would visit every tour, however long that took. */
  visitsAll?(instance: Instance, request: CountRequest): boolean;
}

export const strategyOf = ({ job }: CountRequest): CountOptions["strategy"] =>
  (job.options as CountOptions).strategy ?? "auto";

export type Count = (instance: Instance, request: CountRequest) => Promise<Counts>;
