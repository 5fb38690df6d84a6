import type { Adjacency } from "../../graph/adjacency.js";
import { neighboursIn } from "../../graph/adjacency.js";
import type { Instance } from "../../instance/instance.js";

/** Even a vertex whose degree is certain adds states, since the far end of its piece can vary. */
const PAIRINGS_A_SLOT = 1.2;

/** A sweep's frontier, as vertices are taken and put back, last first. It tells what an order would cost. */
export class Frontier {
  size = 0;
  /** How many patterns it could have, judging by each vertex's own bounds. */
  patterns = 1;
  readonly isTaken: Uint8Array;
  /** For each vertex, how many of its neighbours are taken. */
  readonly behind: Int32Array;
  readonly neighbours: number[][] = [];
  /** For each vertex: its neighbours by a required move, and how many of those are taken. */
  private readonly required: (readonly number[])[] = [];
  private readonly forced: Int32Array;

  constructor(instance: Instance, adjacency: Adjacency) {
    const { length } = adjacency.exits;
    [this.isTaken, this.behind, this.forced] = [new Uint8Array(length), new Int32Array(length), new Int32Array(length)];
    this.neighbours.length = this.required.length = length;
    for (const vertex of adjacency.vertices) {
      this.neighbours[vertex] = neighboursIn(adjacency, vertex);
      this.required[vertex] = instance.required.at(vertex);
    }
  }

  /** A measure of its states. */
  get cost(): number {
    return this.patterns * PAIRINGS_A_SLOT ** this.size;
  }

  clear(): void {
    for (const counts of [this.isTaken, this.behind, this.forced]) counts.fill(0);
    [this.size, this.patterns] = [0, 1];
  }

  /** Takes a vertex if `change` is 1, and puts it back if -1. */
  shift(vertex: number, change: 1 | -1): void {
    const { isTaken, behind } = this;
    const own = this.degreesOf(vertex);
    this.patterns = change > 0 ? this.patterns / own : this.patterns * own;
    if (behind[vertex] > 0) this.size -= change;
    isTaken[vertex] += change;
    for (const next of this.neighbours[vertex]) {
      if (isTaken[next]) continue;
      this.patterns /= this.degreesOf(next);
      behind[next] += change;
      if (behind[next] === Number(change > 0)) this.size += change;
      if (this.required[vertex].includes(next)) this.forced[next] += change;
      this.patterns *= this.degreesOf(next);
    }
  }

  /** How many different degrees a vertex that is still to come could have. */
  private degreesOf(vertex: number): number {
    const [behind, forced] = [this.behind[vertex], this.forced[vertex]];
    const most = Math.min(behind, 2 - this.required[vertex].length + forced);
    return Math.max(1, most - Math.max(forced, 2 - this.neighbours[vertex].length + behind) + 1);
  }
}
