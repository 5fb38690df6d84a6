// A bound on how far a path can still go, by blocks, the biconnected components. A path that leaves a block cannot come back,
// so it covers at most one chain of them. The blocks are found at every node of a search, among the unvisited vertices, so
// this does not use graph/cut-vertices.ts, which takes a fixed graph and allocates its tables at each call.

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

  /** The vertices in reach, the nearest first. Each is given the place -1, and the rest 0. */
  reachFrom(head: number): readonly number[] {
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
    return region;
  }
}
