// The implication graph: for each edge that the propagator decided, the earlier edges that forced it.
import type { Network } from "./network.js";
import { twinOf } from "./network.js";
import type { Propagator } from "./propagator.js";
import { CAUSE, IN, OUT } from "./propagator.js";

export class Implications {
  /** Each decided edge's place in the trail, as of the last `update`. */
  readonly places: Int32Array;
  private readonly network: Network;
  private readonly propagator: Propagator;

  constructor(network: Network, propagator: Propagator) {
    this.network = network;
    this.propagator = propagator;
    this.places = new Int32Array(network.near.length);
  }

  /** Records the places of the trail's edges, from the place `from` on. */
  update(from: number): void {
    const { trail } = this.propagator;
    for (let place = from; place < trail.length; place++) this.places[trail[place]] = place;
  }

  /** The earlier edges that forced an edge. Its cause must not be `CAUSE.chosen`. */
  antecedentsOf(edge: number): number[] {
    const { states, causes } = this.propagator;
    return this.explain(edge, states[edge], causes[this.places[edge]], this.places[edge]);
  }

  /** Edges that cannot all stay as they are, after the propagator has failed. */
  conflict(): number[] {
    const { contradiction: last, trail } = this.propagator;
    if (last.kind === "long") return this.pathFrom(last.vertex, trail.length);
    if (last.kind === "starved") return this.edgesAt(last.vertex, OUT, trail.length);
    return [...this.edgesAt(last.vertex, IN, trail.length), ...this.explain(last.edge, IN, last.cause, trail.length)];
  }

  private explain(edge: number, state: number, cause: number, place: number): number[] {
    if (cause === CAUSE.twin) return [twinOf(this.network, edge)];
    if (cause === CAUSE.subtour) return this.pathFrom(this.network.near[edge], place);
    return this.edgesAt(cause, state === IN ? OUT : IN, place);
  }

  private edgesAt(vertex: number, state: number, before: number): number[] {
    const { starts, incident } = this.network;
    const edges: number[] = [];
    for (let at = starts[vertex]; at < starts[vertex + 1]; at++) {
      const edge = incident[at];
      if (this.propagator.states[edge] === state && this.places[edge] < before) edges.push(edge);
    }
    return edges;
  }

  /** The path that ended on a vertex when the trail had this length. */
  private pathFrom(end: number, before: number): number[] {
    const path: number[] = [];
    for (let vertex = end; ; ) {
      const edge = this.edgesAt(vertex, IN, before).find((next) => next !== path.at(-1));
      if (edge === undefined) return path;
      path.push(edge);
      vertex ^= this.network.across[edge];
    }
  }
}
