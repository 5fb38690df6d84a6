// What the order of the terminals (terminals.ts) says about a network's open edges.
//
// The edges that are in lead from each terminal to another, which completes a leg, or to a _stub_, a vertex that still
// needs an edge. The vertices on no such path form _regions_. A leg can cross a region only if both its terminals have a
// stub beside it, and it crosses at most one. Every region needs a leg, and every leg needs a way.

import type { Network } from "../two-factor/network.js";
import { IN, OPEN } from "../two-factor/propagator.js";
import { legBetween } from "./terminals.js";

const NO_OWNER = -1;

export class Legs {
  /** Valid after `examine`, like all that follows. */
  readonly stubs: number[] = [];
  /** The open edges that no leg can use. */
  readonly useless: number[] = [];
  /** For each vertex, the terminal whose path it lies on. */
  readonly owners: Int32Array;
  /** For each leg, whether it is complete. */
  readonly isComplete: Uint8Array;
  private readonly network: Network;
  private readonly states: Uint8Array;
  readonly terminals: readonly number[];
  private readonly hasWay: Uint8Array;
  /** For each vertex and terminal, the latest region that it was met in or beside. Regions are numbered on and on. */
  private readonly metIn: Float64Array;
  private readonly touches: Float64Array;
  private regions = 0;
  private readonly queue: Int32Array;
  /** The edges between stubs and the region at hand, each after its stub. */
  private readonly shore: number[] = [];

  constructor(network: Network, states: Uint8Array, terminals: readonly number[]) {
    const { length } = network.degrees;
    this.network = network;
    this.states = states;
    this.terminals = terminals;
    this.owners = new Int32Array(length);
    this.queue = new Int32Array(length);
    this.metIn = new Float64Array(length);
    this.touches = new Float64Array(terminals.length);
    this.isComplete = new Uint8Array(terminals.length);
    this.hasWay = new Uint8Array(terminals.length);
  }

  /** Whether the terminals will be in order however the cycle is completed: all, or all but one, lie on one path. */
  get isSettled(): boolean {
    const { isComplete } = this;
    const [one, other] = [isComplete.indexOf(0), isComplete.lastIndexOf(0)];
    return other - one <= 1 || (other - one === isComplete.length - 1 && isComplete.indexOf(0, one + 1) === other);
  }

  /** False if the terminals can no longer be in order. */
  examine(): boolean {
    const { owners, metIn, terminals, hasWay } = this;
    owners.fill(NO_OWNER);
    this.isComplete.fill(0);
    this.stubs.length = this.useless.length = 0;
    for (let at = 0; at < terminals.length; at++) owners[terminals[at]] = at;
    for (let at = 0; at < terminals.length; at++) if (!this.follow(at)) return false;
    hasWay.set(this.isComplete);
    for (const stub of this.stubs) this.examineStub(stub);
    const earlier = this.regions;
    for (let vertex = 0; vertex < owners.length; vertex++)
      if (owners[vertex] === NO_OWNER && metIn[vertex] <= earlier && !this.examineRegion(vertex)) return false;
    let unfinished = 0;
    for (let leg = 0; leg < terminals.length; leg++) {
      if (!hasWay[leg]) return false;
      unfinished += 1 - this.isComplete[leg];
    }
    return this.regions - earlier <= unfinished;
  }

  /** Whether two terminals have a leg still to make. */
  needLeg(one: number, other: number): boolean {
    const leg = legBetween(one, other, this.terminals.length);
    return leg >= 0 && !this.isComplete[leg];
  }

  /** Follows a terminal's paths. False if one leads to a terminal out of order. */
  private follow(terminal: number): boolean {
    const { owners, states, terminals } = this;
    const { starts, incident, across } = this.network;
    const root = terminals[terminal];
    let taken = 0;
    for (let at = starts[root]; at < starts[root + 1]; at++) {
      if (states[incident[at]] !== IN) continue;
      taken++;
      for (let edge = incident[at], vertex = root ^ across[edge]; ; vertex ^= across[edge]) {
        if (terminals[Math.max(0, owners[vertex])] === vertex) {
          const leg = legBetween(terminal, owners[vertex], terminals.length);
          if (leg < 0) return false;
          this.isComplete[leg] = 1;
          break;
        }
        owners[vertex] = terminal;
        let next = starts[vertex];
        while (next < starts[vertex + 1] && (states[incident[next]] !== IN || incident[next] === edge)) next++;
        if (next === starts[vertex + 1]) {
          this.stubs.push(vertex);
          break;
        }
        edge = incident[next];
      }
    }
    if (taken < 2) this.stubs.push(root);
    return true;
  }

  /** Looks at the open edges from a stub to other stubs. */
  private examineStub(stub: number): void {
    const { owners, states } = this;
    const { starts, incident, across } = this.network;
    for (let at = starts[stub]; at < starts[stub + 1]; at++) {
      const other = stub ^ across[incident[at]];
      if (states[incident[at]] !== OPEN || owners[other] === NO_OWNER || other < stub) continue;
      if (this.needLeg(owners[stub], owners[other]))
        this.hasWay[legBetween(owners[stub], owners[other], this.terminals.length)] = 1;
      else this.useless.push(incident[at]);
    }
  }

  /** Floods the region of a vertex. False if no leg can cross it. */
  private examineRegion(root: number): boolean {
    const { owners, states, metIn, touches, queue, shore, isComplete } = this;
    const { starts, incident, across } = this.network;
    const region = ++this.regions;
    shore.length = 0;
    queue[0] = root;
    metIn[root] = region;
    for (let head = 0, tail = 1; head < tail; head++) {
      const vertex = queue[head];
      for (let at = starts[vertex], end = starts[vertex + 1]; at < end; at++) {
        const edge = incident[at];
        if (states[edge] > IN) continue;
        const next = vertex ^ across[edge];
        if (owners[next] !== NO_OWNER) {
          touches[owners[next]] = region;
          shore.push(next, edge);
        } else if (metIn[next] !== region) {
          metIn[next] = region;
          queue[tail++] = next;
        }
      }
    }
    let isCrossed = false;
    for (let at = 0; at < shore.length; at += 2) {
      const own = owners[shore[at]];
      const before = (own > 0 ? own : touches.length) - 1;
      const leadsOn = !isComplete[own] && touches[(own + 1) % touches.length] === region;
      if (leadsOn) this.hasWay[own] = 1;
      else if (isComplete[before] || touches[before] !== region) this.useless.push(shore[at + 1]);
      isCrossed ||= leadsOn;
    }
    return isCrossed;
  }
}
