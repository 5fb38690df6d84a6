// What a method of counting offers.

import type { CountOptions } from "../input/options.js";
import type { Instance } from "../instance/instance.js";
import type { Job } from "../runtime/job.js";
import type { Solver } from "../solvers/solver.js";
import type { Counts, Wanted } from "../solvers/sweep/counts.js";
import type { CountStore } from "./count-store.js";

export interface CountRequest {
  /** "ends" asks for the directed tours from each start. */
  readonly wanted: Wanted;
  readonly job: Job;
  readonly store: CountStore;
}

export interface Counter extends Solver<CountRequest> {
  /** Checkpoints store it, to go on by the same method. */
  readonly name: string;
  /** Undefined leaves the instance to the next method. So does the error `too-large`, if there is another. */
  count(instance: Instance, request: CountRequest): Promise<Counts | undefined>;
}

export const strategyOf = ({ job }: CountRequest): CountOptions["strategy"] =>
  (job.options as CountOptions).strategy ?? "auto";

export type Count = (instance: Instance, request: CountRequest) => Promise<Counts>;

/** What a count needs beside its question. */
export type CountMeans = Omit<CountRequest, "wanted">;
