// A graph of up to 64 vertices as the kernels see it: renumbered from 0 to 63, with sets of them as bitboards.

import type { Edge } from "./edge-set.js";
import type { Graph } from "./graph.js";

export const MAX_VERTICES = 64;

/** Bit `v` is vertex `v`. */
export type VertexSet = bigint;

/**
 * Where there are two colours, dark vertices are numbered up from 0 and light ones up to 63. So unless a colour has
 * more than 32, each half of a bitboard holds one colour, which makes the TypeScript kernels twice as fast.
 */
export interface BitboardGraph {
  /** In the order of their squares. */
  readonly vertices: readonly number[];
  readonly squareOf: readonly number[];
  readonly vertexOf: ReadonlyMap<number, number>;
  /** Each vertex's neighbours, as the low and then the high half of a bitboard. */
  readonly adjacency: Int32Array;
  readonly all: VertexSet;
  readonly isBipartite: boolean;
  /** Every vertex, if there are no colours. */
  readonly dark: VertexSet;
}

/** Callers mostly ask about one board many times over, and building its table costs more than finding a tour. */
let latest: { graph: Graph; bitboard: BitboardGraph } | undefined;

export function bitboardOf(graph: Graph): BitboardGraph {
  if (!latest?.graph.equals(graph)) latest = { graph, bitboard: build(graph) };
  return latest.bitboard;
}

function build(graph: Graph): BitboardGraph {
  const { colouring, vertexCount } = graph;
  const lights = colouring ? (vertexCount - colouring.excess) / 2 : 0;
  const nextVertex = [0, MAX_VERTICES - lights];
  const squareOf = new Array<number>(MAX_VERTICES).fill(0);
  const vertexOf = new Map<number, number>();
  const vertices = graph.vertices().map((square) => {
    const vertex = nextVertex[colouring?.of(square) ?? 0]++;
    squareOf[vertex] = square;
    vertexOf.set(square, vertex);
    return vertex;
  });

  const adjacency = new Int32Array(2 * MAX_VERTICES);
  // Every edge has a dark end.
  for (let vertex = 0; vertex < nextVertex[0]; vertex++) {
    for (const square of graph.movesFrom(squareOf[vertex])) {
      const other = vertexOf.get(square);
      if (other !== undefined && !graph.removed.has(squareOf[vertex], square)) addEdge(adjacency, vertex, other);
    }
  }
  const dark = (1n << BigInt(nextVertex[0])) - 1n;
  const light = ((1n << BigInt(lights)) - 1n) << BigInt(MAX_VERTICES - lights);
  return { vertices, squareOf, vertexOf, adjacency, all: dark | light, isBipartite: colouring !== undefined, dark };
}

/** Adds an edge to a table that is laid out as a graph's adjacency. */
export function addEdge(rows: Int32Array, a: number, b: number): void {
  rows[2 * a + (b >> 5)] |= 1 << b;
  rows[2 * b + (a >> 5)] |= 1 << a;
}

/** Shared, so it must not be changed. */
export const NO_ROWS: Int32Array = /* @__PURE__ */ new Int32Array(2 * MAX_VERTICES);

/** Such a table of some edges between squares. */
export function rowsOf(graph: BitboardGraph, edges: readonly Edge[]): Int32Array {
  const rows = edges.length > 0 ? NO_ROWS.slice() : NO_ROWS;
  for (const [a, b] of edges) addEdge(rows, vertexAt(graph, a), vertexAt(graph, b));
  return rows;
}

const fromHalves = (low: number, high: number): VertexSet => (BigInt(high >>> 0) << 32n) | BigInt(low >>> 0);

export const rowAt = (rows: Int32Array, vertex: number): VertexSet =>
  fromHalves(rows[2 * vertex], rows[2 * vertex + 1]);
export const only = (vertex: number): VertexSet => 1n << BigInt(vertex);
export const lowHalf = (set: VertexSet): number => Number(BigInt.asIntN(32, set));
export const highHalf = (set: VertexSet): number => Number(BigInt.asIntN(32, set >> 32n));

/** The vertex of a square that is known to be in the graph. */
export const vertexAt = (graph: BitboardGraph, square: number): number => graph.vertexOf.get(square) as number;

/** The set of those squares that are in the graph. */
export function setOf(graph: BitboardGraph, squares: readonly number[]): VertexSet {
  const halves = [0, 0];
  for (const square of squares) {
    const vertex = graph.vertexOf.get(square);
    if (vertex !== undefined) halves[vertex >> 5] |= 1 << vertex;
  }
  return fromHalves(halves[0], halves[1]);
}

export function members(set: VertexSet): number[] {
  return listHalves(lowHalf(set), highHalf(set));
}

export function adjacent({ adjacency }: BitboardGraph, vertex: number): number[] {
  return listHalves(adjacency[2 * vertex], adjacency[2 * vertex + 1]);
}

function listHalves(low: number, high: number): number[] {
  const vertices: number[] = [];
  for (; low !== 0; low &= low - 1) vertices.push(31 - Math.clz32(low & -low));
  for (; high !== 0; high &= high - 1) vertices.push(63 - Math.clz32(high & -high));
  return vertices;
}

export function sizeOf(set: VertexSet): number {
  let size = 0;
  for (let low = lowHalf(set); low !== 0; low &= low - 1) size++;
  for (let high = highHalf(set); high !== 0; high &= high - 1) size++;
  return size;
}
