// Once every move outside a window is decided, what remains is a small path problem. Each stretch of the tour that
// leaves the window and comes back is contracted to one fixed edge. A vertex is a place in the window's list of
// squares.

import type { Colouring } from "../../graph/colouring.js";
import type { Edge } from "../../graph/edge-set.js";
import { edgesAlong } from "../../graph/edge-set.js";
import { withFixedEdges } from "../../graph/factor-problem.js";
import type { Indices } from "../../graph/types.js";
import type { Instance } from "../../instance/instance.js";
import { Cut, degreesOf } from "./cut.js";
import type { Window } from "./window.js";

export interface Contraction {
  readonly cut: Cut;
  /** The tour's squares before it first enters the window; and those from its last square in the window to its end. */
  readonly prefix: Indices;
  readonly suffix: Indices;
  /** For each fixed edge, the squares from its first vertex to its second, both included. */
  readonly stretches: readonly Indices[];
}

/** Contracts the tours of one instance to one window. */
export class Contractor {
  private readonly instance: Instance;
  private readonly window: Window;
  private readonly placeOf: ReadonlyMap<number, number>;
  private readonly edges: readonly Edge[];

  constructor(instance: Instance, window: Window) {
    this.instance = instance;
    this.window = window;
    this.placeOf = new Map(window.squares.map((square, place) => [square, place]));
    this.edges = window.squares.flatMap((square, a) =>
      instance.graph.neighbours(square).flatMap((other): Edge[] => {
        const b = this.placeOf.get(other) ?? -1;
        return a < b ? [[a, b]] : [];
      }),
    );
  }

  has(square: number): boolean {
    return this.placeOf.has(square);
  }

  /** The problem whose paths are the tours that agree with `tour` outside the window. Any of those gives the same. */
  contract(tour: Indices): Contraction {
    const { squares, coreSize } = this.window;
    const visits: number[] = [];
    for (let at = 0; at < tour.length; at++) if (this.has(tour[at])) visits.push(at);
    const vertexAt = (at: number): number => this.placeOf.get(tour[at]) as number;
    const [from, to] = [visits[0], visits[visits.length - 1]];
    const [first, last] = [vertexAt(from), vertexAt(to)];

    const stretches = edgesAlong(visits)
      .filter(([a, b]) => b > a + 1 || this.instance.required.has(tour[a], tour[b]))
      .map(([a, b]) => (vertexAt(a) < vertexAt(b) ? tour.slice(a, b + 1) : tour.slice(a, b + 1).reverse()))
      .map((stretch) => ({
        stretch,
        edge: [stretch[0], stretch[stretch.length - 1]].map((at) => this.placeOf.get(at)) as unknown as Edge,
      }))
      .sort((p, q) => p.edge[0] - q.edge[0] || p.edge[1] - q.edge[1]);
    const degrees = new Uint8Array(squares.length).map((_, vertex) => (vertex === first || vertex === last ? 1 : 2));
    const factor = withFixedEdges(
      degrees,
      this.edges,
      stretches.map(({ edge }) => edge),
    );
    // Side 1's halves are each read many times over, so the long stretches go to side 0.
    const sides = Uint8Array.from([
      ...factor.edges.map(([, b]) => Number(b < coreSize)),
      ...stretches.map(({ stretch, edge }) => Number(stretch.length === 2 && edge[1] < coreSize)),
    ]);
    const numberOf = this.number([...factor.edges, ...factor.fixed], sides, [first, last]);
    return {
      cut: new Cut({ ...factor, first, last, vertices: [...squares.keys()], numberOf }, sides),
      prefix: tour.slice(0, from),
      suffix: tour.slice(to),
      stretches: stretches.map(({ stretch }) => stretch),
    };
  }

  /**
   * The kernel's number for each vertex. The ends, and the vertices that both sides touch, get numbers of their own.
   * Every other vertex is on one side only, so the two sides can use the same numbers for theirs.
   */
  private number(edges: readonly Edge[], sides: Uint8Array, ends: readonly number[]): Uint8Array {
    const { squares } = this.window;
    const colouring = this.instance.graph.colouring as Colouring;
    const [near, far] = degreesOf(edges, sides, squares.length);
    const isShared = (vertex: number): boolean => ends.includes(vertex) || (near[vertex] > 0 && far[vertex] > 0);
    const numberOf = new Uint8Array(squares.length);
    const shared = [0, 32];
    for (const [vertex, square] of squares.entries())
      if (isShared(vertex)) numberOf[vertex] = shared[colouring.of(square)]++;
    const next = [[...shared], [...shared]];
    for (const [vertex, square] of squares.entries()) {
      if (!isShared(vertex)) numberOf[vertex] = next[Number(far[vertex] > 0)][colouring.of(square)]++;
    }
    return numberOf;
  }
}
