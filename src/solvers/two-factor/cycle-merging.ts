// The search for boards past 64 squares. It keeps a 2-factor, and merges its cycles until there is one.
//
// Where no two cycles lie side by side, two steps take turns. Perturbing forces an edge out of every small cycle, and
// promises nothing. Branching takes one such edge or forbids it, and is complete; each round has twice the branches.
// Every method throws once the budget is spent.

import type { Budget } from "../../runtime/budget.js";
import type { Random } from "../../runtime/random.js";
import { Cycles } from "./cycles.js";
import type { Network } from "./network.js";
import type { Choice } from "./propagator.js";
import { IN, OUT, Propagator } from "./propagator.js";
import { TwoFactor } from "./two-factor.js";

const FIRST_BRANCHES = 32;
/** Perturbing goes on until this many tries have not lessened the cycles. */
const PATIENCE = 4;

/** Whether there is a Hamiltonian cycle; undefined if that is not yet known. */
type Verdict = boolean | undefined;

export class CycleMerging {
  readonly network: Network;
  readonly propagator: Propagator;
  readonly factor: TwoFactor;
  private readonly cycles: Cycles;
  private readonly random: Random;
  private readonly budget: Budget;

  constructor(network: Network, random: Random, budget: Budget) {
    this.network = network;
    this.random = random;
    this.budget = budget;
    this.propagator = new Propagator(network);
    this.factor = new TwoFactor(network, this.propagator.states, random);
    this.cycles = new Cycles(network, this.propagator.states, this.factor);
  }

  /** The first search. */
  begin(rounds?: number): Verdict {
    if (!this.propagator.begin(this.budget)) return false;
    this.factor.follow(this.propagator, 0);
    this.factor.fillGreedily(this.budget);
    return this.solve(rounds);
  }

  /** Makes a choice. If it is seen at once to fail, it is taken back. */
  choose(edge: number, choice: Choice): boolean {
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
    const hasSlack = this.network.firstSlack < this.network.degrees.length;
    let verdict: Verdict;
    for (let most = FIRST_BRANCHES; verdict === undefined && rounds-- > 0; most *= 2) {
      verdict = (hasSlack ? undefined : this.perturb()) ?? this.branch(most);
    }
    this.propagator.undo(before);
    return verdict;
  }

  /** The squares of the cycle found: from the path's first if it has ends, and otherwise from the anchor. */
  path(): Int32Array {
    const { links } = this.factor;
    const { query, adjacency, across, firstDummy, firstSlack, cycleLength } = this.network;
    const { anchor, first, lasts } = query;
    const { vertices } = adjacency;
    let vertex = anchor === undefined ? firstDummy : vertices.indexOf(anchor);
    let edge = links[2 * vertex];
    const path = new Int32Array(cycleLength - (firstSlack - firstDummy));
    for (let at = 0; at < path.length; vertex ^= across[edge]) {
      if (vertex < firstDummy) path[at++] = vertices[vertex];
      edge ^= links[2 * vertex] ^ links[2 * vertex + 1];
    }
    const isBackwards = first === undefined ? lasts?.[0] === path[0] : first !== path[0];
    return isBackwards ? path.reverse() : path;
  }

  private perturb(): Verdict {
    const { propagator, budget } = this;
    for (let fewest = Infinity, idle = 0; idle < PATIENCE; idle++) {
      if (!this.factor.fill(budget)) return false;
      const count = this.cycles.merge(budget);
      if (count === 1) return true;
      if (count < fewest) [fewest, idle] = [count, 0];
      const small = this.cycles.exits(this.random).slice(0, -1);
      if (small[0].count === 0) return false;
      for (const { edge } of small) {
        budget.check();
        const before = propagator.trail.length;
        if (this.choose(edge, IN)) propagator.undo(before);
        else if (!this.choose(edge, OUT)) return false;
      }
    }
    return undefined;
  }

  /** Depth first, for at most `most` branches. */
  private branch(most: number): Verdict {
    const { propagator, budget } = this;
    const root = propagator.trail.length;
    const untried: { edge: number; choice: Choice; before: number }[] = [];
    for (; most > 0; most--) {
      if (!this.factor.fill(budget)) return false;
      const odd = this.oddSlackEdge();
      if (odd < 0 && this.cycles.merge(budget) === 1) return true;
      budget.check();
      const edge = odd < 0 ? this.cycles.exits(this.random)[0].edge : odd;
      const before = propagator.trail.length;
      if (edge >= 0) untried.push({ edge, choice: OUT, before }, { edge, choice: IN, before });
      for (let isAlive = false; !isAlive; ) {
        const next = untried.pop();
        if (!next) return false;
        propagator.undo(next.before);
        isAlive = this.choose(next.edge, next.choice);
      }
    }
    propagator.undo(root);
    return undefined;
  }

  /** At random, one of a pair of slack edges of which just one is used; or -1. */
  private oddSlackEdge(): number {
    const { used } = this.factor;
    let picked = -1;
    for (let edge = this.network.firstSlackEdge, count = 0; edge < used.length; edge += 2) {
      if (used[edge] !== used[edge + 1] && this.random.below(++count) === 0) picked = edge;
    }
    return picked;
  }
}
