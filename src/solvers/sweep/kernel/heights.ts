import { requireGrid } from "../../../board/board-graph.js";
import type { Graph } from "../../../graph/graph.js";

/** Follows a sweep that takes the ranks in turn, to tell where the tours of each lower board finish. */
export class Heights {
  private readonly width: number;
  /** For each rank, its squares that have not yet been on the frontier, and those not yet taken. */
  private readonly unseen: Int32Array;
  private readonly untaken: Int32Array;

  constructor(graph: Graph) {
    const { width, height } = requireGrid(graph);
    this.width = width;
    this.unseen = new Int32Array(height);
    for (const square of graph.vertices()) this.unseen[this.rankOf(square)]++;
    this.untaken = this.unseen.slice();
  }

  admit(square: number): void {
    this.unseen[this.rankOf(square)]--;
  }

  /** Returns the area of each cut-off board that holds `square` and has all its untaken squares on the frontier. */
  take(square: number): number[] {
    const areas: number[] = [];
    this.untaken[this.rankOf(square)]--;
    for (let rank = this.rankOf(square); this.unseen[rank] === 0; rank++) areas.push((rank + 1) * this.width);
    return areas;
  }

  /** Whether this square was the last of its rank to be taken. */
  endsRank(square: number): boolean {
    return this.untaken[this.rankOf(square)] === 0;
  }

  private rankOf(square: number): number {
    return Math.floor(square / this.width);
  }
}
