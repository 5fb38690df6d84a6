import type { Budget } from "../runtime/budget.js";

export type Edge = readonly [number, number];

const NONE: readonly number[] = [];

/** Undirected edges. One that is given twice counts once. */
export class EdgeSet {
  private readonly partners = new Map<number, number[]>();
  private readonly distinct: Edge[] = [];
  private isSorted = false;

  constructor(edges: Iterable<Edge>, budget?: Budget) {
    const { partners } = this;
    for (const [a, b] of edges) {
      budget?.tick();
      if (this.has(a, b)) continue;
      this.distinct.push(a < b ? [a, b] : [b, a]);
      if (!partners.get(a)?.push(b)) partners.set(a, [b]);
      if (!partners.get(b)?.push(a)) partners.set(b, [a]);
    }
  }

  /** Each with its lower vertex first, and in order of their vertices. */
  get edges(): readonly Edge[] {
    if (!this.isSorted) this.distinct.sort((p, q) => p[0] - q[0] || p[1] - q[1]);
    this.isSorted = true;
    return this.distinct;
  }

  get size(): number {
    return this.distinct.length;
  }

  /** These edges and some more. */
  with(more: readonly Edge[], budget?: Budget): EdgeSet {
    return more.length > 0 ? new EdgeSet(this.distinct.concat(more), budget) : this;
  }

  /** The other ends of a vertex's edges. */
  at(vertex: number): readonly number[] {
    return (this.partners.size > 0 && this.partners.get(vertex)) || NONE;
  }

  has(a: number, b: number): boolean {
    const partners = this.at(a);
    // A hub of a graph may have very many edges, and most of its partners have few.
    return partners.length > 32 ? this.at(b).includes(a) : partners.includes(b);
  }

  equals(other: EdgeSet): boolean {
    return this.size === other.size && this.edges.every(([a, b]) => other.has(a, b));
  }

  /** Those that touch an edge. */
  vertices(): number[] {
    return [...this.partners.keys()];
  }
}

export const NO_EDGES: EdgeSet = /* @__PURE__ */ new EdgeSet([]);

/** A path's edges, in order. */
export const edgesAlong = (path: readonly number[]): Edge[] => path.slice(1).map((vertex, at) => [path[at], vertex]);
