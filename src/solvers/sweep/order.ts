// Chooses the order of a sweep from the graph. The frontier is the vertices still to come that touch one already taken.

import { gridOf } from "../../board/board-graph.js";
import type { Adjacency } from "../../graph/adjacency.js";
import { adjacencyOf, neighboursIn } from "../../graph/adjacency.js";
import type { Edge } from "../../graph/edge-set.js";
import { narrowOrder } from "../../graph/narrow-order.js";
import type { Instance } from "../../instance/instance.js";
import { freeWaypointsOf } from "../../rules/through/rule.js";
import { Budget } from "../../runtime/budget.js";
import { Random } from "../../runtime/random.js";
import { networkOf, squaresOfEdge } from "../two-factor/network.js";
import { IN, OUT, Propagator } from "../two-factor/propagator.js";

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
/** A costly order of a small graph is improved by moving single vertices, this many times. */
const IMPROVING = { leastCost: 1e8, mostVertices: 200, moves: 6000, farthest: 24 };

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

function measurer(instance: Instance, adjacency: Adjacency): (vertices: readonly number[]) => SweepOrder {
  const lists = new Map(Array.from(adjacency.vertices, (vertex) => [vertex, neighboursIn(adjacency, vertex)]));
  /** For each vertex: how many of its neighbours are taken, and how many of those by a required move. */
  const [behind, forced, isTaken] = [0, 1, 2].map(() => new Int32Array(adjacency.exits.length));
  function waysOf(vertex: number): number {
    const ahead = (lists.get(vertex) as number[]).length - behind[vertex];
    const most = Math.min(behind[vertex], 2 - instance.required.at(vertex).length + forced[vertex]);
    return Math.max(1, most - Math.max(forced[vertex], 2 - ahead) + 1);
  }
  return (vertices) => {
    for (const counts of [behind, forced, isTaken]) counts.fill(0);
    const patterns = new Float64Array(vertices.length);
    let [size, width, mostOnward, ways, cost] = [0, 1, 0, 1, 0];
    for (let at = 0; at < vertices.length && width <= WIDEST_FRONTIER; at++) {
      const vertex = vertices[at];
      width = Math.max(width, behind[vertex] > 0 ? size-- : size + 1);
      ways /= waysOf(vertex);
      isTaken[vertex] = 1;
      let onward = 0;
      for (const next of lists.get(vertex) as number[]) {
        if (isTaken[next]) continue;
        onward += instance.voltages?.paritiesOf(vertex, next).length ?? 1;
        ways /= waysOf(next);
        if (behind[next]++ === 0) size++;
        if (instance.required.has(vertex, next)) forced[next]++;
        ways *= waysOf(next);
      }
      [width, mostOnward] = [Math.max(width, size), Math.max(mostOnward, onward)];
      patterns[at] = ways;
      // Even a vertex whose degree is certain adds states, since the far end of its piece can vary.
      cost += ways * 1.2 ** size;
    }
    return { instance, vertices, width, mostOnward, patterns, cost: width <= WIDEST_FRONTIER ? cost : Infinity };
  };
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
  measurer(instance, adjacencyOf(instance.graph))(instance.graph.vertices());

/** The cheapest order that passes `isQuick`, or else the cheapest of all. Undefined if all are too wide. */
export function sweepOrderOf(given: Instance, isQuick: (order: SweepOrder) => boolean): SweepOrder | undefined {
  if (freeWaypointsOf(given).length > MOST_WAYPOINTS) return undefined;
  const instance = withForcedMoves(given);
  const { graph } = instance;
  const width = gridOf(graph)?.width ?? 1;
  const adjacency = adjacencyOf(graph);
  const measure = measurer(instance, adjacency);
  const byRanks = graph.vertices();
  const byFiles = byRanks.toSorted((a, b) => (a % width) - (b % width) || a - b);
  const greedy = graph.vertexCount <= MOST_STUDIED && narrowOrder(adjacency, WIDEST_FRONTIER);
  const orders = [byRanks, byFiles, ...(greedy && greedy.cost < Infinity ? [greedy.vertices] : [])].map(measure);
  const [best] = orders.sort((a, b) => a.cost - b.cost);
  const quick = orders.find((order) => order.cost < Infinity && isQuick(order));
  if (quick || best.cost === Infinity) return quick;
  return best.cost >= IMPROVING.leastCost && graph.vertexCount <= IMPROVING.mostVertices
    ? improved(best, measure)
    : best;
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
