// The edges chosen so far, which form paths, on a graph of any size. It follows the same rules as the kernel.

import type { Edge } from "../../graph/edge-set.js";
import type { CycleGraph } from "./cycle-graph.js";

export class Paths {
  /** For each port that has an edge, the port by which a walk that leaves there leaves the next vertex. */
  exits: Uint16Array;
  /** For a path's end, the other end. A bare vertex is its own mate. */
  readonly mates: number[];
  /** How many edges each vertex has. */
  readonly degrees: number[];
  /** For a visible vertex: the edges that it may still take, less those that it needs. */
  readonly slacks: number[];
  /** The visible vertices, and then the others, the latest first. */
  readonly order: number[];
  visibleCount: number;
  private readonly neighbours: CycleGraph["neighbours"];
  private readonly placeOf: number[];
  /** Four numbers for each edge: its vertices, and the mates that they had. */
  private readonly trail: number[] = [];
  /** Vertices that may have no slack left. */
  private readonly tight: number[];

  constructor({ neighbours }: CycleGraph) {
    this.exits = new Uint16Array(2 * neighbours.length);
    this.neighbours = neighbours;
    this.visibleCount = neighbours.length;
    this.order = neighbours.map((_, vertex) => vertex);
    this.mates = this.order.slice();
    this.placeOf = this.order.slice();
    this.tight = this.order.slice();
    this.degrees = neighbours.map(() => 0);
    this.slacks = neighbours.map(({ length }) => length - 2);
  }

  get edgeCount(): number {
    return this.trail.length >> 2;
  }

  /** The first `count` edges. */
  edges(count = this.edgeCount): Edge[] {
    return Array.from({ length: count }, (_, at) => [this.trail[4 * at], this.trail[4 * at + 1]]);
  }

  /** Whether only the closing edge is left. */
  get isWhole(): boolean {
    return this.visibleCount === 2;
  }

  /** Whether both of a vertex's edges are known. */
  isSettled(vertex: number): boolean {
    return this.degrees[vertex] === 2 || this.isWhole;
  }

  /** The vertices that a visible vertex may still be joined to. */
  movesOf(vertex: number): number[] {
    return this.neighbours[vertex].filter((other) => this.mayJoin(vertex, other));
  }

  /** For two neighbours. */
  mayJoin(a: number, b: number): boolean {
    return this.degrees[a] < 2 && this.degrees[b] < 2 && this.mates[a] !== b;
  }

  /** The path's end with the least slack, or else the bare vertex with least; the lowest of those that tie. */
  tightestVertex(): number {
    const { order, slacks, degrees } = this;
    let least = Infinity;
    for (let at = 0; at < this.visibleCount; at++) {
      const vertex = order[at];
      const rank = ((1 - degrees[vertex]) << 28) + (slacks[vertex] << 14) + vertex;
      if (rank < least) least = rank;
    }
    return least & 0x3fff;
  }

  join(a: number, b: number): void {
    const { mates, degrees, exits } = this;
    const p = mates[a];
    const q = mates[b];
    this.trail.push(a, b, p, q);
    exits[2 * a + degrees[a]] = (2 * b + degrees[b]) ^ 1;
    exits[2 * b + degrees[b]] = (2 * a + degrees[a]) ^ 1;
    if (++degrees[a] === 2) this.hide(a);
    if (++degrees[b] === 2) this.hide(b);
    mates[p] = q;
    mates[q] = p;
    this.changeSlacks(a, b, p, q, -1);
  }

  /** Takes the edges that are forced. False at a dead end. */
  propagate(): boolean {
    const { tight, slacks, degrees, order, exits } = this;
    let isAlive = true;
    while (tight.length > 0 && isAlive && !this.isWhole) {
      const vertex = tight[tight.length - 1];
      if (degrees[vertex] === 2 || slacks[vertex] > 0) tight.pop();
      else if (slacks[vertex] < 0) isAlive = false;
      else this.join(vertex, this.neighbours[vertex].find((other) => this.mayJoin(vertex, other)) as number);
    }
    tight.length = 0;
    if (!this.isWhole) return isAlive;
    exits[2 * order[0] + 1] = 2 * order[1];
    exits[2 * order[1] + 1] = 2 * order[0];
    return this.areNeighbours(order[0], order[1]);
  }

  /** Goes back to the first `count` edges. */
  undo(count: number): void {
    const { trail, mates, degrees } = this;
    while (trail.length > 4 * count) {
      const q = trail.pop() as number;
      const p = trail.pop() as number;
      const b = trail.pop() as number;
      const a = trail.pop() as number;
      this.changeSlacks(a, b, p, q, 1);
      mates[p] = a;
      mates[q] = b;
      this.visibleCount += (degrees[a]-- >> 1) + (degrees[b]-- >> 1);
    }
  }

  /** A vertex with both its edges is lost to its neighbours, and a path's ends are lost to each other. */
  private changeSlacks(a: number, b: number, p: number, q: number, change: number): void {
    if (p !== a) this.changeEach(this.neighbours[a], b, p, change);
    if (q !== b) this.changeEach(this.neighbours[b], a, q, change);
    if ((p !== a || q !== b) && this.areNeighbours(p, q)) this.changeEach([p, q], -1, -1, change);
  }

  private changeEach(vertices: readonly number[], skipped: number, alsoSkipped: number, change: number): void {
    const { slacks } = this;
    for (let at = 0; at < vertices.length; at++) {
      const vertex = vertices[at];
      if (vertex === skipped || vertex === alsoSkipped) continue;
      slacks[vertex] += change;
      if (change < 0 && slacks[vertex] <= 0 && this.degrees[vertex] < 2) this.tight.push(vertex);
    }
  }

  private areNeighbours(a: number, b: number): boolean {
    // The dummy, which is the highest vertex, may have very many.
    return a < b ? this.neighbours[a].includes(b) : this.neighbours[b].includes(a);
  }

  private hide(vertex: number): void {
    const { order, placeOf } = this;
    const last = order[--this.visibleCount];
    order[placeOf[vertex]] = last;
    placeOf[last] = placeOf[vertex];
    order[this.visibleCount] = vertex;
    placeOf[vertex] = this.visibleCount;
  }
}
