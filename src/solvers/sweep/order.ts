// Chooses the order of a sweep from the graph. The frontier is the vertices still to come that touch one already taken.

import { gridOf } from "../../board/board-graph.js";
import { adjacencyOf } from "../../graph/adjacency.js";
import type { Edge } from "../../graph/edge-set.js";
import { narrowOrder } from "../../graph/narrow-order.js";
import type { Instance } from "../../instance/instance.js";
import { freeWaypointsOf } from "../../rules/through/rule.js";
import { Budget } from "../../runtime/budget.js";
import { Random } from "../../runtime/random.js";
import { networkOf, squaresOfEdge } from "../two-factor/network.js";
import { IN, OUT, Propagator } from "../two-factor/propagator.js";
import { Frontier } from "./frontier.js";
import { cheapOrder } from "./order-search.js";

export interface SweepOrder {
  /** The given instance, with the moves that degrees alone force or rule out settled. It has the same tours. */
  readonly instance: Instance;
  readonly vertices: readonly number[];
  /** The most vertices on the frontier; and the most edges from one vertex to later ones. */
  readonly width: number;
  readonly mostOnward: number;
  /** After each step, how many patterns of degrees the frontier could have, judging by each vertex's own bounds. */
  readonly patterns: Float64Array;
  readonly cost: number;
}

/** No sweep has a frontier wider than this. */
export const WIDEST_FRONTIER = 60;
/** A slot's byte tells this many apart, beside the ends and the other slots. */
const MOST_WAYPOINTS = 190;
/** Past this many vertices only straight orders are tried. */
const MOST_STUDIED = 3000;
/**
 * A small graph whose order is costly gets a beam search, of about one try for each `costATry` of the sweep's cost. The
 * better order is then improved by moving single vertices.
 */
const IMPROVING = { leastCost: 1e8, mostVertices: 200, costATry: 600, mostTries: 1e6, moves: 6000, farthest: 24 };

function withForcedMoves(instance: Instance): Instance {
  const { graph, required } = instance;
  const budget = new Budget();
  const isStudied = graph.colouring && graph.vertexCount <= MOST_STUDIED;
  const network = isStudied ? networkOf(adjacencyOf(graph), instance, budget) : undefined;
  if (!network) return instance;
  const propagator = new Propagator(network);
  if (!propagator.begin(budget)) return instance;
  const edgesThatAre = (state: number): Edge[] =>
    propagator.trail
      .filter((edge) => edge < network.firstDummyEdge && propagator.states[edge] === state)
      .map((edge) => squaresOfEdge(network, edge));
  return {
    ...instance,
    graph: graph.withoutEdges(edgesThatAre(OUT)),
    required: required.with(edgesThatAre(IN)),
  };
}

function measured(instance: Instance, frontier: Frontier, vertices: readonly number[]): SweepOrder {
  const patterns = new Float64Array(vertices.length);
  let [width, mostOnward, cost] = [1, 0, 0];
  frontier.clear();
  for (let at = 0; at < vertices.length && width <= WIDEST_FRONTIER; at++) {
    const vertex = vertices[at];
    let onward = 0;
    for (const next of frontier.neighbours[vertex])
      if (!frontier.isTaken[next]) onward += instance.voltages?.paritiesOf(vertex, next).length ?? 1;
    if (frontier.behind[vertex] === 0) width = Math.max(width, frontier.size + 1);
    frontier.shift(vertex, 1);
    [width, mostOnward] = [Math.max(width, frontier.size), Math.max(mostOnward, onward)];
    patterns[at] = frontier.patterns;
    cost += frontier.cost;
  }
  return { instance, vertices, width, mostOnward, patterns, cost: width <= WIDEST_FRONTIER ? cost : Infinity };
}

function improved(order: SweepOrder, measure: (vertices: readonly number[]) => SweepOrder): SweepOrder {
  const random = new Random(0);
  const { length } = order.vertices;
  for (let left = IMPROVING.moves; left > 0; left--) {
    const vertices = [...order.vertices];
    const from = random.below(length);
    const to = from + random.below(2 * IMPROVING.farthest + 1) - IMPROVING.farthest;
    vertices.splice(Math.max(0, to), 0, ...vertices.splice(from, 1));
    const other = measure(vertices);
    if (other.cost <= order.cost) order = other;
  }
  return order;
}

/** The order for a sweep of every height. No move is settled beforehand, since a lower board may force other moves. */
export const orderByRanks = (instance: Instance): SweepOrder =>
  measured(instance, new Frontier(instance, adjacencyOf(instance.graph)), instance.graph.vertices());

/** The cheapest order that passes `isQuick`, or else the cheapest of all. Undefined if all are too wide. */
export function sweepOrderOf(given: Instance, isQuick: (order: SweepOrder) => boolean): SweepOrder | undefined {
  if (freeWaypointsOf(given).length > MOST_WAYPOINTS) return undefined;
  const instance = withForcedMoves(given);
  const { graph } = instance;
  const width = gridOf(graph)?.width ?? 1;
  const adjacency = adjacencyOf(graph);
  const frontier = new Frontier(instance, adjacency);
  const measure = (vertices: readonly number[]): SweepOrder => measured(instance, frontier, vertices);
  const byRanks = graph.vertices();
  const byFiles = byRanks.toSorted((a, b) => (a % width) - (b % width) || a - b);
  const greedy = graph.vertexCount <= MOST_STUDIED && narrowOrder(adjacency, WIDEST_FRONTIER);
  const orders = [byRanks, byFiles, ...(greedy && greedy.cost < Infinity ? [greedy.vertices] : [])].map(measure);
  const [best] = orders.sort((a, b) => a.cost - b.cost);
  const quick = orders.find((order) => order.cost < Infinity && isQuick(order));
  if (quick || best.cost === Infinity) return quick;
  if (best.cost < IMPROVING.leastCost || graph.vertexCount > IMPROVING.mostVertices) return best;
  const tries = Math.min(IMPROVING.mostTries, best.cost / IMPROVING.costATry);
  const found = measure(cheapOrder(frontier, byRanks, Math.ceil(tries / byRanks.length ** 2)));
  // The cost underrates the pairings of a wide frontier, so a wider order is no gain.
  return improved(found.width <= best.width && found.cost < best.cost ? found : best, measure);
}

/**
 * From `leastStates` on, states are assumed to grow as this power of the patterns. On dense graphs they grow faster.
 */
const FORECAST = { leastStates: 200_000, power: 1.5 };

/** A low forecast of the ratio of the largest layer to the layer after step `at`; or 0, if it is too soon to tell. */
export function growthAhead({ patterns }: SweepOrder, at: number, statesBefore: number, statesAfter: number): number {
  if (statesAfter < FORECAST.leastStates || statesAfter <= statesBefore) return 0;
  const most = patterns.subarray(at).reduce((largest, count) => Math.max(largest, count));
  return (most / patterns[at]) ** FORECAST.power;
}
