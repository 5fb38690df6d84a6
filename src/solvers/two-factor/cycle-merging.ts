// The search for boards past 64 squares, and for graphs without colours. A closed tour gives every vertex two edges,
// and is one cycle. Without the second demand it is a _2-factor_, which a flow finds quickly (two-factor.ts). The
// 2-factor's cycles are then merged (cycles.ts): if one has the edge a-b and another c-d, and a-c and b-d are edges
// too, exchanging the first pair for the second makes the two cycles one.
//
// Where no such exchange is left, conflict-learning.ts takes over. A _choice_ puts an edge in or out of the tour
// (propagator.ts). Every method throws once the budget is spent.

import type { Budget } from "../../runtime/budget.js";
import type { Random } from "../../runtime/random.js";
import type { LearningResult } from "./conflict-learning.js";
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

  /** Makes the first 2-factor, and looks for a Hamiltonian cycle. */
  begin(rounds?: number): LearningResult {
    return this.prepare() && this.solve(rounds);
  }

  /** Puts an edge in or out. If propagation or the flow then fails, takes the choice back and returns false. */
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

  /** Looks for a Hamiltonian cycle that keeps to the choices, and leaves it in `factor`. The choices do not change. */
  solve(rounds = Infinity): LearningResult {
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
