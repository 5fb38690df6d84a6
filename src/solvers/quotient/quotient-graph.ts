// The graph of a board's orbits under a group of symmetries. An orbit is a square with all its images, and one of those
// squares stands for it. A move from a to g(b), where a and b stand for orbits and g is a symmetry, gives an edge from
// a to b with the voltage g. One edge may have several voltages.

import { BoardGraph, requireGrid } from "../../board/board-graph.js";
import type { Grid } from "../../board/grid.js";
import { squaresOf } from "../../board/grid.js";
import { toLeaper } from "../../board/leaper.js";
import type { Group } from "../../board/symmetry.js";
import { kindsIn, symmetryOf } from "../../board/symmetry.js";
import { NO_ARCS } from "../../graph/arc-set.js";
import type { Edge } from "../../graph/edge-set.js";
import { EdgeSet, NO_EDGES } from "../../graph/edge-set.js";
import type { Graph } from "../../graph/graph.js";
import type { Budget } from "../../runtime/budget.js";

/** A place at which a symmetry can turn a tour round: a square that it fixes, or a move whose squares it swaps. */
export interface Pivot {
  readonly square: number;
  /** The symmetry's kind. */
  readonly kind: number;
  /** Whether every tour has this pivot, as it does a fixed square or a required move. */
  readonly isForced: boolean;
}

/** On a board of up to this many squares, voltages are kept in a full table. */
const LARGEST_TABLED = 2048;

export class QuotientGraph {
  readonly group: Group;
  readonly area: number;
  /** For each kind in the group, every square's image. */
  readonly images: Int32Array[] = [];
  /** The square that stands for each square's orbit. */
  readonly orbitOf: Int32Array;
  /** At `a * area + b`, the set of that edge's voltages. */
  readonly voltages: Record<number, number>;
  readonly pivots: Pivot[] = [];
  /** The edges with a required move. */
  readonly required: EdgeSet;
  /** Parallel edges are one edge here. The squares keep their places on the board, and so their colours. */
  readonly graph: Graph;
  /** False if it is plain that no tour has the whole group. */
  isFeasible = true;

  /** `whole` has the moves that may be made, and a tour must make those of `required`. Neither need be symmetric. */
  constructor(whole: Graph, required: EdgeSet, group: Group, budget: Budget) {
    const grid = requireGrid(whole);
    const { width, height } = grid;
    const kinds = kindsIn(group);
    const area = width * height;
    const { images } = this;
    this.group = group;
    this.area = area;
    this.voltages = area <= LARGEST_TABLED ? new Uint8Array(area * area) : {};
    for (const kind of kinds) images[kind] = Int32Array.from(Array(area).keys(), symmetryOf(grid, kind));
    this.orbitOf = images[0].map((square) =>
      leastOf(
        kinds.map((kind) => images[kind][square]),
        grid,
      ),
    );

    const edges: Edge[] = [];
    const forced: Edge[] = [];
    const inOrbit = (a: number, b: number): Edge[] => kinds.map((kind) => [images[kind][a], images[kind][b]]);
    const isAllowed = ([a, b]: Edge): boolean => whole.neighbours(a).includes(b);
    const isRequired = ([a, b]: Edge): boolean => required.has(a, b);
    for (const a of squaresOf(grid).filter((square) => this.orbitOf[square] === square)) {
      const fixing = kinds.filter((kind) => kind > 0 && images[kind][a] === a);
      if (fixing.length > 1) this.isFeasible = false;
      if (fixing.length === 1) this.pivots.push({ square: a, kind: fixing[0], isForced: true });
      const held = new Set<number>();
      for (const target of whole.neighbours(a)) {
        const orbit = inOrbit(a, target);
        // A move from a fixed square is in one orbit with its image from that square, so only one of the two is taken.
        if (!orbit.every(isAllowed) || images[fixing[0] ?? 0][target] < target) continue;
        const b = this.orbitOf[target];
        const kind = kinds.find((each) => images[each][b] === target) as number;
        const isForced = orbit.some(isRequired);
        if (a === b) {
          if (fixing.length === 0 && images[kind][target] === a) this.pivots.push({ square: a, kind, isForced });
          else if (isForced) this.isFeasible = false;
          continue;
        }
        if (a < b) edges.push([a, b]);
        if (a < b && isForced) forced.push([a, b]);
        if (isForced && held.has(b)) this.isFeasible = false;
        if (isForced) this.voltages[a * area + b] = 0;
        if (!held.has(b)) this.voltages[a * area + b] |= 1 << kind;
        if (isForced) held.add(b);
      }
      budget.tick(64);
    }
    if (!required.edges.every(([a, b]) => inOrbit(a, b).every(isAllowed))) this.isFeasible = false;

    const holes = new Set(images[0].filter((square) => grid.holes.has(square) || this.orbitOf[square] !== square));
    const leaper = { ...toLeaper([]), changesColour: grid.leaper.changesColour };
    this.required = new EdgeSet(forced);
    this.graph = new BoardGraph({
      width,
      height,
      holes,
      leaper,
      surface: "plane",
      links: new EdgeSet(edges),
      walls: NO_EDGES,
      barred: NO_ARCS,
    });
  }

  /** The kinds g for which the move from `a` to g(`b`) is one of the edge's. */
  voltagesOf(a: number, b: number): number[] {
    return kindsIn(this.voltages[a * this.area + b]);
  }
}

/** The square that comes first along the board's long side, so that the squares chosen make a compact region. */
function leastOf(squares: readonly number[], { width, height }: Grid): number {
  const key = (square: number): number => (width > height ? (square % width) * width * height + square : square);
  return squares.reduce((least, square) => (key(square) < key(least) ? square : least));
}
