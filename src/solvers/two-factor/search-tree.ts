// A binary tree that puts some edges in or out, in a given order. At each node, cycle merging repairs the last tour
// found, the _tour in hand_, to keep to the choices so far. So the walk never descends into a subtree that has no tour.

import type { Mark, MarkRange } from "../marks.js";
import { isEverything, rangeAfter } from "../marks.js";
import type { CycleMerging } from "./cycle-merging.js";
import type { Decision } from "./propagator.js";
import { IN, OPEN, OUT } from "./propagator.js";

/** An edge that is still open at some node. */
export interface Fork {
  /** The edge's place in the order. */
  readonly place: number;
  /** The length of the trail at that node. */
  readonly before: number;
  /** Whether the tour in hand has the edge in or out; and the opposite choice. */
  readonly shown: Decision;
  readonly other: Decision;
}

export interface BranchingOrder {
  readonly edges: ArrayLike<number>;
  /** Whether the choices so far show that no tour below is wanted. */
  isPruned?(states: Uint8Array): boolean;
  /** This many edges at the start of the order are tried in before out, whatever the tour in hand has. */
  readonly takenFirst?: number;
}

/** Shares of the tours are reckoned in units this fine. A subtree with one unit is not divided further. */
const UNITS = 2 ** 36;

export class SearchTree {
  readonly search: CycleMerging;
  private readonly order: BranchingOrder;

  /** The search must have found a tour. */
  constructor(search: CycleMerging, order: BranchingOrder) {
    this.search = search;
    this.order = order;
  }

  /** Goes back to a fork and takes a branch. False if the branch holds no tour. */
  enter({ place, before }: Fork, choice: Decision): boolean {
    const { search } = this;
    search.propagator.undo(before);
    return search.choose(this.order.edges[place], choice) && search.solve() === true;
  }

  /**
   * Goes down to the first _true fork_ from `place` on: a fork with a tour in both branches. Which forks are true
   * depends on the problem alone, and not on the tours that the search happens to find.
   */
  nextTrueFork(place: number): Fork | undefined {
    let fork = this.forkFrom(place);
    for (; fork && !this.enter(fork, fork.other); fork = this.forkFrom(fork.place)) this.enter(fork, fork.shown);
    return fork;
  }

  /** Stops at each leaf below this node that is not pruned. */
  *leaves(): Generator<void> {
    const { search, order } = this;
    const { propagator } = search;
    const forks: Fork[] = [];
    for (let place = 0; ; ) {
      const isWanted = !order.isPruned?.(propagator.states);
      let fork = isWanted ? this.forkFrom(place) : undefined;
      if (!fork) {
        if (isWanted) yield;
        do fork = forks.pop();
        while (fork && !this.enter(fork, fork.other));
        if (!fork) return;
      } else if (fork.shown === OUT && fork.place < (order.takenFirst ?? 0)) {
        if (this.enter(fork, IN)) forks.push({ ...fork, shown: IN, other: OUT });
        else this.enter(fork, OUT);
      } else {
        forks.push(fork);
        // The tour in hand keeps to this choice and to all that it forces, so it needs no mending.
        propagator.choose(order.edges[fork.place], fork.shown);
      }
      place = fork.place;
    }
  }

  /**
   * Stops at each leaf in a range. A leaf's mark has a digit for each true fork above it: 0 for in, and 1 for out. A
   * mark may have further digits that divide the leaf, so each stop yields the range that those digits give.
   */
  *leavesIn(whole: MarkRange): Generator<MarkRange> {
    const pending: { fork?: Fork; choice: Decision; range?: MarkRange }[] = [{ choice: IN, range: whole }];
    for (let node = pending.pop(); node; node = pending.pop()) {
      const { range } = node;
      if (!range || range[1].length === 0) continue;
      if (node.fork) this.enter(node.fork, node.choice);
      if (this.order.isPruned?.(this.search.propagator.states)) continue;
      const fork = isEverything(range) ? undefined : this.nextTrueFork(node.fork?.place ?? 0);
      if (!fork) for (const _ of this.leaves()) yield range;
      else
        pending.push(
          { fork, choice: OUT, range: rangeAfter(range, 1) },
          { fork, choice: IN, range: rangeAfter(range, 0) },
        );
    }
  }

  /**
   * The mark with about this share of the leaves before it. If the share falls within a leaf, `markInLeaf` gives the
   * mark's further digits, while the search holds a tour of that leaf. The tree must be at its root, and is left there.
   * Format 1 checkpoints store no marks, so src/node/format-1/ relies on the exact marks chosen here.
   */
  markAt(share: number, markInLeaf: (share: number) => Mark): Mark {
    const { propagator } = this.search;
    const [root, point] = [propagator.trail.length, Math.floor(share * UNITS)];
    const mark: number[] = [];
    for (let [low, high, place] = [0, UNITS, 0]; low < point; ) {
      const fork = this.nextTrueFork(place);
      if (!fork) {
        mark.push(...markInLeaf((point - low) / (high - low)));
        break;
      }
      const middle = low + 1 + Math.floor((high - low - 2) * this.chanceOf(fork));
      [low, high, place] = point < middle ? [low, middle, fork.place] : [middle, high, fork.place];
      mark.push(Number(point >= middle));
      this.enter(fork, point < middle ? IN : OUT);
    }
    propagator.undo(root);
    return mark;
  }

  /** The first open edge from `place` on; undefined at a leaf. */
  private forkFrom(place: number): Fork | undefined {
    const { propagator, factor } = this.search;
    const { edges } = this.order;
    while (place < edges.length && propagator.states[edges[place]] !== OPEN) place++;
    if (place === edges.length) return undefined;
    const isUsed = factor.used[edges[place]] === 1;
    return { place, before: propagator.trail.length, shown: isUsed ? IN : OUT, other: isUsed ? OUT : IN };
  }

  /** Guesses the share of a fork's tours that use its edge. The search is left at the fork, with no tour in hand. */
  private chanceOf({ place, before }: Fork): number {
    const { propagator, network } = this.search;
    const edge = this.order.edges[place];
    propagator.undo(before);
    const atFar = propagator.demandAt(network.near[edge] ^ network.across[edge]);
    return edge >= network.firstDummyEdge ? atFar : (atFar + propagator.demandAt(network.near[edge])) / 2;
  }
}
