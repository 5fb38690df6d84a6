// Reads a graph that the caller gives as a list of edges.

import { KnightwiseError, quote, refuse, requireObject } from "../error.js";
import { ArcSet, NO_ARCS } from "../graph/arc-set.js";
import type { Edge } from "../graph/edge-set.js";
import type { Point } from "../graph/plane.js";
import type { Budget } from "../runtime/budget.js";
import { grouped } from "../words.js";
import type { Name, NamedGraph } from "./types.js";

/** A named graph that has been checked. */
export interface Named {
  /** A frozen copy of what the caller gave. */
  readonly given: NamedGraph;
  readonly names: readonly string[];
  readonly indexOf: ReadonlyMap<string, number>;
  /** Each vertex's neighbours in order, whichever way their edges lead. */
  readonly neighbours: readonly Int32Array[];
  /** The moves that a directed graph has only the other way. */
  readonly barred: ArcSet;
  /** Where each vertex lies, by its index. */
  readonly at: readonly Point[] | undefined;
}

/** A `Map` holds little more than 16 million keys, and the searches take 5 million vertices. */
const MOST_EDGES = 5_000_000;

export const isName = (value: unknown): value is Name =>
  typeof value === "string" ? value !== "" : Number.isFinite(value);

/** A hub may have very many neighbours, so the shorter list is searched. */
export const areJoined = ({ neighbours }: Named, a: number, b: number): boolean =>
  neighbours[a].length < neighbours[b].length ? neighbours[a].includes(b) : neighbours[b].includes(a);

function toPoint(at: NonNullable<NamedGraph["at"]>, name: string): Point {
  if (!Object.hasOwn(at, name)) throw new KnightwiseError("bad-board", `graph.at has no point for ${quote(name)}`);
  const point = at[name];
  if (!Array.isArray(point) || point.length !== 2 || !point.every(Number.isFinite))
    refuse("bad-board", `the point of ${quote(name)} in graph.at`, "two numbers such as [3, 4]", point);
  return Object.freeze([point[0], point[1]]);
}

function checkShape(graph: NamedGraph): void {
  requireObject("bad-board", "graph", graph);
  const { edges, vertices = [], directed = false, at = {}, ...others } = graph;
  for (const key in others) refuse("bad-board", "each key of graph", "edges, vertices, directed or at", key);
  if (!Array.isArray(edges)) refuse("bad-board", "graph.edges", 'an array of pairs such as [["A", "B"]]', edges);
  if (!Array.isArray(vertices)) refuse("bad-board", "graph.vertices", "an array of names", vertices);
  if (typeof directed !== "boolean") refuse("bad-board", "graph.directed", "true or false", directed);
  requireObject("bad-board", "graph.at", at);
  if (Math.max(edges.length, vertices.length) > MOST_EDGES)
    throw new KnightwiseError("too-large", `a graph takes at most ${grouped(MOST_EDGES)} edges, and as many vertices`);
  if (edges.length + vertices.length === 0) throw new KnightwiseError("bad-board", "the graph has no vertex");
}

export function toNamed(graph: NamedGraph, budget?: Budget): Named {
  checkShape(graph);
  const indexOf = new Map<string, number>();
  const lists: number[][] = [];
  function vertexOf(name: Name): number {
    if (!isName(name)) refuse("bad-board", "each vertex of graph", "a name or a number", name);
    if (!indexOf.has(String(name))) indexOf.set(String(name), lists.push([]) - 1);
    return indexOf.get(String(name)) as number;
  }
  const vertices = graph.vertices && [...graph.vertices];
  for (const name of vertices ?? []) vertexOf(name);
  const arcs: Edge[] = [];
  const edges = Array.from(graph.edges, (edge) => {
    if (!Array.isArray(edge) || edge.length !== 2)
      refuse("bad-board", "each edge of graph", 'two names such as ["A", "B"]', edge);
    const [from, to] = [vertexOf(edge[0]), vertexOf(edge[1])];
    if (from !== to) {
      lists[from].push(to);
      lists[to].push(from);
      if (graph.directed) arcs.push([from, to]);
    }
    budget?.tick();
    return Object.freeze([edge[0], edge[1]] as const);
  });
  const names = [...indexOf.keys()];
  const points = graph.at;
  const at = points && names.map((name) => toPoint(points, name));
  const given = {
    ...(vertices && { vertices: Object.freeze(vertices) }),
    edges: Object.freeze(edges),
    ...(graph.directed && { directed: true }),
    ...(at && { at: Object.freeze(Object.fromEntries(names.map((name, vertex) => [name, at[vertex]]))) }),
  };
  return {
    given: Object.freeze(given),
    names,
    indexOf,
    neighbours: lists.map((list) => Int32Array.from(new Set(list)).sort()),
    barred: graph.directed ? new ArcSet(new ArcSet(arcs).missingReverses()) : NO_ARCS,
    at,
  };
}
