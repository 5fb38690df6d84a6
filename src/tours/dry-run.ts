// A store for estimating a count. The real count is begun, so it chooses its methods and parts as it always does. But each
// sweep is stopped after a moment. The store notes what the rest of that sweep would take, and gives a made-up count for it.

import type { CountOptions } from "../input/options.js";
import { startClock } from "../runtime/budget.js";
import { Job } from "../runtime/job.js";
import type { Counts } from "../solvers/sweep/counts.js";
import { newCounts } from "../solvers/sweep/counts.js";
import type { SweepCost } from "../solvers/sweep/forecast/cost.js";
import { costOfSweep } from "../solvers/sweep/forecast/cost.js";
import { forecastLayers } from "../solvers/sweep/forecast/layers.js";
import { Trial } from "../solvers/sweep/forecast/trial.js";
import type { StateStore } from "../solvers/sweep/staged/state-store.js";
import type { CountStore, PartName } from "./count-store.js";

/** The trial of a sweep that is the whole count. A smaller part gets less of this and of a forecast, down to `LEAST_EFFORT`. */
const TRIAL_MS = 2500;
const LEAST_EFFORT = 0.25;
/** After this long, the parts that are left are taken to be like those so far. */
const ALL_PARTS_MS = 15_000;
/** Nothing foretells how long these methods take, so they are given up after `VISIT_MS`. */
const VISITING = ["listing", "last-resort"];
const VISIT_MS = 5000;

/** Is thrown to end a dry run early: with why there is no estimate, or with the share of the count that stands for all. */
export class Stop {
  readonly outcome: string | number;

  constructor(outcome: string | number) {
    this.outcome = outcome;
  }
}

export class DryRun implements CountStore {
  readonly job: Job;
  readonly costs: SweepCost[] = [];
  private forecastMs = 0;
  private readonly isSearch: boolean;
  private readonly threads: number;
  private readonly isLate = startClock(ALL_PARTS_MS);
  private isStuck = startClock(Infinity);

  /** The run itself uses one thread. Its costs are for `threads`. */
  constructor(options: CountOptions, threads: number) {
    const onProgress = (): void => {
      if (this.isStuck())
        throw new Stop(`this count visits its tours one by one, and did not end within ${VISIT_MS / 1000} seconds`);
    };
    this.job = new Job({ ...options, threads: 1, onProgress });
    this.threads = threads;
    this.isSearch = options.strategy === "search";
  }

  /** The time that the count would have taken so far, and that its stopped sweeps would have taken besides. */
  get ms(): number {
    return this.costs.reduce((sum, { ms }) => sum + ms, performance.now() - this.job.started - this.forecastMs);
  }

  part(_: PartName, count: (store: CountStore) => Promise<Counts>): Promise<Counts> {
    const done = this.job.ofWhole(0);
    if (this.isLate() && done > 0) throw new Stop(done);
    // A part that names no method of its own is a visit.
    return count(this.by("listing"));
  }

  by(method: string): CountStore {
    this.isStuck = startClock(this.isSearch || VISITING.includes(method) ? VISIT_MS : Infinity);
    return this;
  }

  methodAtWork(): undefined {}

  async lend(sweep: (store: StateStore) => Promise<Counts>): Promise<Counts> {
    const { job, costs, threads } = this;
    const effort = Math.max(LEAST_EFFORT, Math.sqrt(job.ofWhole(1) - job.ofWhole(0)));
    const trial = new Trial(effort * TRIAL_MS);
    const counts = await sweep(trial).catch((error) => {
      if (error !== trial) throw error;
    });
    const started = performance.now();
    const forecast = counts ? undefined : await job.run(forecastLayers(trial.request, trial.plan, effort));
    if (!counts && !forecast)
      throw new Stop("the states of this count cannot be sampled, and its sweep did not end within the trial");
    this.forecastMs += performance.now() - started;
    costs.push(costOfSweep(trial, forecast, threads));
    // A count skips some parts if those before them come to 0. These numbers differ, so that they do not cancel.
    return counts ?? { ...newCounts(), total: 2n ** 200n / BigInt(costs.length) };
  }
}
