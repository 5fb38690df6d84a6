// The cycles of a 2-factor: labelling them, merging those that lie side by side, and finding the edges out of each.
import type { Budget } from "../../runtime/budget.js";
import type { Network } from "./network.js";
import { edgeBetween } from "./network.js";
import { OPEN } from "./propagator.js";
import type { TwoFactor } from "./two-factor.js";

const LEFT_OUT = -1;
const UNLABELLED = -2;

export class Cycles {
  private readonly network: Network;
  private readonly states: Uint8Array;
  private readonly factor: TwoFactor;
  private readonly labels: Int32Array;
  /** A union-find forest over the labels of cycles. */
  private readonly parents: number[] = [];

  constructor(network: Network, states: Uint8Array, factor: TwoFactor) {
    this.network = network;
    this.states = states;
    this.factor = factor;
    this.labels = new Int32Array(network.degrees.length);
  }

  /**
   * Merges what it can, and returns how many cycles are left. Each pair of slack edges must be used whole or not at
   * all.
   */
  merge(budget: Budget): number {
    const { labels, states } = this;
    const { near, across, firstSlackEdge } = this.network;
    let count = this.label(budget);
    for (let edge = 0; edge < firstSlackEdge && count > 1; edge++) {
      budget.tick();
      const a = near[edge];
      const b = a ^ across[edge];
      if (labels[a] === labels[b] || states[edge] !== OPEN || labels[a] === LEFT_OUT || labels[b] === LEFT_OUT)
        continue;
      const [cycleA, cycleB] = [this.cycleOf(a), this.cycleOf(b)];
      if (cycleA === cycleB || !this.splice(edge, a, b)) continue;
      this.parents[cycleB] = cycleA;
      count--;
    }
    return count;
  }

  /**
   * The _cut_ of each cycle that `merge` left, narrowest first: edges, decided or not, of which any solution must use
   * one. A cut has the moves out of the cycle, since a tour is connected even without its dummies. If the cycle may be
   * left out of the path, the cut also has the slack edge of one of its vertices.
   */
  cuts(): number[][] {
    const { labels } = this;
    const { near, across, starts, incident, firstDummy, firstDummyEdge, firstSlack, firstSlackEdge } = this.network;
    for (let vertex = 0; vertex < firstSlack; vertex++) if (labels[vertex] >= 0) labels[vertex] = this.cycleOf(vertex);
    const cuts = this.parents.map((parent, cycle): number[] | undefined => (parent === cycle ? [] : undefined));
    for (let vertex = 0; vertex < firstDummy && firstSlackEdge < near.length; vertex++) {
      const [cut, last] = [cuts[labels[vertex]], incident[starts[vertex + 1] - 1]];
      const holdsFirst = this.network.query.first !== undefined && labels[vertex] === labels[firstDummy];
      if (cut?.length === 0 && last >= firstSlackEdge && !holdsFirst) cut.push(last);
    }
    for (let edge = 0; edge < firstDummyEdge; edge++) {
      const cycleA = labels[near[edge]];
      const cycleB = labels[near[edge] ^ across[edge]];
      if (cycleA === cycleB) continue;
      if (cycleA !== LEFT_OUT) cuts[cycleA]?.push(edge);
      if (cycleB !== LEFT_OUT) cuts[cycleB]?.push(edge);
    }
    return cuts.filter((cut) => cut !== undefined).sort((a, b) => a.length - b.length);
  }

  /** Tells the cycles apart, and returns how many there are. */
  label(budget: Budget): number {
    const { labels, parents } = this;
    const { links } = this.factor;
    const { across, firstSlack, firstSlackEdge } = this.network;
    labels.fill(UNLABELLED).fill(LEFT_OUT, firstSlack);
    parents.length = 0;
    for (let root = 0; root < firstSlack; root++) {
      if (labels[root] !== UNLABELLED) continue;
      if (Math.max(links[2 * root], links[2 * root + 1]) >= firstSlackEdge) {
        labels[root] = LEFT_OUT;
        continue;
      }
      const cycle = parents.length;
      parents.push(cycle);
      for (let vertex = root, edge = links[2 * root]; labels[vertex] === UNLABELLED; vertex ^= across[edge]) {
        labels[vertex] = cycle;
        budget.tick();
        edge ^= links[2 * vertex] ^ links[2 * vertex + 1];
      }
    }
    return parents.length;
  }

  private cycleOf(vertex: number): number {
    const { parents } = this;
    let cycle = this.labels[vertex];
    for (; parents[cycle] !== cycle; cycle = parents[cycle]) parents[cycle] = parents[parents[cycle]];
    return cycle;
  }

  /** Two cycles become one if each gives up an edge, and `edge` and one more join the loose ends. */
  private splice(edge: number, a: number, b: number): boolean {
    const { network, states, factor } = this;
    for (let pick = 0; pick < 4; pick++) {
      const fromA = factor.links[2 * a + (pick & 1)];
      const fromB = factor.links[2 * b + (pick >> 1)];
      if (states[fromA] !== OPEN || states[fromB] !== OPEN) continue;
      const other = edgeBetween(network, a ^ network.across[fromA], b ^ network.across[fromB]);
      if (other < 0 || states[other] !== OPEN) continue;
      factor.drop(fromA);
      factor.drop(fromB);
      factor.use(edge);
      factor.use(other);
      return true;
    }
    return false;
  }
}
