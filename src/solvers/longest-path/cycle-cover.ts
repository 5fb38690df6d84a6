// A bound for one-way moves. Join a path's last vertex to its first, and join each vertex that it leaves out to itself. Every
// vertex then has one successor and is the successor of one. The fewest self-loops in any such cover of the vertices by
// cycles is an assignment problem, and no path leaves out fewer vertices. The Hungarian method solves it here.

import type { Trail } from "./move-lists.js";

const NONE = -1;

/** A vertex is a row as a predecessor, and a column as a successor. A self-loop costs 1, and every other arc nothing. */
export class CycleCover {
  /** What still fits of the last cover is kept. */
  private readonly successors: Int32Array;
  private readonly predecessors: Int32Array;
  private readonly trail: Trail;
  private readonly rowPrices: Int32Array;
  private readonly columnPrices: Int32Array;
  /** The row from which a search reached each column. */
  private readonly parents: Int32Array;
  /** The arcs out of each vertex of the region. */
  private readonly targets: number[][];

  constructor(trail: Trail) {
    const { length } = trail.isVisited;
    this.trail = trail;
    [this.successors, this.predecessors, this.rowPrices, this.columnPrices, this.parents] = [0, 1, 2, 3, 4].map(() =>
      new Int32Array(length).fill(NONE),
    );
    this.targets = Array.from({ length }, () => []);
  }

  /**
   * No path from `region[0]` to a vertex that passes `isLast` leaves out fewer of the region's vertices. The region is all
   * that is in reach. The count stops at `enough`.
   */
  fewestLeftOut(region: readonly number[], isLast: (vertex: number) => boolean, enough: number): number {
    const { successors, predecessors, rowPrices, columnPrices, trail } = this;
    const { edgesAt, across } = trail.lists;
    for (const vertex of region) {
      predecessors[vertex] = NONE;
      rowPrices[vertex] = columnPrices[vertex] = 0;
    }
    for (const vertex of region) {
      const targets = this.targets[vertex];
      targets.length = 0;
      for (const edge of edgesAt[vertex])
        if (!trail.isVisited[vertex ^ across[edge]] && trail.isOpen(vertex, edge)) targets.push(vertex ^ across[edge]);
      if (isLast(vertex)) targets.push(region[0]);
      const kept = successors[vertex];
      if (targets.includes(kept) && predecessors[kept] === NONE) predecessors[kept] = vertex;
      else successors[vertex] = NONE;
    }
    let leftOut = 0;
    for (const root of region) {
      while (successors[root] === NONE && !this.assign(root, region[0])) if (++leftOut >= enough) return leftOut;
    }
    return leftOut;
  }

  /** Finds a successor along arcs that cost just their prices. Failing that, it raises the sum of all prices by 1. */
  private assign(root: number, head: number): boolean {
    const { successors, predecessors, rowPrices, columnPrices, parents } = this;
    const [rows, columns]: number[][] = [[root], []];
    let free = NONE;
    for (let at = 0; at < rows.length && free === NONE; at++) {
      const row = rows[at];
      const targets = this.targets[row];
      for (let place = 0; place < targets.length + Number(row !== head) && free === NONE; place++) {
        const column = place < targets.length ? targets[place] : row;
        if (parents[column] !== NONE || rowPrices[row] + columnPrices[column] !== Number(place === targets.length))
          continue;
        parents[column] = row;
        columns.push(column);
        if (predecessors[column] === NONE) free = column;
        else rows.push(predecessors[column]);
      }
    }
    for (let column = free; column !== NONE; ) {
      const row = parents[column];
      predecessors[column] = row;
      [successors[row], column] = [column, successors[row]];
    }
    for (const column of columns) parents[column] = NONE;
    if (free !== NONE) return true;
    for (const row of rows) rowPrices[row]++;
    for (const column of columns) columnPrices[column]--;
    return false;
  }
}
