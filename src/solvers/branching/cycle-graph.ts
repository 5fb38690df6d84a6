// An instance as a graph whose Hamiltonian cycles are its tours. A path becomes a cycle through a dummy vertex, which is
// joined to every possible end. The dummy, or else a cycle's anchor, is the _root_.

import type { CycleSpelling } from "../../engine/branching.js";
import type { Edge } from "../../graph/edge-set.js";
import { EdgeSet } from "../../graph/edge-set.js";
import type { Indices } from "../../graph/types.js";
import { UNCONSTRAINED } from "../../instance/demands.js";
import type { Instance } from "../../instance/instance.js";
import { automorphisms, compile, prefixOf } from "../../instance/instance.js";
import { coloursAllowEnd } from "../../instance/parity.js";

/** Each vertex's image under a symmetry. */
export type Mapping = readonly number[];

/** How to write the tours of an instance that stands for another, as that other's tours. */
export interface Relabelling {
  /** What every tour begins with, in the kind of array that the tours have. */
  readonly lead: Indices;
  /** For each vertex, the index to write, or -1 for none. */
  readonly labels: Int32Array;
}

export class CycleGraph {
  readonly instance: Instance;
  /** A vertex is a place in this list. The dummy comes after them all. */
  readonly squares: readonly number[];
  readonly root: number;
  readonly hasDummy: boolean;
  /** In order. */
  readonly neighbours: readonly (readonly number[])[];
  /** If the instance gives an end, the dummy's edge to that end comes first. */
  readonly required: readonly Edge[];
  /** Those that keep the set of all cycles, even if they move the anchor. The identity is first. */
  readonly symmetries: readonly { readonly kind: number; readonly mapping: Mapping }[];
  private readonly vertexOf = new Map<number, number>();

  constructor(instance: Instance) {
    const { graph, anchor, first, lasts, required } = instance;
    const squares = graph.vertices();
    for (const square of squares) this.vertexOf.set(square, this.vertexOf.size);
    const neighbours = squares.map((square) => this.verticesOf(graph.neighbours(square)));
    const given = first ?? lasts?.[0];
    this.instance = instance;
    this.squares = squares;
    this.hasDummy = anchor === undefined;
    this.root = anchor === undefined ? squares.length : this.vertexAt(anchor);
    this.neighbours = neighbours;
    this.required = required.edges.map(([a, b]) => [this.vertexAt(a), this.vertexAt(b)]);
    this.symmetries = automorphisms(instance, this.hasDummy ? undefined : []).map((symmetry) => ({
      kind: symmetry.kind,
      mapping: this.verticesOf(squares.map(symmetry)).concat(this.hasDummy ? this.root : []),
    }));
    if (!this.hasDummy) return;
    const others = new Set(first === undefined ? squares : (lasts ?? squares));
    const ends = squares.filter((end) => end === given || (others.has(end) && coloursAllowEnd(graph, end, given)));
    neighbours.push(this.verticesOf(ends));
    for (const end of neighbours[this.root]) neighbours[end].push(this.root);
    if (given !== undefined) this.required = [[this.root, this.vertexAt(given)], ...this.required];
  }

  get size(): number {
    return this.neighbours.length;
  }

  /** Whether colour allows a vertex these two neighbours. It can forbid only a path's pair of ends. */
  allowsPair(vertex: number, one: number, other: number): boolean {
    const { squares, instance } = this;
    return vertex < squares.length || coloursAllowEnd(instance.graph, squares[one], squares[other]);
  }

  spellingOf(mappings: readonly Mapping[], relabelling?: Relabelling): CycleSpelling {
    const { size, squares } = this;
    const { anchor, end, reversible } = this.instance;
    const written = relabelling?.labels ?? squares;
    const isRootLeftOut = this.hasDummy || written[this.root] < 0;
    const labels = new Int32Array(size * mappings.length);
    for (const [at, mapping] of mappings.entries())
      labels.set(
        mapping.map((image, vertex) => (vertex === this.root && isRootLeftOut ? 0 : written[image])),
        at * size,
      );
    const lead = relabelling?.lead ?? prefixOf(this.instance);
    const labelled = relabelling ? labels.subarray(0, size).filter((label) => label >= 0).length : size;
    const rootPlace = isRootLeftOut ? "none" : anchor === end ? "last" : "first";
    return { size, labels, labelled, lead, rootPlace, isReversible: reversible };
  }

  /** An instance that has a tour just if some cycle has all these edges. They must include the required ones. */
  instanceWith(edges: readonly Edge[]): Instance {
    const { squares, instance } = this;
    if (edges.length === this.required.length) return instance;
    const moves = edges.map(([a, b]): Edge => [squares[a], squares[b]]);
    // The dummy has no square.
    const [first, end] = moves.flatMap(([a, b]) => (a === undefined ? b : b === undefined ? a : []));
    return compile({
      ...UNCONSTRAINED,
      whole: instance.graph,
      closed: !this.hasDummy,
      opening: first === undefined ? [] : [first],
      end,
      demanded: new EdgeSet(moves.filter(([a, b]) => a !== undefined && b !== undefined)),
    });
  }

  /** For a tour of the instance or of one from `instanceWith`: its cycle, as the exits of its ports. */
  exitsOf(tour: Indices): Uint16Array {
    const cycle = this.verticesOf([...tour.subarray(-this.squares.length)]).concat(this.hasDummy ? this.root : []);
    const exits = new Uint16Array(2 * cycle.length);
    for (const [at, vertex] of cycle.entries())
      exits.set([2 * (cycle[at + 1] ?? cycle[0]), 2 * (cycle.at(at - 1) as number) + 1], 2 * vertex);
    return exits;
  }

  private vertexAt(square: number): number {
    return this.vertexOf.get(square) as number;
  }

  private verticesOf(squares: readonly number[]): number[] {
    return squares.map((square) => this.vertexAt(square));
  }
}
