// A bound on how far a path can still go, by a flow. Each vertex gives two units and takes two, and one unit can flow each
// way along an edge. A path is such a flow, so it has at most half as many edges as the largest flow has units. That sees
// what colour does, and any other shortage of neighbours. What still fits of the last flow is kept, so little is left to add.

import type { Trail } from "./move-lists.js";

export class Flow {
  private readonly trail: Trail;
  /** The arc from an edge's lower vertex is `2 * edge`, and the other is the next. */
  private readonly isUsed: Uint8Array;
  /** How much more each vertex can give, and take. */
  private readonly gives: Int8Array;
  private readonly takes: Int8Array;
  // For the search of an augmenting path: when each vertex was met as a giver and as a taker, and by which two arcs a
  // giver was met.
  private readonly metAt: Float64Array;
  private readonly askedAt: Float64Array;
  private readonly added: Int32Array;
  private readonly dropped: Int32Array;
  private now = 0;

  constructor(trail: Trail) {
    const { length } = trail.isVisited;
    this.trail = trail;
    this.isUsed = new Uint8Array(2 * trail.blocked.length);
    [this.gives, this.takes] = [new Int8Array(length), new Int8Array(length)];
    [this.metAt, this.askedAt] = [new Float64Array(length), new Float64Array(length)];
    [this.added, this.dropped] = [new Int32Array(length), new Int32Array(length)];
  }

  /** The most edges among `region` and `last`, on a path from `first` to `last`. They are one vertex for a loop. */
  mostEdges(region: readonly number[], first?: number, last?: number): number {
    const { gives, takes, isUsed, trail } = this;
    gives.fill(0);
    takes.fill(0);
    for (const vertex of region) gives[vertex] = takes[vertex] = 2;
    if (first !== last) for (const end of [first, last]) if (end !== undefined) gives[end] = takes[end] = 1;
    const givers = last === undefined ? region : [...region, last];
    let total = 0;
    const { edges } = trail.lists;
    for (let arc = 0; arc < isUsed.length; arc++) {
      if (!isUsed[arc]) continue;
      const from = edges[arc >> 1][arc & 1];
      const to = edges[arc >> 1][1 - (arc & 1)];
      isUsed[arc] = Number(gives[from] > 0 && takes[to] > 0 && trail.blocked[arc >> 1] === 0);
      gives[from] -= isUsed[arc];
      takes[to] -= isUsed[arc];
      total += isUsed[arc];
    }
    this.now++;
    for (const giver of givers) for (; gives[giver] > 0 && this.augment(giver); this.now++) total++;
    return total >> 1;
  }

  /** A search that fails leaves its marks, since no later search can succeed through the vertices that it met. */
  private augment(root: number): boolean {
    const { isUsed, takes, metAt, askedAt, added, dropped, trail, now } = this;
    const { edgesAt, across } = trail.lists;
    const queue = [root];
    metAt[root] = now;
    for (const giver of queue) {
      for (const edge of edgesAt[giver]) {
        const taker = giver ^ across[edge];
        const arc = 2 * edge + Number(giver > taker);
        if (isUsed[arc] || trail.blocked[edge] > 0) continue;
        if (takes[taker] > 0) {
          takes[taker]--;
          this.gives[root]--;
          isUsed[arc] = 1;
          for (let at = giver; at !== root; at ^= across[dropped[at] >> 1] ^ across[added[at] >> 1]) {
            isUsed[dropped[at]] = 0;
            isUsed[added[at]] = 1;
          }
          return true;
        }
        if (askedAt[taker] === now) continue;
        askedAt[taker] = now;
        for (const other of edgesAt[taker]) {
          const rival = taker ^ across[other];
          const held = 2 * other + Number(rival > taker);
          if (!isUsed[held] || metAt[rival] === now) continue;
          metAt[rival] = now;
          added[rival] = arc;
          dropped[rival] = held;
          queue.push(rival);
        }
      }
    }
    return false;
  }
}
