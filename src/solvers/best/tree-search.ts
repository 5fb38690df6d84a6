// Branch and bound: visits every cycle that may cost no more than a limit, up to symmetry.

import { OPEN } from "../../engine/diffusion.js";
import type { Effort } from "./method.js";
import type { Relaxation } from "./relaxation.js";
import type { Standing } from "./standing.js";

/** Saved states may take this much memory. */
const MOST_BYTES = 2 ** 29;
const NS_A_ROW = 3;

/**
 * Rounds of diffusion, with temperatures in units of cost. A lower one allows a closer bound, and makes it slower to rise,
 * so each round is cooler than the last.
 */
export interface Cooling {
  readonly first: number;
  readonly last: number;
  readonly ratio: number;
  readonly sweeps: number;
  /** Cooling stops early after a round that closes less than this share of the gap to the limit. */
  readonly progress: number;
}

/** A node starts from its parent's shares, and so has not far to go. */
const NODE: Cooling = { first: 0.06, last: 0.003, ratio: 0.55, sweeps: 3, progress: 0.06 };

interface Decision {
  readonly edge: number;
  readonly bound: number;
  readonly chance: number;
  value: number;
  /** Whether the other value has been searched already. */
  isSecond: boolean;
}

export class TreeSearch {
  /** Cycles that cost more than this are passed over. */
  limit: number;
  nodes = 0;
  /** How many drawings the last search met that cost as much as the best tour. */
  ties = 0;
  readonly relaxation: Relaxation;
  private readonly standing: Standing;
  private readonly symmetries: readonly Int32Array[];
  private readonly edgeCount: number;
  /** Pseudo-costs: for each edge and value, the sum of the bound's rises per unit of change, and how many were seen. */
  private readonly rises: Float64Array;
  private readonly trials: Float64Array;
  private readonly decisions: Decision[] = [];

  /** Each symmetry gives the edges' images, and the identity is first. */
  constructor(standing: Standing, relaxation: Relaxation, symmetries: readonly Int32Array[]) {
    this.standing = standing;
    this.limit = standing.value;
    this.relaxation = relaxation;
    this.symmetries = symmetries;
    this.edgeCount = symmetries[0].length;
    this.rises = new Float64Array(2 * this.edgeCount + 2);
    this.trials = new Float64Array(2 * this.edgeCount + 2);
  }

  /** Raises the present state's bound, and gives each bound on the way to `report`. Infinity means that nothing is left. */
  *cool({ first, last, ratio, sweeps, progress }: Cooling, report?: (bound: number) => void): Effort<number> {
    const { relaxation } = this;
    for (let temperature = first, before = -Infinity; ; temperature *= ratio) {
      const bound = relaxation.tighten(this.limit);
      report?.(bound);
      if (bound === Infinity || temperature < last) return bound;
      if (temperature < first * ratio && Math.abs(bound - before) < progress * (this.limit - bound)) return bound;
      before = bound;
      relaxation.diffuse(temperature, sweeps);
      yield NS_A_ROW * relaxation.kernel.takeWork();
    }
  }

  /**
   * Searches below the relaxation's present state for the cycles that are within the limit and beat the best tour by
   * `margin`, and offers each. Returns false if that took too many nodes, or too much memory.
   */
  *search(margin: number, mostNodes = Infinity): Effort<boolean> {
    const { relaxation, decisions, standing } = this;
    const { kernel, odds } = relaxation;
    decisions.length = 0;
    this.ties = 0;
    for (let isAlive = true, left = mostNodes; left > 0; left--) {
      this.limit = Math.min(this.limit, standing.value - margin);
      if (this.limit < standing.bound) return true;
      const bound: number = isAlive ? yield* this.examine() : Infinity;
      this.nodes++;
      this.learn(bound);
      const edge = bound < Infinity ? this.chooseEdge() : -1;
      if (edge >= 0) {
        if (decisions.length * relaxation.stateBytes > MOST_BYTES) return false;
        const chance = odds[edge] / (1 + odds[edge]) || 0;
        decisions.push({ edge, bound, chance, value: Number(chance >= 0.5), isSecond: false });
        relaxation.save(decisions.length);
      } else {
        if (bound < Infinity) this.offer();
        while (decisions.at(-1)?.isSecond) decisions.pop();
        if (decisions.length === 0) return true;
        relaxation.restore(decisions.length);
        decisions[decisions.length - 1].isSecond = true;
        decisions[decisions.length - 1].value ^= 1;
      }
      const last = decisions[decisions.length - 1];
      isAlive = kernel.decide(last.edge, last.value);
    }
    return false;
  }

  /** Takes the cycle that the values make. It stands for all its images, which the search does not visit. */
  private offer(): void {
    const { standing, symmetries } = this;
    const { values } = this.relaxation;
    const { edgeOf } = standing.graph.slots;
    const links = new Int32Array(2 * standing.graph.size);
    for (let slot = 0, at = 0; slot < edgeOf.length; slot++) if (values[edgeOf[slot]] === 1) links[at++] = slot;
    if (standing.offer(links) !== standing.value) return;
    const keeping = symmetries.filter((image) => image.every((other, edge) => values[other] === values[edge]));
    this.ties += symmetries.length / keeping.length;
  }

  /** The present state's bound, or Infinity if it holds nothing of interest. */
  private *examine(): Effort<number> {
    const bound = this.breakSymmetry() ? yield* this.cool(NODE) : Infinity;
    return bound < Infinity && this.breakSymmetry() ? bound : Infinity;
  }

  /**
   * Rules out each cycle that has an image in a branch already searched: an image that agrees with the decisions down to
   * a second branch, and takes the first branch there. So of a cycle's images, only the first is visited.
   */
  private breakSymmetry(): boolean {
    const { kernel, values } = this.relaxation;
    for (let at = 1; at < this.symmetries.length; at++) {
      for (const { edge, value, isSecond } of this.decisions) {
        const image = this.symmetries[at][edge];
        if (values[image] === value) continue;
        if (!isSecond) break;
        // What follows from this decision may let an earlier symmetry rule out more.
        return kernel.decide(image, value) && this.breakSymmetry();
      }
    }
    return true;
  }

  private learn(bound: number): void {
    const last = this.decisions.at(-1);
    if (!last || bound === Infinity) return;
    const rise = Math.max(0, bound - last.bound);
    const change = Math.max(0.1, Math.abs(last.value - last.chance));
    for (const at of [...this.symmetries.map((image) => image[last.edge]), this.edgeCount]) {
      this.rises[2 * at + last.value] += rise / change;
      this.trials[2 * at + last.value]++;
    }
  }

  /** The open edge whose two branches promise to raise the bound most; or -1. */
  private chooseEdge(): number {
    const { rises, trials, edgeCount } = this;
    const { values, odds } = this.relaxation;
    const [usualOut, usualIn] = [0, 1].map(
      (at) => (rises[2 * edgeCount + at] + 1e-6) / (trials[2 * edgeCount + at] + 1),
    );
    let [chosen, best] = [-1, -1];
    for (let edge = 0; edge < edgeCount; edge++) {
      if (values[edge] !== OPEN) continue;
      const chance = odds[edge] / (1 + odds[edge]);
      const out = (rises[2 * edge] + usualOut) / (trials[2 * edge] + 1);
      const within = (rises[2 * edge + 1] + usualIn) / (trials[2 * edge + 1] + 1);
      const score = out * chance * within * (1 - chance) || 0;
      if (score > best) [chosen, best] = [edge, score];
    }
    return chosen;
  }
}
