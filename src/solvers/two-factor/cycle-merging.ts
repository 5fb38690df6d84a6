// The search for boards past 64 squares. It keeps a 2-factor, and merges its cycles until there is one.
//
// Where no two cycles lie side by side, conflict learning takes over. Every method throws once the budget is spent.

import type { Budget } from "../../runtime/budget.js";
import type { Random } from "../../runtime/random.js";
import type { Verdict } from "./conflict-learning.js";
import { ConflictLearning } from "./conflict-learning.js";
import { Cycles } from "./cycles.js";
import type { Network } from "./network.js";
import { pathAlong } from "./network.js";
import type { Decision } from "./propagator.js";
import { Propagator } from "./propagator.js";
import { TwoFactor } from "./two-factor.js";

export class CycleMerging {
  readonly network: Network;
  readonly propagator: Propagator;
  readonly factor: TwoFactor;
  readonly cycles: Cycles;
  readonly random: Random;
  readonly budget: Budget;

  constructor(network: Network, random: Random, budget: Budget) {
    this.network = network;
    this.random = random;
    this.budget = budget;
    this.propagator = new Propagator(network);
    this.factor = new TwoFactor(network, this.propagator.states, random);
    this.cycles = new Cycles(network, this.propagator.states, this.factor);
  }

  /** Makes the first 2-factor. False if there is none. */
  prepare(): boolean {
    if (!this.propagator.begin(this.budget)) return false;
    this.factor.follow(this.propagator, 0);
    this.factor.fillGreedily(this.budget);
    return this.factor.fill(this.budget);
  }

  /** Makes the first 2-factor, and looks for a cycle. */
  begin(rounds?: number): Verdict {
    return this.prepare() && this.solve(rounds);
  }

  /** Makes a choice. If it is seen at once to fail, it is taken back. */
  choose(edge: number, choice: Decision): boolean {
    const { propagator, factor } = this;
    const before = propagator.trail.length;
    if (propagator.choose(edge, choice)) {
      factor.follow(propagator, before);
      if (factor.fill(this.budget)) return true;
    }
    propagator.undo(before);
    return false;
  }

  /** Looks for a cycle that keeps to the choices, and leaves it in the 2-factor. The choices stay as they were. */
  solve(rounds = Infinity): Verdict {
    const before = this.propagator.trail.length;
    const verdict = this.factor.fill(this.budget) && (this.isMerged() || new ConflictLearning(this).search(rounds));
    this.propagator.undo(before);
    return verdict;
  }

  /** The squares of the cycle found. */
  path(): Int32Array {
    return pathAlong(this.network, this.factor.links);
  }

  private isMerged(): boolean {
    return this.network.firstSlack === this.network.degrees.length && this.cycles.merge(this.budget) === 1;
  }
}
