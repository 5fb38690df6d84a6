// Keeps track of which edges are in the Hamiltonian cycle, which are out, and which are still open. After each choice
// it decides the edges that the vertices' degrees force, and rules out any edge that would close a cycle too early.
// Decided edges go on a _trail_, so that they can be undone.
import type { Budget } from "../../runtime/budget.js";
import type { Network } from "./network.js";
import { edgeBetween, twinOf } from "./network.js";

export const OPEN = 0;
export const IN = 1;
export const OUT = 2;
export type Decision = typeof IN | typeof OUT;

/** Why an edge was decided. A cause of 0 or more is the vertex whose degree forced the edge; these are the others. */
export const CAUSE = { chosen: -1, subtour: -2, twin: -3 } as const;

/**
 * "starved": a vertex has too few edges left. "full": an edge must be in, but its vertex needs no more. "long": a path
 * has more vertices than the cycle should.
 */
export type Contradiction =
  | { kind: "starved"; vertex: number }
  | { kind: "full"; vertex: number; edge: number; cause: number }
  | { kind: "long"; vertex: number };

export class Propagator {
  readonly states: Uint8Array;
  /** The edges decided, in order, and the cause of each. */
  readonly trail: number[] = [];
  readonly causes: number[] = [];
  /** The latest contradiction. */
  contradiction: Contradiction = { kind: "starved", vertex: 0 };
  private readonly network: Network;
  /** For each vertex, how many edges it still needs, and how many are still open. */
  private readonly needs: Int32Array;
  private readonly opens: Int32Array;
  /** The edges that are in form paths. For each end of a path: the other end, and the path's number of vertices. */
  private readonly farEnds: Int32Array;
  private readonly lengths: Int32Array;
  /** For undoing each edge that is in: the far ends of the two paths that it joined, and the first path's length. */
  private readonly joins: number[] = [];
  private readonly unsettled: number[] = [];

  constructor(network: Network) {
    const { degrees, starts, near } = network;
    this.network = network;
    this.states = new Uint8Array(near.length);
    this.needs = degrees.slice();
    this.opens = new Int32Array(degrees.length);
    this.farEnds = new Int32Array(degrees.length);
    this.lengths = new Int32Array(degrees.length).fill(1);
    for (let vertex = 0; vertex < degrees.length; vertex++) {
      this.opens[vertex] = starts[vertex + 1] - starts[vertex];
      this.farEnds[vertex] = vertex;
    }
  }

  /** Decides what the network itself forces. False if that is a contradiction. */
  begin(budget: Budget): boolean {
    const { required, degrees } = this.network;
    if (!required.every((edge) => this.choose(edge, IN))) return false;
    for (let vertex = 0; vertex < degrees.length; vertex++) {
      if (!(this.settle(vertex) && this.settleAll())) return false;
      budget.tick();
    }
    return true;
  }

  opensAt(vertex: number): number {
    return this.opens[vertex];
  }

  /** The share of a vertex's open edges that it still needs. */
  demandAt(vertex: number): number {
    return this.needs[vertex] / this.opens[vertex];
  }

  /** False on a contradiction, which the caller must then undo. */
  choose(edge: number, choice: Decision): boolean {
    if (this.states[edge] !== OPEN) return this.states[edge] === choice;
    return this.decide(edge, choice, CAUSE.chosen) && this.settleAll();
  }

  /** Takes choices back until the trail has this length. */
  undo(length: number): void {
    const { states, trail, needs, opens, farEnds, lengths, joins } = this;
    const { near, across, firstSlackEdge } = this.network;
    this.unsettled.length = 0;
    while (trail.length > length) {
      const edge = trail.pop() as number;
      this.causes.pop();
      const a = near[edge];
      const b = a ^ across[edge];
      opens[a]++;
      opens[b]++;
      if (states[edge] === IN) {
        needs[a]++;
        needs[b]++;
      }
      if (states[edge] === IN && edge < firstSlackEdge) {
        const lengthA = joins.pop() as number;
        const farB = joins.pop() as number;
        const farA = joins.pop() as number;
        lengths[farB] -= lengthA;
        lengths[farA] = lengthA;
        farEnds[farA] = a;
        farEnds[farB] = b;
      }
      states[edge] = OPEN;
    }
  }

  private decide(edge: number, choice: Decision, cause: number): boolean {
    const { network, states, needs, opens } = this;
    const a = network.near[edge];
    const b = a ^ network.across[edge];
    if (choice === IN) {
      if (needs[a] === 0 || needs[b] === 0) return this.fail({ kind: "full", vertex: needs[a] ? b : a, edge, cause });
      needs[a]--;
      needs[b]--;
    }
    opens[a]--;
    opens[b]--;
    states[edge] = choice;
    this.trail.push(edge);
    this.causes.push(cause);
    this.unsettled.push(a, b);
    if (edge < network.firstSlackEdge) return choice === OUT || this.join(a, b);
    const twin = twinOf(network, edge);
    return states[twin] !== OPEN || this.decide(twin, choice, CAUSE.twin);
  }

  private fail(contradiction: Contradiction): false {
    this.contradiction = contradiction;
    return false;
  }

  /** The edge that would close the new path too early is ruled out, so only the whole cycle ever closes. */
  private join(a: number, b: number): boolean {
    const { network, farEnds, lengths } = this;
    const farA = farEnds[a];
    const farB = farEnds[b];
    this.joins.push(farA, farB, lengths[farA]);
    const length = lengths[farA] + lengths[farB];
    lengths[farA] = lengths[farB] = length;
    if (farA === b) return true;
    farEnds[farA] = farB;
    farEnds[farB] = farA;
    if (length >= network.cycleLength)
      return length === network.cycleLength || this.fail({ kind: "long", vertex: farA });
    const closing = edgeBetween(network, farA, farB);
    return closing < 0 || this.states[closing] !== OPEN || this.decide(closing, OUT, CAUSE.subtour);
  }

  private settleAll(): boolean {
    while (this.unsettled.length > 0) if (!this.settle(this.unsettled.pop() as number)) return false;
    return true;
  }

  private settle(vertex: number): boolean {
    const { states, needs, opens } = this;
    const { starts, incident, firstSlack, firstSlackEdge, isSplit } = this.network;
    if (opens[vertex] < needs[vertex]) return this.fail({ kind: "starved", vertex });
    if (opens[vertex] === 0) return true;
    const last = incident[starts[vertex + 1] - 1];
    if (last >= firstSlackEdge && vertex < firstSlack && states[last] === OPEN && !isSplit) {
      // A vertex with an edge in cannot be left out of the path, and a vertex that cannot get two must be left out.
      if (needs[vertex] < 2) return this.decide(last, OUT, vertex);
      return opens[vertex] >= 4 || this.decide(last, IN, vertex);
    }
    if (needs[vertex] > 0 && opens[vertex] > needs[vertex]) return true;
    const choice = needs[vertex] === 0 ? OUT : IN;
    for (let at = starts[vertex]; at < starts[vertex + 1]; at++) {
      if (states[incident[at]] === OPEN && !this.decide(incident[at], choice, vertex)) return false;
    }
    return true;
  }
}
