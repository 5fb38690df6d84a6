// The worm algorithm: a Markov chain on the Hamiltonian cycles of a multigraph, in which all are equally likely.
//
// A worm removes an edge from the cycle, say f-a from a b c d e f. One loose end, a, is its tail and stays put. The
// other, f, is its head. At each step the head takes a new edge at random, say f-c. Now c has three edges, and gives up
// one of its old two:
//
//   c-d   leaves the path a b c f e d, with d as the head;
//   c-b   leaves the path a b, with b as the head, and pinches off the loop c d e f.
//
// A head that steps onto a loop takes the loop back into the path. The worm stops when the head steps onto the tail and
// no loop is left, which makes a new Hamiltonian cycle. A worm that runs too long is undone.
//
// Each step's probability balances that of the opposite step, given that every loop multiplies a state's weight by a
// factor of at most 1. A Hamiltonian cycle has no such loop, so a whole worm is as likely as its reverse, whatever the
// factor is.

import type { Random } from "../../runtime/random.js";
import { Pieces } from "./pieces.js";

const NONE = -1;

/** A multigraph, and one of its Hamiltonian cycles. */
export interface Multigraph {
  readonly size: number;
  /** Each edge's two vertices, from `2 * edge` on. */
  readonly ends: readonly number[];
  readonly flags: readonly number[];
  /** The vertices from here on are dummies, which close a path into a cycle. */
  readonly firstDummy: number;
  /**
   * Whether the dummies may form a loop of their own, and so leave a cycle of the other vertices. If any edge is `ODD`,
   * a cycle without dummies counts only if it has an odd number of odd edges. That holds too for a graph with no
   * dummies.
   */
  readonly maySkipDummies?: boolean;
}

/** An edge's flags: in the current cycle; in every cycle; odd, as a quotient's edges can be. */
export const [USED, FIXED, ODD] = [1, 2, 4];

export class Worm {
  /** How many vertices have an edge that may change. */
  readonly freeCount: number;
  /** How many steps have been made, and how many edges the worms that were kept have replaced. */
  steps = 0;
  changes = 0;
  readonly flags: Uint8Array;
  /** Each vertex's two edges in the cycle, from `2 * vertex` on. */
  readonly links: Int32Array;
  private readonly graph: Multigraph;
  private readonly random: Random;
  /** The xor of each edge's vertices. */
  private readonly across: Int32Array;
  /** A vertex's edges that are not fixed are `incident` from `starts[vertex]` up to `starts[vertex + 1]`. */
  private readonly starts: Int32Array;
  private readonly incident: Int32Array;
  /** For each vertex, how many of its edges a cycle leaves unused. */
  private readonly spares: Int32Array;
  private readonly tails: number[] = [];
  private readonly pieces: Pieces;
  /** `flags` as they were after the last worm that was kept. */
  private readonly kept: Uint8Array;
  /** Three numbers for each change of this worm: a vertex, the edge that it took, and the edge that it gave up. */
  private readonly log: number[] = [];
  private readonly wantsOdd: boolean;
  private parity = 0;
  /** How many loops there are beside the open path, not counting a loop of dummies alone. */
  private loops = 0;

  constructor(graph: Multigraph, random: Random) {
    const { size, ends } = graph;
    const flags = Uint8Array.from(graph.flags);
    this.graph = graph;
    this.random = random;
    this.flags = flags;
    this.kept = flags.slice();
    const [across, starts, spares] = [flags.length, size + 1, size].map((length) => new Int32Array(length));
    const [links, incident] = [new Int32Array(2 * size).fill(NONE), new Int32Array(ends.length)];
    [this.across, this.starts, this.spares, this.links, this.incident] = [across, starts, spares, links, incident];
    for (let end = 0; end < ends.length; end++) {
      const [vertex, edge] = [ends[end], end >> 1];
      across[edge] ^= vertex;
      if (flags[edge] & USED) links[2 * vertex + Number(links[2 * vertex] !== NONE)] = edge;
      else spares[vertex]++;
      if (!(flags[edge] & FIXED)) starts[vertex]++;
    }
    for (let vertex = 1; vertex <= size; vertex++) starts[vertex] += starts[vertex - 1];
    for (let end = 0; end < ends.length; end++)
      if (!(flags[end >> 1] & FIXED)) incident[--starts[ends[end]]] = end >> 1;
    for (let vertex = 0; vertex < (graph.maySkipDummies ? graph.firstDummy : size); vertex++)
      if (spares[vertex] > 0 && spares[vertex] < starts[vertex + 1] - starts[vertex]) this.tails.push(vertex);
    this.freeCount = this.tails.length;
    this.wantsOdd = flags.some((flag) => flag & ODD);
    for (const flag of flags) if (flag & USED) this.parity ^= flag & ODD;
    this.pieces = new Pieces(
      size,
      this.skipsDummies() ? [this.loopFrom(0), this.loopFrom(size - 1)] : [this.loopFrom(0)],
    );
  }

  /** Runs one worm of at most `most` steps. `weight` is the factor for each loop. */
  run(most: number, weight: number): void {
    const { random, flags, links, across, starts, incident, spares, log, pieces } = this;
    const { firstDummy } = this.graph;
    log.length = 0;
    let tail = this.pickTail();
    let dropped = this.open(tail);
    let head = tail ^ across[dropped];
    for (let left = most; left > 0; left--) {
      // The head does not go back by the edge that it has just lost, unless it has no other.
      let edge = dropped;
      if (spares[head] > 0) {
        const degree = starts[head + 1] - starts[head];
        do edge = incident[starts[head] + ((random.fraction() * degree) | 0)];
        while (edge === dropped || flags[edge] & USED);
      }
      const vertex = head ^ across[edge];
      dropped = edge;
      if (vertex === tail) {
        if (this.isTourWith(edge)) {
          this.steps += most - left + 1;
          this.change(tail, edge, NONE, NONE);
          this.keep();
          return;
        }
        // Some cycles differ only by changes in two places at once, so the worm may go on from elsewhere.
        if (random.fraction() < weight / 2) {
          this.change(tail, edge, NONE, NONE);
          tail = this.pickTail();
          dropped = this.open(tail);
          head = tail ^ across[dropped];
        }
        continue;
      }
      const next = pieces.visit(vertex);
      const chance = random.fraction();
      // On the open path, giving up `onward` reverses the path after `vertex`, and giving up `back` pinches off a loop.
      const side = next === NONE ? Number(chance < 0.5) : Number((vertex ^ across[links[2 * vertex]]) !== next);
      const onward = links[2 * vertex + side];
      const back = links[2 * vertex + 1 - side];
      const ofLoop = next === NONE || (vertex >= firstDummy && head >= firstDummy && next === head) ? 1 : weight;
      if (flags[onward] & FIXED) dropped = flags[back] & FIXED || chance >= ofLoop ? NONE : back;
      else dropped = next !== NONE && !(flags[back] & FIXED) && chance < ofLoop / 2 ? back : onward;
      if (dropped === NONE) {
        dropped = edge;
        continue;
      }
      this.change(vertex, edge, dropped, next);
      head = vertex ^ across[dropped];
    }
    this.steps += most;
    this.undo();
  }

  /** If there are dummies, half the worms begin at one, since such worms are seldom long and never wasted. */
  private pickTail(): number {
    const { tails, random } = this;
    const { size, firstDummy } = this.graph;
    const last = tails[tails.length - 1 - Math.floor(random.fraction() * 2 * (size - firstDummy))];
    return last >= firstDummy ? last : tails[Math.floor(random.fraction() * tails.length)];
  }

  /** Removes one of the tail's two edges from the cycle, and returns that edge. */
  private open(tail: number): number {
    const { links, flags } = this;
    let link = 2 * tail + (this.random.next() >>> 31);
    if (flags[links[link]] & FIXED) link ^= 1;
    const edge = links[link];
    this.change(tail, NONE, edge, this.pieces.visit(tail));
    return edge;
  }

  /**
   * Gives a vertex the head's edge `taken` in place of `dropped`. If `taken` is NONE this opens a loop into the path,
   * and if `dropped` is NONE it closes the path. `next` is what `pieces.visit(vertex)` returned.
   */
  private change(vertex: number, taken: number, dropped: number, next: number): void {
    const { pieces, across, flags } = this;
    const { firstDummy } = this.graph;
    this.log.push(vertex, taken, dropped);
    if (dropped === NONE) {
      pieces.close();
    } else if (next === NONE) {
      if (taken !== NONE && !(vertex >= firstDummy && this.skipsDummies())) this.loops--;
      pieces.absorb(vertex, vertex ^ across[dropped]);
    } else if ((vertex ^ across[dropped]) === next) {
      pieces.reverseAfter(vertex);
    } else {
      if (!(vertex >= firstDummy && next >= firstDummy && (vertex ^ across[taken]) === next)) this.loops++;
      pieces.splitAt(vertex);
    }
    if (dropped !== NONE) {
      this.relink(vertex, dropped, NONE);
      this.relink(vertex ^ across[dropped], dropped, NONE);
      flags[dropped] ^= USED;
      this.parity ^= flags[dropped] & ODD;
    }
    if (taken !== NONE) {
      this.relink(vertex, NONE, taken);
      this.relink(vertex ^ across[taken], NONE, taken);
      flags[taken] ^= USED;
      this.parity ^= flags[taken] & ODD;
    }
  }

  private relink(vertex: number, from: number, to: number): void {
    this.links[2 * vertex + Number(this.links[2 * vertex] !== from)] = to;
  }

  private undo(): void {
    const { log, pieces } = this;
    for (let at = log.length - 3; at >= 0; at -= 3) {
      const taken = log[at + 1];
      this.change(log[at], log[at + 2], taken, taken === NONE ? NONE : pieces.visit(log[at]));
    }
  }

  private keep(): void {
    const { log, flags, kept } = this;
    for (let at = 0; at < log.length; at += 3) {
      const taken = log[at + 1];
      const dropped = log[at + 2];
      if (taken !== NONE && flags[taken] > kept[taken]) this.changes++;
      if (taken !== NONE) kept[taken] = flags[taken];
      if (dropped !== NONE) kept[dropped] = flags[dropped];
    }
  }

  /** Whether the edge that would close the open path would complete a tour. */
  private isTourWith(edge: number): boolean {
    const { size, firstDummy } = this.graph;
    if (this.loops > 0) return false;
    const needsOdd = this.wantsOdd && (firstDummy === size || this.skipsDummies());
    return !needsOdd || (this.parity ^ (this.flags[edge] & ODD)) !== 0;
  }

  private skipsDummies(): boolean {
    const { links, across } = this;
    const last = this.graph.size - 1;
    const [one, other] = [links[2 * last], links[2 * last + 1]];
    return this.graph.maySkipDummies === true && one !== NONE && other !== NONE && across[one] === across[other];
  }

  private loopFrom(first: number): number[] {
    const { links, across } = this;
    const loop = [first];
    for (let edge = links[2 * first], vertex = first ^ across[edge]; vertex !== first; vertex ^= across[edge]) {
      loop.push(vertex);
      edge ^= links[2 * vertex] ^ links[2 * vertex + 1];
    }
    return loop;
  }
}
