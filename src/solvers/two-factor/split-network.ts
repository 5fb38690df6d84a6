// A graph with odd cycles has no two-colouring, but its directed tours are the Hamiltonian cycles of a graph that does.
// Each square is split into an _entry_, which is light, and an _exit_, which is dark, with a required edge between
// them. A move leads from one square's exit to another square's entry.
//
// The dummy is split likewise. A required move may be made either way, so it passes through a split vertex of its own.

import type { Adjacency } from "../../graph/adjacency.js";
import { degreeOf, neighboursIn } from "../../graph/adjacency.js";
import type { Budget } from "../../runtime/budget.js";
import type { Network, Query } from "./network.js";

/** The square of a vertex that stands for a required move. */
const NO_SQUARE = -1;

/**
 * Node n has the entry 2n and the exit 2n + 1. A square that the path leaves out keeps the edge between the two, and each of
 * them has its other edge to a slack vertex.
 */
export function splitNetworkOf(
  adjacency: Adjacency,
  query: Query,
  budget: Budget,
): Omit<Network, "starts" | "incident"> {
  const { anchor, first, lasts, length = adjacency.vertices.length } = query;
  const { vertices, exits } = adjacency;
  const moves = query.required?.edges ?? [];
  const dummy = vertices.length + moves.length;
  const nodes = dummy + Number(anchor === undefined);
  const nodeOf = new Int32Array(exits.length).fill(-1);
  for (const [node, square] of vertices.entries()) nodeOf[square] = node;

  const room = vertices.reduce((sum, square) => sum + degreeOf(adjacency, square) + 4, nodes + 4 * moves.length);
  const [near, across] = [new Int32Array(room), new Int32Array(room)];
  let edges = 0;
  const join = (from: number, to: number): number => {
    near[edges] = Math.min(2 * from + 1, 2 * to);
    across[edges] = (2 * from + 1) ^ (2 * to);
    return edges++;
  };
  const required: number[] = [];
  for (const [node, square] of vertices.entries()) {
    required.push(join(node, node));
    for (const other of neighboursIn(adjacency, square))
      if (!query.required?.has(square, other) && !query.barred?.has(square, other)) join(node, nodeOf[other]);
    budget.tick();
  }
  for (const [at, move] of moves.entries()) {
    const node = vertices.length + at;
    required.push(join(node, node));
    for (const square of move) {
      join(nodeOf[square], node);
      join(node, nodeOf[square]);
    }
  }
  const firstDummyEdge = edges;
  if (anchor === undefined) {
    for (const square of first === undefined ? vertices : [first]) join(dummy, nodeOf[square]);
    for (const square of lasts ?? vertices) if (nodeOf[square] >= 0) join(nodeOf[square], dummy);
    required.push(join(dummy, dummy));
  }
  const firstSlackEdge = edges;
  const spare = vertices.length - length;
  for (let vertex = 0; spare > 0 && vertex < 2 * vertices.length; vertex++) {
    near[edges] = vertex;
    across[edges++] = vertex ^ (2 * nodes + 1 - (vertex & 1));
  }
  const size = 2 * nodes + (spare > 0 ? 2 : 0);

  const squares = new Int32Array(2 * dummy).map((_, vertex) => vertices[vertex >> 1] ?? NO_SQUARE);
  return {
    query,
    adjacency: { ...adjacency, vertices: squares },
    isSplit: true,
    cycleLength: 2 * (nodes - spare),
    firstDummy: 2 * dummy,
    firstSlack: 2 * nodes,
    colours: new Uint8Array(size).map((_, vertex) => 1 - (vertex & 1)),
    degrees: new Int32Array(size).fill(2).fill(spare, 2 * nodes),
    near: near.subarray(0, edges),
    across: across.subarray(0, edges),
    firstDummyEdge,
    firstSlackEdge,
    required,
  };
}

/** The exit from which a cycle is read: the anchor's, or the dummy's. */
export function firstExit({ query, adjacency, firstDummy }: Network): number {
  return (query.anchor === undefined ? firstDummy : adjacency.vertices.indexOf(query.anchor)) + 1;
}

/** As `pathAlong`. */
export function directedPathAlong(network: Network, links: Int32Array): Int32Array {
  const { adjacency, across, cycleLength } = network;
  const path: number[] = [];
  for (let left = cycleLength, exit = firstExit(network); left > 0; left -= 2) {
    if ((adjacency.vertices[exit] ?? NO_SQUARE) !== NO_SQUARE) path.push(adjacency.vertices[exit]);
    // An exit's edges lead to its own entry and to the next entry, so the xor of the two leads to the next exit.
    exit ^= across[links[2 * exit]] ^ across[links[2 * exit + 1]];
  }
  return Int32Array.from(path);
}
