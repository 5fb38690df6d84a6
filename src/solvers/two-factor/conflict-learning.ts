// The complete search: conflict-driven clause learning, as in SAT solvers, over the edges.
//
// A tour must leave each cycle of the 2-factor by some edge of that cycle's _cut_ (cycles.ts). So the search chooses
// such an edge and mends the 2-factor. A _conflict_ arises if a vertex cannot get its degree, if no 2-factor is left,
// or if a cut has no open edge. The search then traces the few earlier choices that are to blame, and never makes those
// together again. So what it has proved about one narrow place is not proved anew for each way through the others.

import type { Budget } from "../../runtime/budget.js";
import type { Random } from "../../runtime/random.js";
import type { Cycles } from "./cycles.js";
import { Implications } from "./implications.js";
import type { Network } from "./network.js";
import type { Nogood } from "./nogoods.js";
import { edgeOf, literalOf, Nogoods, oppositeOf } from "./nogoods.js";
import type { Decision, Propagator } from "./propagator.js";
import { CAUSE, IN, OPEN, OUT } from "./propagator.js";
import { rigidEdges } from "./rigid-edges.js";
import type { TwoFactor } from "./two-factor.js";

const CONFLICTS_A_ROUND = 32;
/** Each conflict adds this many times as much to `activity` as the conflict before. */
const RECENCY = 1.05;
const MOST_WEIGHT = 1e100;

/** Whether there is a Hamiltonian cycle; undefined if that is not yet known. */
export type LearningResult = boolean | undefined;
/** Decided edges that cannot all stay as they are. */
type Conflict = number[];

export interface SearchParts {
  readonly network: Network;
  readonly propagator: Propagator;
  readonly factor: TwoFactor;
  readonly cycles: Cycles;
  readonly random: Random;
  readonly budget: Budget;
}

/** Luby's sequence, 1, 1, 2, 1, 1, 2, 4, …, which is within a small factor of the best schedule of restarts. */
function lubyTerm(at: number): number {
  const power = 2 ** (31 - Math.clz32(at + 1));
  return power === at + 1 ? power / 2 : lubyTerm(at + 1 - power);
}

/** The nogoods that a search learns hold only while the choices made before its construction stand. */
export class ConflictLearning {
  private readonly parts: SearchParts;
  private readonly implications: Implications;
  private readonly nogoods: Nogoods;
  /** The nogood that forced an edge, if one did. */
  private readonly forcedBy = new Map<number, Nogood>();
  /** The length of the trail before each decision. */
  private readonly decisions: number[] = [];
  /** How much each edge has had to do with recent conflicts. */
  private readonly activity: Float64Array;
  private weight = 1;
  /** How much of the trail has been propagated in full. */
  private settled: number;
  /** The cuts from which an edge has still to be chosen. The last is taken next. */
  private cuts: number[][] = [];

  constructor(parts: SearchParts) {
    const { network, propagator } = parts;
    this.parts = parts;
    this.implications = new Implications(network, propagator);
    this.nogoods = new Nogoods(propagator.states);
    this.activity = new Float64Array(network.near.length);
    this.settled = propagator.trail.length;
    this.implications.update(0);
  }

  /** Restarts after each round of conflicts, and keeps its nogoods. The caller must undo the search's choices. */
  search(rounds: number): LearningResult {
    for (let round = 1; round <= rounds; round++) {
      const verdict = round === 1 || this.restart() ? this.run(CONFLICTS_A_ROUND * lubyTerm(round)) : false;
      if (verdict !== undefined) return verdict;
    }
    return undefined;
  }

  /** Takes every decision back, and settles the edges that all 2-factors agree on. False on a contradiction. */
  private restart(): boolean {
    const { network, propagator, factor, budget } = this.parts;
    this.backjump(0);
    this.cuts = [];
    if (this.propagate()) return false;
    const rigid = rigidEdges(network, propagator.states, factor.used, budget);
    const isAlive = rigid.every((edge) => propagator.choose(edge, factor.used[edge] ? IN : OUT));
    this.implications.update(this.settled);
    return isAlive;
  }

  private run(conflicts: number): LearningResult {
    const { propagator, budget } = this.parts;
    for (let conflict = this.propagate(); conflict || conflicts > 0; budget.check()) {
      if (conflict) {
        const nogood = this.learn(conflict);
        if (!nogood) return false;
        conflict = this.refute(nogood) ?? this.propagate();
        conflicts--;
        continue;
      }
      const cut = this.nextCut();
      if (!cut) return true;
      const edge = this.mostActive(cut);
      if (edge === undefined) conflict = cut;
      else {
        this.decisions.push(propagator.trail.length);
        this.forcedBy.delete(edge);
        conflict = this.choose(edge, IN) ?? this.propagate();
      }
    }
    return undefined;
  }

  /** The next set of edges of which the search must choose one; undefined if the 2-factor is a Hamiltonian cycle. */
  private nextCut(): number[] | undefined {
    const { network, factor, cycles, budget } = this.parts;
    const { used } = factor;
    for (let edge = network.firstSlackEdge; edge < used.length; edge += 2) {
      if (used[edge] !== used[edge + 1]) return [edge];
    }
    while (this.cuts.at(-1)?.some((edge) => used[edge])) this.cuts.pop();
    if (this.cuts.length === 0) {
      if (cycles.merge(budget) === 1) return undefined;
      // Once all the other cycles are joined, so is the last, so the widest cut is dropped. The cuts most involved in
      // recent conflicts are taken first, and among equals the narrowest.
      const activityOf = (cut: number[]): number => cut.reduce((most, edge) => Math.max(most, this.activity[edge]), 0);
      this.cuts = cycles
        .cuts()
        .slice(0, -1)
        .reverse()
        .sort((a, b) => activityOf(a) - activityOf(b));
    }
    return this.cuts.at(-1);
  }

  /** The open edge with the most activity. Ties are broken at random. */
  private mostActive(edges: readonly number[]): number | undefined {
    const { propagator, random } = this.parts;
    let [best, most, ties]: [number | undefined, number, number] = [undefined, -1, 0];
    for (const edge of edges) {
      if (propagator.states[edge] !== OPEN || this.activity[edge] < most) continue;
      ties = this.activity[edge] > most ? 1 : ties + 1;
      if (random.below(ties) === 0) [best, most] = [edge, this.activity[edge]];
    }
    return best;
  }

  private choose(edge: number, choice: Decision): Conflict | undefined {
    const { propagator } = this.parts;
    const before = propagator.trail.length;
    const isAlive = propagator.choose(edge, choice);
    this.implications.update(before);
    return isAlive ? undefined : this.implications.conflict();
  }

  /** Makes the first literal of a nogood false. All its other literals must be true. */
  private readonly refute = (nogood: Nogood): Conflict | undefined => {
    const edge = edgeOf(nogood[0]);
    if (this.parts.propagator.states[edge] !== OPEN) return nogood.map(edgeOf);
    this.forcedBy.set(edge, nogood);
    return this.choose(edge, oppositeOf(nogood[0]));
  };

  /** Applies the nogoods, and then mends the 2-factor. */
  private propagate(): Conflict | undefined {
    const { propagator, factor, budget } = this.parts;
    const { trail } = propagator;
    for (let place = this.settled; place < trail.length; place++) {
      const conflict = this.nogoods.notice(trail[place], this.refute);
      if (conflict) return conflict;
    }
    factor.follow(propagator, this.settled);
    this.settled = trail.length;
    return factor.fill(budget) ? undefined : factor.violatorsCut();
  }

  /**
   * Learns a nogood from a conflict. The conflict's latest edge is replaced by the edges that forced it, until just one
   * is left from the latest decision's level (the first unique implication point). The search then jumps back to the
   * earliest level at which the nogood's other literals all hold. Undefined if no decision is to blame.
   */
  private learn(conflict: Conflict): Nogood | undefined {
    const { trail, states } = this.parts.propagator;
    const { places } = this.implications;
    const root = this.decisions[0] ?? trail.length;
    let place = conflict.reduce((latest, edge) => Math.max(latest, places[edge]), -1);
    if (place < root) return undefined;
    const levelStart = this.decisions[this.levelAt(place) - 1];
    const blamed = new Set<number>();
    const earlier: number[] = [];
    for (let edges = conflict, pending = 0; ; edges = this.antecedentsOf(trail[place--]) as number[]) {
      for (const edge of edges) {
        if (places[edge] < root || blamed.has(edge)) continue;
        blamed.add(edge);
        this.activity[edge] += this.weight;
        if (places[edge] >= levelStart) pending++;
        else earlier.push(edge);
      }
      while (!blamed.has(trail[place])) place--;
      if (--pending === 0) break;
    }
    const isImplied = (edge: number): boolean =>
      this.antecedentsOf(edge)?.every((other) => places[other] < root || blamed.has(other)) ?? false;
    const rest = earlier.filter((edge) => !isImplied(edge)).sort((a, b) => places[b] - places[a]);
    const nogood = [trail[place], ...rest].map((edge) => literalOf(edge, states[edge]));
    this.backjump(rest.length > 0 ? this.levelAt(places[rest[0]]) : 0);
    this.nogoods.add(nogood);
    this.age();
    return nogood;
  }

  /** The edges that forced an edge; undefined if it was a decision. */
  private antecedentsOf(edge: number): number[] | undefined {
    const { implications } = this;
    if (this.parts.propagator.causes[implications.places[edge]] !== CAUSE.chosen)
      return implications.antecedentsOf(edge);
    return this.forcedBy
      .get(edge)
      ?.map(edgeOf)
      .filter((other) => other !== edge);
  }

  /** How many decisions had been made when this place of the trail was filled. */
  private levelAt(place: number): number {
    let level = this.decisions.length;
    while (this.decisions[level - 1] > place) level--;
    return level;
  }

  private backjump(level: number): void {
    if (level >= this.decisions.length) return;
    const [length] = this.decisions.splice(level);
    this.parts.propagator.undo(length);
    this.settled = Math.min(this.settled, length);
  }

  private age(): void {
    this.weight *= RECENCY;
    if (this.weight < MOST_WEIGHT) return;
    for (let edge = 0; edge < this.activity.length; edge++) this.activity[edge] /= MOST_WEIGHT;
    this.weight /= MOST_WEIGHT;
  }
}
