export type Edge = readonly [number, number];

const NONE: readonly number[] = [];

/** Undirected edges. One that is given twice counts once. */
export class EdgeSet {
  /** Each with its lower vertex first, and in order of their vertices. */
  readonly edges: readonly Edge[];
  private readonly partners = new Map<number, number[]>();

  constructor(edges: Iterable<Edge>) {
    const distinct: Edge[] = [];
    for (const [a, b] of edges) {
      if (this.has(a, b)) continue;
      distinct.push(a < b ? [a, b] : [b, a]);
      this.partners.set(a, [...this.at(a), b]).set(b, [...this.at(b), a]);
    }
    this.edges = distinct.sort((p, q) => p[0] - q[0] || p[1] - q[1]);
  }

  get size(): number {
    return this.edges.length;
  }

  /** The other ends of a vertex's edges. */
  at(vertex: number): readonly number[] {
    return (this.partners.size > 0 && this.partners.get(vertex)) || NONE;
  }

  has(a: number, b: number): boolean {
    return this.at(a).includes(b);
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
