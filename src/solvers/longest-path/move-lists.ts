// A graph as lists of numbered edges, for the methods that take any graph: with one-way moves, with any number of edges at
// a vertex, and with edges that may not cross.

import type { ArcSet } from "../../graph/arc-set.js";
import type { Edge } from "../../graph/edge-set.js";
import type { Graph } from "../../graph/graph.js";

const BOTH_WAYS = -1;
const NONE: readonly number[] = [];

export class MoveLists {
  readonly edges: readonly Edge[];
  readonly edgesAt: readonly number[][];
  /** The xor of an edge's two vertices, so that `vertex ^ across[edge]` is its other end. */
  readonly across: Int32Array;
  /** The moves that may be made only the other way. */
  readonly barred: ArcSet;
  readonly isDirected: boolean;
  /** Whether any two edges cross, if that is forbidden. */
  readonly hasCrossings: boolean;
  /** The end from which an edge may not be taken. */
  private readonly barredFrom: Int32Array;
  private readonly crossings: (readonly number[] | undefined)[];
  private readonly findCrossings: ((edge: number) => readonly number[]) | undefined;

  constructor(
    graph: Graph,
    barred: ArcSet,
    crossingFinder?: (edges: readonly Edge[]) => (edge: number) => readonly number[],
  ) {
    this.edges = graph.edges();
    this.edgesAt = Array.from({ length: graph.span }, () => []);
    for (const [edge, ends] of this.edges.entries()) for (const end of ends) this.edgesAt[end].push(edge);
    this.across = Int32Array.from(this.edges, ([a, b]) => a ^ b);
    this.barredFrom = Int32Array.from(this.edges, ([a, b]) =>
      barred.has(a, b) ? a : barred.has(b, a) ? b : BOTH_WAYS,
    );
    this.barred = barred;
    this.isDirected = this.barredFrom.some((from) => from !== BOTH_WAYS);
    this.crossings = this.edges.map(() => undefined);
    this.findCrossings = crossingFinder?.(this.edges);
    this.hasCrossings = crossingFinder !== undefined && this.edges.some((_, edge) => this.crossedBy(edge).length > 0);
  }

  mayLeave(vertex: number, edge: number): boolean {
    return this.barredFrom[edge] !== vertex;
  }

  /** -1 if there is none. */
  edgeBetween(a: number, b: number): number {
    return this.edgesAt[a].find((edge) => this.across[edge] === (a ^ b)) ?? -1;
  }

  /** The edges that a path may not have beside this one. */
  crossedBy(edge: number): readonly number[] {
    this.crossings[edge] ??= this.findCrossings?.(edge) ?? NONE;
    return this.crossings[edge];
  }
}

/** The vertices and edges that a path has used up. */
export class Trail {
  readonly lists: MoveLists;
  readonly isVisited: Uint8Array;
  /** How many of the path's edges cross each edge. */
  readonly blocked: Int32Array;

  constructor(lists: MoveLists) {
    this.lists = lists;
    this.isVisited = new Uint8Array(lists.edgesAt.length);
    this.blocked = new Int32Array(lists.edges.length);
  }

  /** Adds an edge to the path, or with -1 takes it away. */
  lay(edge: number, change: 1 | -1): void {
    if (!this.lists.hasCrossings) return;
    const crossed = this.lists.crossedBy(edge);
    for (let at = 0; at < crossed.length; at++) this.blocked[crossed[at]] += change;
  }

  /** Adds a path's vertices and edges, or takes them away. */
  layPath(path: readonly number[], change: 1 | -1): void {
    for (const [at, vertex] of path.entries()) {
      this.isVisited[vertex] = Number(change > 0);
      if (at > 0 && this.lists.hasCrossings) this.lay(this.lists.edgeBetween(path[at - 1], vertex), change);
    }
  }

  /** Whether an edge is not crossed, and may be taken from this end. */
  isOpen(vertex: number, edge: number): boolean {
    return this.blocked[edge] === 0 && this.lists.mayLeave(vertex, edge);
  }
}
