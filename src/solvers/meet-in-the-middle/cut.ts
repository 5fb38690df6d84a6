// A _cut_ divides a path problem's edges into side 0 and side 1. Some vertices can get their edges from either side. A
// _pattern_ has one _digit_ for each such vertex, whose value is the number of free edges that side 0 gives the vertex.

import type { Edge } from "../../graph/edge-set.js";
import type { FactorProblem } from "../../graph/factor-problem.js";

/** The Hamiltonian paths between two vertices of a small bipartite graph. */
export interface PathProblem extends FactorProblem {
  readonly first: number;
  readonly last: number;
  /** A pattern's digits follow this order. */
  readonly vertices: readonly number[];
  /** The kernel's number for each vertex: below 32 for one colour, and from 32 for the other. */
  readonly numberOf: ArrayLike<number>;
}

/** A vertex on the cut, and the range of free edges that side 0 may give it. */
export interface Digit {
  readonly vertex: number;
  readonly least: number;
  readonly most: number;
  /** 1 or -1, by its colour. */
  readonly sign: number;
}

/** How many edges each side has at each vertex. */
export function degreesOf(edges: readonly Edge[], sides: ArrayLike<number>, vertexCount: number): Uint8Array[] {
  const degrees = [new Uint8Array(vertexCount), new Uint8Array(vertexCount)];
  for (const [at, edge] of edges.entries()) for (const vertex of edge) degrees[sides[at]][vertex]++;
  return degrees;
}

export class Cut {
  readonly problem: PathProblem;
  /** The side of each free edge, and then of each fixed one. */
  readonly sides: Uint8Array;
  readonly digits: readonly Digit[];
  /** The fewest free edges that side 0 can give each vertex. For a vertex without a digit, that is the exact number. */
  readonly shares: Uint8Array;
  /** The sum of `sign * share` over the vertices that have no digit. */
  private readonly excess: number;
  /** The least and the most that the digits from each place on can add to `excess`. */
  private readonly lowest = [0];
  private readonly highest = [0];

  constructor(problem: PathProblem, sides: Uint8Array) {
    const { needs, edges, vertices, numberOf } = problem;
    const degrees = degreesOf(edges, sides, needs.length);
    const shares = needs.map((need, vertex) => Math.max(0, need - degrees[1][vertex]));
    const all = vertices.map((vertex) => ({
      vertex,
      least: shares[vertex],
      most: Math.min(needs[vertex], degrees[0][vertex]),
      sign: numberOf[vertex] < 32 ? 1 : -1,
    }));
    this.problem = problem;
    this.sides = sides;
    this.shares = shares;
    this.digits = all.filter(({ least, most }) => most > least);
    this.excess = all.reduce((sum, { least, most, sign }) => sum + (most > least ? 0 : sign * least), 0);
    for (const { sign, least, most } of this.digits.toReversed()) {
      this.lowest.unshift(this.lowest[0] + Math.min(sign * least, sign * most));
      this.highest.unshift(this.highest[0] + Math.max(sign * least, sign * most));
    }
  }

  /**
   * Whether the first `length` of these values can begin a balanced pattern. Every edge has one end of each colour, so
   * side 0 must give the dark vertices as many edges in all as the light vertices.
   */
  allows(values: readonly number[], length: number): boolean {
    let { excess } = this;
    for (let place = 0; place < length; place++) excess += this.digits[place].sign * values[place];
    return excess + this.lowest[length] <= 0 && excess + this.highest[length] >= 0;
  }
}
