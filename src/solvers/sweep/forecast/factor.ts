// A 2-factor of a sweep's graph, changed at random along alternating paths, with a way to undo the changes.
//
// A vertex's number is its place in the sweep's order, and the dummy that joins a path's ends comes last. Edge e has the
// halves 2e, at its earlier vertex, and 2e + 1. A vertex may be split into two nodes, one for the edges from before a
// cut and one for the rest. Every change then keeps its number of each.

import type { Instance } from "../../../instance/instance.js";
import type { Random } from "../../../runtime/random.js";
import { endRuleOf } from "../schedule.js";

export const NONE = -1;

export class Factor {
  readonly dummy: number;
  /** How many searches there have been: a measure of work that is the same on every machine. */
  searches = 0;
  /** For each vertex, its halves. For each half, its vertex. */
  readonly halves: number[][];
  readonly vertexOf: number[] = [];
  /** Two places for each vertex, which hold its halves that are in the factor, or `NONE`. */
  readonly taken: Int32Array;
  private readonly isRequired: boolean[] = [];
  private readonly isIn: Uint8Array;
  /** For each half, its node. Vertex v is node 2v, and once split has 2v + 1 for its edges from before the cut. */
  private readonly nodeOf: Int32Array;
  /** How many more edges each node needs. */
  private readonly lacks: Int8Array;
  /** The edges that were flipped, in order. */
  private readonly trail: number[] = [];
  private readonly random: Random;
  /** For the search: when it last reached each node, and the two halves by which it did. */
  private readonly seen: Int32Array;
  private readonly entered: Int32Array;
  private readonly left: Int32Array;
  private readonly queue: Int32Array;

  constructor(instance: Instance, vertices: readonly number[], random: Random) {
    const { graph, required, voltages } = instance;
    const endRule = endRuleOf(instance);
    const placeOf = new Int32Array(graph.span);
    for (const [place, vertex] of vertices.entries()) placeOf[vertex] = place;
    this.dummy = vertices.length;
    this.halves = Array.from({ length: this.dummy + 1 }, () => []);
    for (const [place, vertex] of vertices.entries()) {
      for (const next of graph.neighbours(vertex).filter((other) => placeOf[other] > place)) {
        const copies = voltages?.paritiesOf(vertex, next).length ?? 1;
        for (let left = copies; left > 0; left--)
          this.add(place, placeOf[next], copies === 1 && required.has(vertex, next));
      }
      if (endRule(vertex) !== "never") this.add(place, this.dummy, endRule(vertex) === "must");
    }
    const nodes = 2 * this.halves.length;
    this.random = random;
    this.taken = new Int32Array(nodes).fill(NONE);
    this.isIn = new Uint8Array(this.isRequired.length);
    this.nodeOf = Int32Array.from(this.vertexOf, (vertex) => 2 * vertex);
    this.lacks = new Int8Array(nodes).map((_, node) => (node % 2 === 0 ? 2 : 0));
    if (instance.anchor !== undefined) this.lacks[2 * this.dummy] = 0;
    [this.seen, this.entered, this.left, this.queue] = [0, 1, 2, 3].map(() => new Int32Array(nodes));
    for (const [edge, isRequired] of this.isRequired.entries()) if (isRequired) this.flip(edge);
  }

  /** Gives a vertex the edges that it lacks. False if it finds no way. */
  complete(vertex: number): boolean {
    for (let node = 2 * vertex; node < 2 * vertex + 2; node++)
      while (this.lacks[node] > 0) if (!this.augment(node, NONE)) return false;
    return true;
  }

  /** A point to go back to. */
  get mark(): number {
    return this.trail.length;
  }

  /** Makes every mark so far void. */
  forget(): void {
    this.trail.length = 0;
  }

  undo(mark: number): void {
    const { trail } = this;
    while (trail.length > mark) {
      this.flip(trail[trail.length - 1]);
      // Flipping the edge has put it on the trail again.
      trail.length -= 2;
    }
  }

  /** Splits a vertex, so that it has `degree` edges from before a cut. If no factor has that, returns false and changes nothing. */
  split(vertex: number, cut: number, degree: number): boolean {
    const { mark, lacks, taken, vertexOf } = this;
    const own = [taken[2 * vertex], taken[2 * vertex + 1]];
    const isBefore = (half: number): boolean => vertexOf[half ^ 1] < cut;
    const shift = degree - own.filter(isBefore).length;
    const spare = own.filter((half) => isBefore(half) === shift < 0 && !this.isRequired[half >> 1]);
    if (spare.length < Math.abs(shift)) return false;
    const dropped = spare.slice(0, Math.abs(shift));
    for (const half of dropped) this.flip(half >> 1);
    for (const half of this.halves[vertex]) this.nodeOf[half] = 2 * vertex + Number(isBefore(half));
    lacks[2 * vertex] = Math.max(0, -shift);
    lacks[2 * vertex + 1] = Math.max(0, shift);
    if (this.complete(vertex) && dropped.every((half) => this.complete(vertexOf[half ^ 1]))) return true;
    this.unsplit(vertex);
    this.undo(mark);
    return false;
  }

  unsplit(vertex: number): void {
    for (const half of this.halves[vertex]) this.nodeOf[half] = 2 * vertex;
    this.lacks[2 * vertex] += this.lacks[2 * vertex + 1];
    this.lacks[2 * vertex + 1] = 0;
  }

  /** Replaces one of a vertex's edges, along a shortest alternating cycle. False if there is none. */
  stir(vertex: number): boolean {
    const half = this.taken[2 * vertex + (this.random.next() & 1)];
    if (this.isRequired[half >> 1]) return false;
    this.flip(half >> 1);
    if (this.augment(this.nodeOf[half], half >> 1)) return true;
    this.undo(this.mark - 1);
    return false;
  }

  private add(earlier: number, later: number, isRequired: boolean): void {
    for (const vertex of [earlier, later]) this.halves[vertex].push(this.vertexOf.push(vertex) - 1);
    this.isRequired.push(isRequired);
  }

  private flip(edge: number): void {
    const { taken } = this;
    this.isIn[edge] ^= 1;
    const isIn = this.isIn[edge] === 1;
    for (let half = 2 * edge; half < 2 * edge + 2; half++) {
      const place = 2 * this.vertexOf[half];
      taken[taken[place] === (isIn ? NONE : half) ? place : place + 1] = isIn ? half : NONE;
      this.lacks[this.nodeOf[half]] += isIn ? -1 : 1;
    }
    this.trail.push(edge);
  }

  /**
   * Finds a shortest augmenting path from a node, without the edge `barred`, and flips it. The search knows no blossoms,
   * so on a graph with odd cycles it now and then misses a path.
   */
  private augment(root: number, barred: number): boolean {
    const { seen, entered, left, queue, nodeOf, taken, lacks, isIn, isRequired } = this;
    const search = ++this.searches;
    seen[root] = search;
    queue[0] = root;
    for (let at = 0, length = 1; at < length; at++) {
      const node = queue[at];
      const halves = this.halves[node >> 1];
      for (let rest = halves.length, turn = (this.random.next() >>> 8) % rest; rest > 0; rest--) {
        const half = halves[turn];
        if (++turn === halves.length) turn = 0;
        if (nodeOf[half] !== node || isIn[half >> 1] || half >> 1 === barred) continue;
        const other = nodeOf[half ^ 1];
        if (lacks[other] > Number(other === root) && this.flipPath(root, half)) return true;
        for (let place = other & ~1; place <= (other | 1); place++) {
          const own = taken[place];
          if (own === NONE || nodeOf[own] !== other || isRequired[own >> 1]) continue;
          const next = nodeOf[own ^ 1];
          if (seen[next] === search) continue;
          seen[next] = search;
          entered[next] = half;
          left[next] = own;
          queue[length++] = next;
        }
      }
    }
    return false;
  }

  /** Flips the search's path that ends with `last`, unless it takes an edge twice. */
  private flipPath(root: number, last: number): boolean {
    const { nodeOf, entered, left } = this;
    const [leaving, coming]: number[][] = [[], [last >> 1]];
    for (let node = nodeOf[last]; node !== root; node = nodeOf[entered[node]]) {
      if (leaving.includes(left[node] >> 1) || coming.includes(entered[node] >> 1)) return false;
      leaving.push(left[node] >> 1);
      coming.push(entered[node] >> 1);
    }
    for (const edge of leaving) this.flip(edge);
    for (const edge of coming) this.flip(edge);
    return true;
  }
}
