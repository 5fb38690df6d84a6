// What the methods of one search share: the best tour so far, and the bound.

import type { Indices } from "../../graph/types.js";
import { Drawing } from "../../instance/drawing.js";
import { Reader } from "../../instance/readings.js";
import type { Random } from "../../runtime/random.js";
import type { PricedGraph } from "./priced-graph.js";
import type { Relaxation } from "./relaxation.js";

const gcd = (a: number, b: number): number => (b === 0 ? Math.abs(a) : gcd(b, a % b));

export class Standing {
  readonly graph: PricedGraph;
  tour: Indices;
  value: number;
  /** No tour costs less. */
  bound = -Infinity;
  /** How many drawings cost `value`, once that is known. */
  ties: bigint | undefined;
  /** The bound's relaxation, once it has a state saved at depth 0 that holds every tour as good as the best. */
  root: Relaxation | undefined;
  /** Every cost is a multiple of this. */
  readonly step: number;
  /** A typical difference between the costs of two good choices. */
  readonly unit: number;
  private readonly drawing: Drawing;
  private readonly reader: Reader;
  private readonly random: Random;

  constructor(graph: PricedGraph, tour: Indices, random: Random) {
    const { instance, edges, objective } = graph;
    this.graph = graph;
    this.drawing = new Drawing(instance);
    this.reader = new Reader(instance);
    this.random = random;
    this.tour = tour;
    this.value = graph.costOf(graph.linksOf(tour, 0));
    const arcs = objective.ofMove ? edges.flatMap(([a, b]) => [graph.ofArc(a, b), graph.ofArc(b, a)]) : [];
    this.step = hasEvenTurns(graph) ? 2 : arcs.filter(Number.isFinite).reduce(gcd, 0) || 1;
    const { least, spread } = survey(graph);
    this.unit = objective.ofMove ? Math.max(this.step, spread) : 1;
    this.raise(Math.max(least, objective.least));
  }

  get isProven(): boolean {
    return this.bound >= this.value;
  }

  /** Takes the proof that no tour is cheaper than both `bound` and the best so far. */
  raise(bound: number): void {
    this.bound = Math.max(this.bound, Math.min(this.value, this.step * Math.ceil(bound / this.step)));
  }

  /**
   * Takes a cycle, as each vertex's two slots in either order, and keeps its best reading if that beats the best so far.
   * Returns that reading's cost; or Infinity, if it has no reading that is as good as the best so far.
   */
  offer(links: Int32Array): number {
    const { graph, drawing, reader } = this;
    const { squares, instance, slots } = graph;
    const least = graph.costOf(graph.orient(links), false);
    if (least > this.value) return Infinity;
    if (least === this.value && instance.features.length === 0 && !graph.isDirected) return least;
    drawing.clear();
    for (const [vertex, square] of squares.entries()) {
      const next = squares[slots.owners[slots.backs[links[2 * vertex + 1]]]];
      if (next !== undefined) drawing.add(square, next);
    }
    let best = Infinity;
    for (let at = 0, count = reader.read(drawing.toTour(this.random), 0); at < count; at++) {
      const from = at * squares.length;
      const cost = graph.isDirected ? graph.costOf(graph.linksOf(reader.readings, from)) : least;
      if (cost < this.value) [this.value, this.tour] = [cost, reader.readings.slice(from, from + squares.length)];
      best = Math.min(best, cost);
    }
    return best > this.value ? Infinity : best;
  }
}

/** A first bound, from each vertex's cheapest choices; and how much dearer the next choices usually are. */
function survey({ size, squares, objective, slots, weights, crossingCost }: PricedGraph): {
  least: number;
  spread: number;
} {
  const { starts, edgeOf, turnRows, turns, crossingStarts } = slots;
  const spreads: number[] = [];
  let least = 0;
  for (let vertex = 0; vertex < size; vertex++) {
    const [first, end] = [starts[vertex], starts[vertex + 1]];
    const own = edgeOf.subarray(first, end);
    const crossings = (edge: number): number => crossingStarts[edge + 1] - crossingStarts[edge];
    const prices = Float64Array.from(own, (edge) => weights[edge] + (Math.min(0, crossingCost) * crossings(edge)) / 2);
    prices.sort();
    const hasTurns = objective.ofTurn !== undefined && vertex < squares.length;
    let turn = Number(hasTurns);
    for (let slot = first; hasTurns && slot < end && turn >= 0; slot++)
      for (let other = first; other < slot; other++) turn = Math.min(turn, turns[turnRows[slot] + other]);
    least += (prices[0] + prices[1]) / 2 + turn;
    const spread = prices[Math.min(4, prices.length - 1)] - prices[0];
    if (crossingCost === 0 && spread > 0 && spread < Infinity) spreads.push(spread);
  }
  return { least, spread: (spreads.sort((a, b) => a - b)[spreads.length >> 1] ?? 0) / 3 };
}

/**
 * Whether the edges fall into two kinds, so that just the turns between different kinds cost anything. A cycle must come
 * back to the kind that it began with, and so has an even number of them. A wazir's loop does, with its ranks and files.
 */
function hasEvenTurns({ objective, edges, slots, size }: PricedGraph): boolean {
  if (!objective.ofTurn) return false;
  const { starts, owners, backs, edgeOf, turnRows, turns } = slots;
  const [kinds, seen] = [new Int8Array(edges.length).fill(-1), new Uint8Array(size)];
  const entries = [0];
  [kinds[edgeOf[0]], seen[owners[0]]] = [0, 1];
  for (const entry of entries) {
    const [first, end] = [starts[owners[entry]], starts[owners[entry] + 1]];
    for (let slot = first; slot < end; slot++) {
      if (kinds[edgeOf[slot]] < 0) kinds[edgeOf[slot]] = kinds[edgeOf[entry]] ^ (turns[turnRows[entry] + slot] & 1);
      for (let other = first; other < slot; other++)
        if ((kinds[edgeOf[slot]] ^ kinds[edgeOf[other]]) !== (turns[turnRows[slot] + other] & 1)) return false;
      if (!seen[owners[backs[slot]]]) entries.push(backs[slot]);
      seen[owners[backs[slot]]] = 1;
    }
  }
  return true;
}
