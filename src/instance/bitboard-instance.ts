// An instance of up to 64 vertices as the kernels take it. The kernels know only paths, so a cycle's anchor is taken
// out, and the rest of the cycle is a path between two of the anchor's neighbours.

import type { BitboardGraph, VertexSet } from "../graph/bitboard.js";
import {
  adjacent,
  bitboardOf,
  MAX_VERTICES,
  members,
  NO_ROWS,
  only,
  rowAt,
  rowsOf,
  setOf,
  sizeOf,
  vertexAt,
} from "../graph/bitboard.js";
import { signOf } from "../graph/colouring.js";
import type { Edge } from "../graph/edge-set.js";
import type { FactorProblem } from "../graph/factor-problem.js";
import { withFixedEdges } from "../graph/factor-problem.js";
import type { Indices } from "../graph/types.js";
import type { Instance } from "./instance.js";
import { otherEndColour } from "./parity.js";

/** A tour is `lead`, then a path over `body` from one of `firsts` to a vertex that `lastsFrom` allows, then `trail`. */
export interface BitboardInstance {
  readonly instance: Instance;
  readonly graph: BitboardGraph;
  /** Each vertex's required neighbours, laid out as the graph's adjacency. */
  readonly required: Int32Array;
  readonly body: VertexSet;
  readonly bodyLength: number;
  readonly firsts: readonly number[];
  readonly lasts: VertexSet;
  readonly lead: readonly number[];
  readonly trail: readonly number[];
}

export const fitsBitboard = ({ graph }: Instance): boolean => graph.vertexCount <= MAX_VERTICES;

export function onBitboard(instance: Instance): BitboardInstance {
  const { anchor, first, prefix, end } = instance;
  const graph = bitboardOf(instance.graph);
  const required = rowsOf(graph, instance.required.edges);
  const bodyLength = graph.vertices.length - Number(anchor !== undefined);
  if (anchor === undefined) {
    const firsts = first === undefined ? graph.vertices : [vertexAt(graph, first)];
    const lasts = instance.lasts ? setOf(graph, instance.lasts) : graph.all;
    return { instance, graph, required, body: graph.all, bodyLength, firsts, lasts, lead: prefix, trail: [] };
  }
  const body = graph.all ^ only(vertexAt(graph, anchor));
  const firsts = adjacent(graph, vertexAt(graph, anchor));
  const lasts = rowAt(graph.adjacency, vertexAt(graph, anchor));
  const [lead, trail] = anchor === end ? [[], [anchor]] : [[anchor], []];
  return { instance, graph, required, body, bodyLength, firsts, lasts, lead, trail };
}

/** The lasts that colour and the required edges allow for a path from `first`. */
export function lastsFrom(
  { instance, graph, required, body, bodyLength, lasts }: BitboardInstance,
  first: number,
): VertexSet {
  const { anchor } = instance;
  const { colouring } = instance.graph;
  if (bodyLength > 1) lasts &= ~only(first);
  if (colouring) {
    const excess = colouring.excess - (anchor === undefined ? 0 : signOf(colouring, anchor));
    const colour = otherEndColour(excess, colouring.of(graph.squareOf[first]));
    if (colour === undefined) return 0n;
    lasts &= colour === 0 ? graph.dark : ~graph.dark;
  }
  if (instance.required.size === 0) return lasts;

  const isInterior = (vertex: number): boolean => sizeOf(rowAt(required, vertex) & body) > 1;
  if (isInterior(first)) return 0n;
  for (const last of members(lasts)) if (isInterior(last)) lasts ^= only(last);
  for (const square of anchor === undefined ? [] : instance.required.at(anchor)) {
    if (vertexAt(graph, square) !== first) lasts &= only(vertexAt(graph, square));
  }
  return lasts;
}

/** Writes into `tours`, from `at` on, the whole tour made by the path of vertices that begins at `paths[from]`. */
export function writeTour(
  bitboard: BitboardInstance,
  paths: Uint8Array,
  from: number,
  tours: Indices,
  at: number,
): void {
  const { graph, lead, trail, bodyLength } = bitboard;
  for (const square of lead) tours[at++] = square;
  for (let step = from; step < from + bodyLength; step++) tours[at++] = graph.squareOf[paths[step]];
  for (const square of trail) tours[at++] = square;
}

/** The Hamiltonian paths of `body` between two vertices, as a choice of edges. */
export function factorProblemOf(
  { graph, required }: BitboardInstance,
  body: VertexSet,
  first: number,
  last: number,
): FactorProblem {
  const needs = new Uint8Array(MAX_VERTICES);
  const vertices = members(body);
  for (const vertex of vertices) needs[vertex] = vertex === first || vertex === last ? 1 : 2;
  const edgesIn = (rows: Int32Array): Edge[] =>
    vertices.flatMap((a) => members(rowAt(rows, a) & body).flatMap((b): Edge[] => (a < b ? [[a, b]] : [])));
  return withFixedEdges(needs, edgesIn(graph.adjacency), required === NO_ROWS ? [] : edgesIn(required));
}
