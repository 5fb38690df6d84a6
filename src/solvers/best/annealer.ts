// The kernel of assembly/annealing.ts, set up for a priced graph.

import type { Annealing } from "../../engine/annealing.js";
import { KICKS } from "../../engine/annealing.js";
import { newAnnealing } from "../../engine/index.js";
import type { Edge } from "../../graph/edge-set.js";
import type { Random } from "../../runtime/random.js";
import type { Effort, Request } from "./method.js";
import type { Standing } from "./standing.js";

const SLICE = 2 ** 12;
/** A step takes about this long; with more movable vertices than these, longer in proportion. */
const STEP = { ns: 25, vertices: 1000 };
/** What a step adds to the toll where the tail stands, as a share of the temperature. */
const TOLL = 3e-4;
/** The ends are drawn together by this many units for each move between them, and by more if they have far to wander. */
const PULL = 0.03;
/** How much cheaper a favoured edge seems. */
const FAVOUR = 0.375;

/** A cycle as `PricedGraph.linksOf` gives it, and its cost. */
export interface Cycle {
  readonly links: Int32Array;
  readonly cost: number;
}

export class Annealer {
  /** How many vertices have an edge that may change. */
  readonly size: number;
  private readonly standing: Standing;
  private readonly fixed: readonly number[];
  private readonly random: Random;
  private readonly kernel: Annealing;

  /** The `fixed` edges never change. They must be in `links`, and in every cycle that a run starts from. */
  constructor(standing: Standing, links: Int32Array, fixed: readonly number[], request: Request) {
    const { graph, unit } = standing;
    const { size, slots, edges, squares, objective } = graph;
    const isFixed = new Uint8Array(edges.length);
    for (const edge of fixed) isFixed[edge] = 1;
    const isMovable = (vertex: number): boolean =>
      !isFixed[slots.edgeOf[links[2 * vertex]]] || !isFixed[slots.edgeOf[links[2 * vertex + 1]]];
    const movable = Int32Array.from({ length: size }, (_, vertex) => vertex).filter(isMovable);
    // A run of fixed edges becomes one edge, so that the kernel's work does not grow with its length.
    const backs = slots.backs.slice();
    for (const vertex of movable) {
      const exit = links[2 * vertex + 1];
      let entry = backs[exit];
      while (!isMovable(slots.owners[entry])) entry = slots.backs[links[2 * slots.owners[entry] + 1]];
      [backs[exit], backs[entry]] = [entry, exit];
    }
    const spanOf = ([a, b]: Edge, axis: number): number =>
      Math.abs(
        (objective.points?.[squares[a]]?.[axis] ?? 0) - (objective.points?.[squares[b] ?? squares[a]]?.[axis] ?? 0),
      );
    const reach = edges.reduce((most, edge) => Math.max(most, spanOf(edge, 0), spanOf(edge, 1)), 0) || 1;
    const pull = (unit * PULL * Math.min(3, Math.max(1, movable.length / 1000))) / reach;
    const [xs, ys] = [0, 1].map((axis) =>
      new Float64Array(size).map((_, vertex) => pull * (objective.points?.[squares[vertex]]?.[axis] ?? 0)),
    );
    // biome-ignore format: the graph, and then the state
    this.kernel = newAnnealing(request, {
      ...slots, backs, movable, xs, ys,
      kicks: new Float64Array(KICKS).map((_, at) => Math.fround(-Math.log((at + 0.5) / KICKS))),
      links: links.slice(), bestLinks: links.slice(), loads: new Float64Array(edges.length), tolls: new Float64Array(size),
      places: new Int32Array(size), pivots: new Int32Array(Math.ceil(0.7 * Math.sqrt(movable.length))),
    }, graph.crossingCost);
    this.size = movable.length;
    this.standing = standing;
    this.fixed = fixed;
    this.random = request.random;
  }

  /**
   * Cools from one temperature to another, in about so many steps for each vertex, and offers each cycle that beats the
   * best tour. Returns the cheapest cycle of the run's second half; or the start, if the ends never met there.
   * During the run, the `favoured` edges seem cheaper than they are.
   */
  *run(start: Cycle, steps: number, hot: number, cold: number, favoured: readonly number[] = []): Effort<Cycle> {
    const { standing, kernel } = this;
    const { bestLinks } = kernel.tables;
    const slices = 2 * Math.ceil((steps * this.size) / SLICE / 2);
    let least = Infinity;
    this.begin(start, favoured);
    for (let at = 0; at < slices; at++) {
      const temperature = standing.unit / (1 / hot + (1 / cold - 1 / hot) * (at / slices));
      const toBeat = 2 * at < slices ? standing.value : least;
      const cost = kernel.run(SLICE, temperature, temperature * TOLL, toBeat);
      if (cost < Math.min(toBeat, standing.value)) standing.offer(bestLinks.slice());
      if (2 * at >= slices) least = cost;
      yield SLICE * STEP.ns * Math.max(1, this.size / STEP.vertices);
    }
    if (least === Infinity) return start;
    const links = standing.graph.orient(bestLinks.slice());
    return { links, cost: standing.graph.costOf(links, false) };
  }

  private begin({ links, cost }: Cycle, favoured: readonly number[]): void {
    const { weights, crossingCost, slots } = this.standing.graph;
    const { edgeOf, backs, crossingStarts, crossers } = slots;
    const { tables } = this.kernel;
    tables.links.set(links);
    tables.loads.set(weights);
    for (const slot of links) {
      if (slot > backs[slot]) continue;
      for (let at = crossingStarts[edgeOf[slot]]; at < crossingStarts[edgeOf[slot] + 1]; at++)
        tables.loads[crossers[at]] += crossingCost;
    }
    for (const edge of favoured) tables.loads[edge] -= FAVOUR;
    for (const edge of this.fixed) tables.loads[edge] = -Infinity;
    this.kernel.begin(cost, this.random.nextState());
  }
}
