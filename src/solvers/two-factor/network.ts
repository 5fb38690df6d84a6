// Reduces every question about a path to one: does a certain bipartite graph, the _network_, have a Hamiltonian cycle?
//
// A _dummy_ vertex, joined to the vertices where the path may end, closes the path into a cycle. Ends of different
// colours take a dummy each. If the path need not visit every vertex, each vertex that may be left out also has a pair
// of edges to a _slack_ vertex. Using that pair leaves the vertex out, so a slack vertex's degree sets how many are
// left out.

import type { Adjacency } from "../../graph/adjacency.js";
import { degreeOf } from "../../graph/adjacency.js";
import type { ArcSet } from "../../graph/arc-set.js";
import type { Colouring } from "../../graph/colouring.js";
import type { Edge, EdgeSet } from "../../graph/edge-set.js";
import { firstMove, laterMoves } from "../../graph/move-table.js";
import type { Ends } from "../../instance/instance.js";
import { otherEndColour } from "../../instance/parity.js";
import type { Budget } from "../../runtime/budget.js";
import { directedPathAlong, splitNetworkOf } from "./split-network.js";

/** The path or cycle that is wanted. An `Instance` can be passed as a query. */
export interface Query extends Ends {
  readonly required?: EdgeSet;
  /** A cycle is asked for if this is defined. */
  readonly anchor?: number;
  /** How many vertices to visit, at least 2. The default is all; with fewer, `first` or `lasts` must be given. */
  readonly length?: number;
  /** The moves that may be made only the other way. Only a split network heeds them. */
  readonly barred?: ArcSet;
  /** Asks for a split network, even where the graph has colours. */
  readonly isSplit?: boolean;
  /** For a graph without colours: see bridges.ts. */
  readonly bridged?: { readonly colouring: Colouring; readonly bridges: readonly Edge[] };
}

/**
 * The vertices are numbered in this order: the adjacency's, the dummies, any bridges, the slack vertices. The edges are
 * likewise: moves, then the edges of dummies and bridges, then those of slack vertices.
 */
export interface Network {
  readonly query: Query;
  readonly adjacency: Adjacency;
  /** Whether each square has two vertices: see split-network.ts. */
  readonly isSplit?: boolean;
  /** How many vertices the cycle has. */
  readonly cycleLength: number;
  readonly firstDummy: number;
  readonly firstSlack: number;
  readonly colours: Uint8Array;
  /** How many edges each vertex must have. */
  readonly degrees: Int32Array;
  /** A vertex's edges are `incident` from `starts[vertex]` up to `starts[vertex + 1]`, in order. */
  readonly starts: Int32Array;
  readonly incident: Int32Array;
  /** Each edge's earlier vertex, and the xor of its two vertices: `vertex ^ across[edge]` is the other end. */
  readonly near: Int32Array;
  readonly across: Int32Array;
  readonly firstDummyEdge: number;
  /** From here on edges come in pairs, which are used both or neither. */
  readonly firstSlackEdge: number;
  /** The edges that the cycle must use, such as the query's required edges and those from a fixed end to its dummy. */
  readonly required: readonly number[];
}

interface Dummy {
  /** The colour of the dummy's neighbours. */
  readonly colour: number;
  readonly neighbours: Iterable<number>;
}

/** The dummies, and how many vertices of each colour the path has; or undefined, if colour rules a path out. */
function dummiesFor(
  vertices: Int32Array,
  colouring: Colouring,
  query: Query,
  counts: readonly number[],
): { dummies: Dummy[]; visits: number[] } | undefined {
  const { anchor, first, lasts, length = counts[0] + counts[1] } = query;
  if (anchor !== undefined) return counts[0] === counts[1] ? { dummies: [], visits: [...counts] } : undefined;
  const isOdd = length & 1;
  let colour = Number(counts[1] > counts[0]);
  if (first !== undefined) colour = colouring.of(first);
  else if (lasts?.length) colour = colouring.of(lasts[0]) ^ isOdd ^ 1;
  const visits = [0, 1].map((own) => (length + Number(own === colour)) >> 1);
  if (visits[0] > counts[0] || visits[1] > counts[1]) return undefined;

  if (otherEndColour(visits[0] - visits[1], colour) === colour) {
    const isFree = first === undefined || lasts === undefined;
    return { dummies: [{ colour, neighbours: isFree ? vertices : new Set([first, ...lasts]) }], visits };
  }
  const dummies = [
    { colour, neighbours: first === undefined ? vertices : [first] },
    { colour: 1 - colour, neighbours: lasts ?? vertices },
  ];
  return { dummies, visits };
}

/** Without a `first`, `lasts` is one vertex at most, or all of one colour. Undefined if colour rules a path out. */
export function networkOf(adjacency: Adjacency, query: Query, budget: Budget): Network | undefined {
  const { first, lasts } = query;
  const { graph, vertices, exits } = adjacency;
  const { colouring = graph.colouring, bridges = [] } = query.bridged ?? {};
  if (!colouring || query.isSplit) {
    const split = splitNetworkOf(adjacency, query, budget);
    return { ...split, ...incidence(split.degrees.length, split, budget) };
  }
  const firstDummy = vertices.length;
  const numberOf = new Int32Array(exits.length).fill(-1);
  const colours = new Uint8Array(firstDummy + bridges.length + 4);
  const counts = [0, 0];
  for (const [square] of bridges) counts[1 - colouring.of(square)]++;
  let edgeEnds = 0;
  for (let vertex = 0; vertex < firstDummy; vertex++) {
    numberOf[vertices[vertex]] = vertex;
    colours[vertex] = colouring.of(vertices[vertex]);
    counts[colours[vertex]]++;
    edgeEnds += degreeOf(adjacency, vertices[vertex]);
    budget.tick();
  }
  const ends = dummiesFor(vertices, colouring, query, counts);
  if (!ends) return undefined;
  const { dummies, visits } = ends;
  const spareColours = [0, 1].filter((colour) => counts[colour] > visits[colour]);
  const firstSlack = firstDummy + dummies.length + bridges.length;
  const degrees = new Int32Array(firstSlack + spareColours.length).fill(2);

  const room = edgeEnds / 2 + (spareColours.length > 0 ? 3 : 1) * firstDummy + 1 + 2 * bridges.length;
  const near = new Int32Array(room);
  const across = new Int32Array(room);
  let edges = 0;
  const join = (from: number, to: number): number => {
    near[edges] = from;
    across[edges] = from ^ to;
    return edges++;
  };
  for (let vertex = 0; vertex < firstDummy; vertex++) {
    for (let rest = exits[vertices[vertex]]; rest !== 0; rest = laterMoves(adjacency, rest)) {
      const other = numberOf[firstMove(adjacency, vertices[vertex], rest)];
      if (other > vertex && colours[other] !== colours[vertex]) join(vertex, other);
    }
    budget.tick();
  }

  const firstDummyEdge = edges;
  const fixed = [first, lasts?.length === 1 ? lasts[0] : undefined].filter((square) => square !== undefined);
  const required: number[] = [];
  for (const [place, { colour, neighbours }] of dummies.entries()) {
    colours[firstDummy + place] = 1 - colour;
    for (const square of neighbours) {
      const vertex = numberOf[square];
      if (vertex < 0 || colours[vertex] !== colour) continue;
      const edge = join(vertex, firstDummy + place);
      if (fixed.includes(square)) required.push(edge);
      budget.tick();
    }
  }
  if (required.length < fixed.length) return undefined;
  if (dummies.length === 2) required.push(join(firstDummy, firstDummy + 1));
  for (const [at, bridge] of bridges.entries()) {
    colours[firstSlack - 1 - at] = 1 - colouring.of(bridge[0]);
    for (const square of bridge) required.push(join(numberOf[square], firstSlack - 1 - at));
  }

  const firstSlackEdge = edges;
  for (const [place, colour] of spareColours.entries()) {
    colours[firstSlack + place] = 1 - colour;
    degrees[firstSlack + place] = 2 * (counts[colour] - visits[colour]);
    for (let vertex = 0; vertex < firstDummy; vertex++) {
      for (let twice = 0; twice < 2 && colours[vertex] === colour; twice++) join(vertex, firstSlack + place);
    }
  }

  const cycleLength = visits[0] + visits[1] + dummies.length;
  const joined = { near: near.subarray(0, edges), across: across.subarray(0, edges) };
  const firsts = { firstDummy, firstSlack, firstDummyEdge, firstSlackEdge };
  const lists = incidence(degrees.length, joined, budget);
  const network = { query, adjacency, cycleLength, colours, degrees, required, ...firsts, ...joined, ...lists };
  for (const [a, b] of query.required?.edges ?? [])
    if (colouring.of(a) !== colouring.of(b)) required.push(edgeBetween(network, numberOf[a], numberOf[b]));
  return network;
}

/** A counting sort of the edges by vertex. */
function incidence(
  vertices: number,
  { near, across }: Pick<Network, "near" | "across">,
  budget: Budget,
): Pick<Network, "starts" | "incident"> {
  const starts = new Int32Array(vertices + 1);
  const incident = new Int32Array(2 * near.length);
  for (let edge = 0; edge < near.length; edge++) {
    starts[near[edge]]++;
    starts[near[edge] ^ across[edge]]++;
    budget.tick();
  }
  for (let vertex = 1; vertex <= vertices; vertex++) starts[vertex] += starts[vertex - 1];
  for (let edge = near.length - 1; edge >= 0; edge--) {
    incident[--starts[near[edge]]] = edge;
    incident[--starts[near[edge] ^ across[edge]]] = edge;
    budget.tick();
  }
  return { starts, incident };
}

/** The edge between two vertices, or -1. The earlier vertex's edges are scanned, since a dummy has very many. */
export function edgeBetween({ starts, incident, across }: Network, a: number, b: number): number {
  const from = Math.min(a, b);
  for (let at = starts[from]; at < starts[from + 1]; at++) if (across[incident[at]] === (a ^ b)) return incident[at];
  return -1;
}

/** An edge's two vertices, the earlier first. */
export const endsOf = ({ near, across }: Network, edge: number): number[] => [near[edge], near[edge] ^ across[edge]];

/** The squares that an edge joins. It must come before `firstDummyEdge`. */
export function squaresOfEdge({ adjacency: { vertices }, near, across }: Network, edge: number): Edge {
  return [vertices[near[edge]], vertices[near[edge] ^ across[edge]]];
}

/** The other edge of a pair to a slack vertex. */
export const twinOf = ({ firstSlackEdge }: Network, edge: number): number =>
  firstSlackEdge + ((edge - firstSlackEdge) ^ 1);

/**
 * The squares along a Hamiltonian cycle of the network, from the path's first square or from the anchor. `links` has
 * each vertex's two edges, from `2 * vertex` on. The result may be written in `room`, which must have just its length.
 */
export function pathAlong(network: Network, links: Int32Array, room?: Int32Array): Int32Array {
  if (network.isSplit) return directedPathAlong(network, links);
  const { query, adjacency, across, firstDummy, firstSlack, cycleLength } = network;
  const { anchor, first, lasts } = query;
  const { vertices } = adjacency;
  let vertex = anchor === undefined ? firstDummy : vertices.indexOf(anchor);
  let edge = links[2 * vertex];
  const path = room ?? new Int32Array(cycleLength - (firstSlack - firstDummy));
  for (let at = 0; at < path.length; vertex ^= across[edge]) {
    if (vertex < firstDummy) path[at++] = vertices[vertex];
    edge ^= links[2 * vertex] ^ links[2 * vertex + 1];
  }
  const isBackwards = first === undefined ? lasts?.[0] === path[0] : first !== path[0];
  return isBackwards ? path.reverse() : path;
}
