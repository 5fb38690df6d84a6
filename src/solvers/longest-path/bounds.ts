// Two bounds on how far a path can still go. Both are worked out at every node of a search, so they keep their tables.
//
// One is by blocks, the biconnected components. A path that leaves a block cannot come back, so it covers at most one
// chain of them. The other is by a flow: each vertex gives its edges and takes them, and no path has more edges than can
// flow. A flow sees what colour does, and any other shortage of neighbours.

import type { Trail } from "./move-lists.js";

const NO_CHAIN = -(2 ** 30);

export class Blocks {
  /** The free vertices that the last search reached. */
  readonly region: number[] = [];
  private readonly trail: Trail;
  // For each vertex: its place in the search's order, the earliest place that its subtree has an edge to, the longest chain
  // beyond it, its next edge to look at, and its index among the vertices of unfinished blocks.
  private readonly places: Int32Array;
  private readonly earliest: Int32Array;
  private readonly chains: Int32Array;
  private readonly cursors: Int32Array;
  private readonly indices: Int32Array;

  constructor(trail: Trail) {
    this.trail = trail;
    [this.places, this.earliest, this.chains, this.cursors, this.indices] = [0, 1, 2, 3, 4].map(
      () => new Int32Array(trail.isVisited.length),
    );
  }

  /**
   * The most vertices that a path can add after `head`, if it must finish on one that passes `isLast`; or a negative number,
   * if it cannot finish. This is Hopcroft and Tarjan's search.
   */
  chainFrom(head: number, isLast: (vertex: number) => boolean): number {
    const { places, earliest, chains, cursors, indices } = this;
    const { lists, blocked } = this.trail;
    this.reachFrom(head);
    const [stack, unfinished]: number[][] = [[], []];
    let met = 0;
    const enter = (vertex: number): void => {
      places[vertex] = earliest[vertex] = ++met;
      chains[vertex] = isLast(vertex) ? 0 : NO_CHAIN;
      cursors[vertex] = 0;
      indices[vertex] = unfinished.push(vertex) - 1;
      stack.push(vertex);
    };
    for (enter(head); ; ) {
      const vertex = stack[stack.length - 1];
      if (cursors[vertex] < lists.edgesAt[vertex].length) {
        const edge = lists.edgesAt[vertex][cursors[vertex]++];
        const next = vertex ^ lists.across[edge];
        if (blocked[edge] > 0) continue;
        if (places[next] > 0) earliest[vertex] = Math.min(earliest[vertex], places[next]);
        else if (places[next] < 0) enter(next);
        continue;
      }
      stack.pop();
      if (vertex === head) return chains[head];
      const parent = stack[stack.length - 1];
      earliest[parent] = Math.min(earliest[parent], earliest[vertex]);
      if (earliest[vertex] < places[parent]) continue;
      const size = unfinished.length - indices[vertex];
      for (let left = size; left > 0; left--)
        chains[parent] = Math.max(chains[parent], size + chains[unfinished.pop() as number]);
    }
  }

  /** Gives the place -1 to the vertices in reach, and 0 to the rest. */
  private reachFrom(head: number): void {
    const { region, places, trail } = this;
    const { edgesAt, across } = trail.lists;
    for (const vertex of region) places[vertex] = 0;
    region.length = 0;
    places[region[region.push(head) - 1]] = -1;
    for (const vertex of region) {
      for (const edge of edgesAt[vertex]) {
        const next = vertex ^ across[edge];
        if (places[next] !== 0 || trail.isVisited[next] || !trail.isOpen(vertex, edge)) continue;
        places[next] = -1;
        region.push(next);
      }
    }
  }
}

/**
 * A unit flows along an arc, which is an edge in one direction. With `width` 1, a path is a flow along its moves. With 2,
 * it flows along each of its edges both ways. What still fits of the last flow is kept, so little is left to add.
 */
export class Flow {
  private readonly trail: Trail;
  private readonly width: number;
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

  constructor(trail: Trail, width: 1 | 2) {
    const { length } = trail.isVisited;
    this.trail = trail;
    this.width = width;
    this.isUsed = new Uint8Array(2 * trail.blocked.length);
    [this.gives, this.takes] = [new Int8Array(length), new Int8Array(length)];
    [this.metAt, this.askedAt] = [new Float64Array(length), new Float64Array(length)];
    [this.added, this.dropped] = [new Int32Array(length), new Int32Array(length)];
  }

  /** The most edges among `region` and `last`, on a path from `first` to `last`. They are one vertex for a loop. */
  mostEdges(region: readonly number[], first?: number, last?: number): number {
    const { gives, takes, isUsed, width, trail } = this;
    gives.fill(0);
    takes.fill(0);
    for (const vertex of region) gives[vertex] = takes[vertex] = width;
    if (first !== last && first !== undefined) [gives[first], takes[first]] = [1, width - 1];
    if (first !== last && last !== undefined) [gives[last], takes[last]] = [width - 1, 1];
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
    return Math.floor(total / width);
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
        if (isUsed[arc] || (this.width === 1 ? !trail.isOpen(giver, edge) : trail.blocked[edge] > 0)) continue;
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
