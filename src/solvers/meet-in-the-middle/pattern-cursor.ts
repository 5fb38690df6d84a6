// Goes through a cut's feasible patterns in lexicographic order. A pattern is _feasible_ if some f-factor fits it: some
// choice of edges that gives every vertex its need, cycles allowed. Most patterns are not feasible.
//
// The cursor keeps one f-factor as a residual graph: an unused edge points from colour 0 to colour 1, and a used edge
// points back. A vertex has one node on each side. Reversing a path between a vertex's two nodes moves one of the
// vertex's edges across the cut, and so changes its digit by one. The path may change sides only at later digits, so
// earlier digits keep their values.

import { MAX_VERTICES } from "../../graph/bitboard.js";
import type { Cut } from "./cut.js";

const NODES = 2 * MAX_VERTICES;

export class PatternCursor {
  readonly values: number[];
  private readonly cut: Cut;
  /** Each digit's node on side 0. Add MAX_VERTICES for its node on side 1. */
  private readonly nodes: readonly number[];
  /** For each node, the set of nodes that it points to. They all have the other colour, so the set fits an int32. */
  private readonly arcs = new Int32Array(NODES);
  private readonly degrees = new Uint8Array(NODES);
  /** For each node, the place of its digit, or -1. */
  private readonly placeOf = new Int8Array(NODES).fill(-1);
  /** For each node, how many more augmenting paths may end there. */
  private readonly wanted = new Uint8Array(NODES);
  private readonly seen = new Int32Array(4);
  private readonly queue = new Uint8Array(NODES);
  private readonly cameFrom = new Uint8Array(NODES);
  private readonly isFeasible: boolean;

  constructor(cut: Cut) {
    const { edges, needs, vertices, numberOf } = cut.problem;
    this.cut = cut;
    this.values = cut.digits.map(() => 0);
    this.nodes = cut.digits.map(({ vertex }) => numberOf[vertex]);
    for (const [place, node] of this.nodes.entries()) this.placeOf[node] = this.placeOf[node + MAX_VERTICES] = place;
    for (const [at, [a, b]] of edges.entries()) {
      const base = MAX_VERTICES * cut.sides[at];
      this.arcs[base + Math.min(numberOf[a], numberOf[b])] |= 1 << Math.max(numberOf[a], numberOf[b]);
      for (const vertex of [a, b]) this.degrees[base + numberOf[vertex]]++;
    }
    const sources: number[] = [];
    let sinks = 0;
    for (const vertex of vertices) {
      for (let unit = 0; unit < needs[vertex]; unit++) {
        const node = numberOf[vertex] + (unit < cut.shares[vertex] ? 0 : MAX_VERTICES);
        if (numberOf[vertex] < 32) sources.push(node);
        else this.wanted[node]++;
        sinks += numberOf[vertex] >> 5;
      }
    }
    this.isFeasible = sources.length === sinks && sources.every((node) => this.augment(node, -1));
  }

  /** Goes to the first feasible pattern that is not before `target`. False if there is none. */
  seek(target: readonly number[]): boolean {
    if (!this.isFeasible) return false;
    const { values } = this;
    for (let place = 0; place < values.length; place++) {
      values[place] = this.valueAt(place);
      while (values[place] !== target[place] && this.shift(place, Math.sign(target[place] - values[place])));
      if (values[place] > target[place]) return this.lowerFrom(place + 1);
      if (values[place] < target[place]) return this.advance(place);
    }
    return true;
  }

  /** Goes to the next feasible pattern that differs before the place `end`. False if there is none. */
  advance(end = this.values.length): boolean {
    for (let place = end - 1; place >= 0; place--) if (this.shift(place, 1)) return this.lowerFrom(place + 1);
    return false;
  }

  private lowerFrom(place: number): true {
    for (; place < this.values.length; place++) {
      this.values[place] = this.valueAt(place);
      while (this.shift(place, -1));
    }
    return true;
  }

  private valueAt(place: number): number {
    const node = this.nodes[place];
    let arcs = 0;
    for (let rest = this.arcs[node]; rest !== 0; rest &= rest - 1) arcs++;
    return node < 32 ? this.degrees[node] - arcs : arcs;
  }

  /** Changes a digit by one, if some f-factor allows that. */
  private shift(place: number, step: number): boolean {
    const { values, cut } = this;
    const { least, most, sign } = cut.digits[place];
    const value = values[place];
    if (value + step < least || value + step > most) return false;
    values[place] += step;
    if (cut.allows(values, place + 1)) {
      const source = this.nodes[place] + (sign === step ? 0 : MAX_VERTICES);
      this.wanted[source ^ MAX_VERTICES] = 1;
      if (this.augment(source, place)) return true;
      this.wanted[source ^ MAX_VERTICES] = 0;
    }
    values[place] = value;
    return false;
  }

  /** Reverses a shortest path from `source` to a `wanted` node. Digits up to `lastFixed` do not change. */
  private augment(source: number, lastFixed: number): boolean {
    const { arcs, placeOf, wanted, seen, queue, cameFrom } = this;
    seen[0] = seen[1] = seen[2] = seen[3] = 0;
    seen[source >> 5] = 1 << source;
    queue[0] = source;
    for (let head = 0, length = 1; head < length; head++) {
      const node = queue[head];
      const twin = node ^ MAX_VERTICES;
      if (placeOf[node] > lastFixed && !((seen[twin >> 5] >>> twin) & 1)) {
        seen[twin >> 5] |= 1 << twin;
        cameFrom[twin] = node;
        if (wanted[twin] > 0) return this.reverse(source, twin);
        queue[length++] = twin;
      }
      const far = (node >> 5) ^ 1;
      let fresh = arcs[node] & ~seen[far];
      seen[far] |= fresh;
      for (; fresh !== 0; fresh &= fresh - 1) {
        const next = (far << 5) | (31 - Math.clz32(fresh & -fresh));
        cameFrom[next] = node;
        if (wanted[next] > 0) return this.reverse(source, next);
        queue[length++] = next;
      }
    }
    return false;
  }

  private reverse(source: number, target: number): true {
    const { arcs, cameFrom } = this;
    this.wanted[target]--;
    for (let node = target; node !== source; node = cameFrom[node]) {
      if (cameFrom[node] === (node ^ MAX_VERTICES)) continue;
      arcs[cameFrom[node]] ^= 1 << node;
      arcs[node] ^= 1 << cameFrom[node];
    }
    return true;
  }
}
