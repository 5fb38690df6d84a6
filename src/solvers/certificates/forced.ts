// Forced moves: a square with two moves left uses both, a square that has two takes no more, and no loop closes early.

import type { Adjacency } from "../../graph/adjacency.js";
import { adjacencyOf } from "../../graph/adjacency.js";
import { moveName } from "../../instance/demands.js";
import type { Instance } from "../../instance/instance.js";
import { fixedEnds } from "../../instance/instance.js";
import type { Reason } from "../../instance/reason.js";
import { sortedNames } from "../../instance/reason.js";
import type { Budget } from "../../runtime/budget.js";
import { listed } from "../../words.js";
import { Implications } from "../two-factor/implications.js";
import type { Network } from "../two-factor/network.js";
import { networkOf, squaresOfEdge } from "../two-factor/network.js";
import { CAUSE, IN, OPEN, OUT, Propagator } from "../two-factor/propagator.js";
import { bottleneck } from "./bottleneck.js";
import { disconnected } from "./connectivity.js";

const RULES = "a square with two moves left uses both, one that has its two takes no more, and no loop may close early";
/** Trying every end takes time that is quadratic in the number of squares. */
const MOST_PROBED = 200;

function networkFor(instance: Instance, adjacency: Adjacency, budget: Budget): Network | undefined {
  const [first, ...lasts] = fixedEnds(instance);
  const { anchor, required, graph } = instance;
  return (
    graph.colouring &&
    networkOf(adjacency, { anchor, required, first, lasts: lasts.length > 0 ? lasts : undefined }, budget)
  );
}

/** The reason, if the forced moves contradict each other. It names every square involved. */
export function forcedMoves(instance: Instance, adjacency: Adjacency, budget: Budget): Reason | undefined {
  const network = networkFor(instance, adjacency, budget);
  const propagator = network && new Propagator(network);
  if (!propagator || propagator.begin(budget)) return undefined;
  const implications = new Implications(network, propagator);
  implications.update(0);
  const edges = new Set(implications.conflict());
  const { contradiction, causes } = propagator;
  const vertices = new Set([contradiction.vertex, ...(contradiction.kind === "full" ? [contradiction.cause] : [])]);
  for (const edge of edges) {
    const cause = causes[implications.places[edge]];
    if (cause !== CAUSE.chosen) for (const earlier of implications.antecedentsOf(edge)) edges.add(earlier);
    if (cause === CAUSE.subtour) vertices.add(network.near[edge]);
    else vertices.add(cause);
  }
  const namesOf = (some: Iterable<number>): string[] =>
    sortedNames(
      instance.graph,
      [...some].flatMap((vertex) => adjacency.vertices[vertex] ?? []),
    );
  const [last] = namesOf([contradiction.vertex]);
  const isFull = contradiction.kind === "full";
  const fault = last
    ? `${last} with too ${isFull ? "many" : "few"} moves`
    : `the tour with too ${isFull ? "many" : "few"} ends`;
  const squares = namesOf(vertices);
  return { code: "forced", message: `${RULES}; following that at ${listed(squares)} leaves ${fault}`, squares };
}

/**
 * For a small board. Rules out each end that leads to a contradiction by forced moves, removes the moves that are then
 * ruled out, and looks for a disconnection or a bottleneck in what is left.
 */
export function afterForcedMoves(instance: Instance, adjacency: Adjacency, budget: Budget): Reason | undefined {
  const { graph } = instance;
  const network = graph.vertexCount <= MOST_PROBED ? networkFor(instance, adjacency, budget) : undefined;
  if (!network) return undefined;
  const propagator = new Propagator(network);
  if (!propagator.begin(budget)) return undefined;
  const { near, firstDummy, firstDummyEdge } = network;
  const { states, trail } = propagator;
  const all = Array.from(near.keys());
  const ends = all.slice(firstDummyEdge).filter((edge) => states[edge] === OPEN && near[edge] < firstDummy);
  const refuted = ends.filter((edge) => {
    const before = trail.length;
    const isPossible = propagator.choose(edge, IN);
    propagator.undo(before);
    return !isPossible;
  });
  const possible = sortedNames(
    graph,
    ends.flatMap((edge) => (refuted.includes(edge) ? [] : adjacency.vertices[near[edge]])),
  );
  const premise =
    refuted.length === 0
      ? RULES
      : `${RULES}; that leaves ${possible.length > 0 ? `only ${listed(possible)}` : "no square"} for a free end`;
  if (!refuted.every((edge) => propagator.choose(edge, OUT))) {
    const message =
      possible.length > 0 ? `${premise}, and then the moves that it forces contradict each other` : premise;
    return { code: "forced", message, squares: possible };
  }
  const out = all
    .filter((edge) => edge < firstDummyEdge && states[edge] === OUT)
    .map((edge) => squaresOfEdge(network, edge));
  if (out.length === 0) return undefined;
  const rest = adjacencyOf(graph.withoutEdges(out));
  const reason = disconnected(rest, budget) ?? bottleneck(instance, rest, budget);
  const moves = listed(out.map((edge) => moveName(graph, edge)));
  return (
    reason && { ...reason, code: "forced", message: `${premise}; it rules out ${moves}, and then ${reason.message}` }
  );
}
