// The longest path where the frontier is narrow, or where a ban on crossings leaves it few states. One sweep of a
// relaxation bounds every state (sweep/degree-spec.ts). Ever wider beams then find the path and prove it (sweep/beam.ts).

import { KnightwiseError } from "../../error.js";
import { adjacencyOf } from "../../graph/adjacency.js";
import type { Edge } from "../../graph/edge-set.js";
import { EdgeSet, edgesAlong, NO_EDGES } from "../../graph/edge-set.js";
import type { Graph } from "../../graph/graph.js";
import { narrowOrder } from "../../graph/narrow-order.js";
import { MemoryBudget } from "../../runtime/memory.js";
import { bestWalk, relaxationOf } from "../sweep/beam.js";
import type { Degrees } from "../sweep/degree-spec.js";
import { degreeSpec } from "../sweep/degree-spec.js";
import { diagramOf } from "../sweep/diagram.js";
import { directedSpec } from "../sweep/directed-spec.js";
import { Schedule } from "../sweep/schedule.js";
import type { Spec } from "../sweep/spec.js";
import { pathSpec } from "../sweep/spec.js";
import type { Incumbent, Method, PathQuestion } from "./question.js";

/** The widest frontier, with crossings allowed and without. The knight's on 10x10 is 21. */
const WIDEST = { crossed: 17, uncrossed: 40 };
/** Past these, a vertex has too many choices, and a walk too many edges. */
const [MOST_MOVES, MOST_VERTICES] = [32, 2 ** 15 - 1];
/** From this many states on, a layer tells whether the widest layers could fit. */
const TELLING_STATES = 2 ** 16;
const [FIRST_BEAM, BEAM_GROWTH] = [2 ** 8, 8];
/** The sweep is the one method that proves what it takes, so a slice is counted as much less work than it is. */
const SLICE_WORK = 100;

/** How many slots have been in use, after each step; or undefined if that passes `widest`. */
function widthsOf(graph: Graph, vertices: readonly number[], widest: number): number[] | undefined {
  const schedule = new Schedule({ graph, required: NO_EDGES }, () => "never");
  const widths: number[] = [];
  for (const vertex of vertices) {
    const { slot } = schedule.take(vertex);
    if (widths[widths.push(Math.max(widths.at(-1) ?? 0, slot + 1, schedule.slots.held.size)) - 1] > widest)
      return undefined;
  }
  return widths;
}

function orderOf({
  graph,
  lists,
  points,
}: PathQuestion): { vertices: readonly number[]; widths: number[] } | undefined {
  const along = (axis: number): number[] =>
    graph
      .vertices()
      .sort(
        (a, b) => (points && (points[a][axis] - points[b][axis] || points[a][1 - axis] - points[b][1 - axis])) ?? 0,
      );
  const widest = lists.hasCrossings ? WIDEST.uncrossed : WIDEST.crossed;
  const orders = lists.hasCrossings
    ? [along(1), along(0)]
    : [narrowOrder(adjacencyOf(graph), widest).vertices, Array.from(graph.nearOrder())];
  return orders
    .flatMap((vertices) => {
      const widths = vertices.length === graph.vertexCount && widthsOf(graph, vertices, widest);
      return widths ? [{ vertices, widths }] : [];
    })
    .sort((a, b) => (a.widths.at(-1) as number) - (b.widths.at(-1) as number))[0];
}

/** The opening's moves, and the closing move if that is known. */
const arcsMade = ({ opening, end, closed }: PathQuestion): Edge[] =>
  edgesAlong(closed && end !== undefined ? [end, ...opening] : opening);

function degreesOf(question: PathQuestion): Degrees {
  const { graph, opening, end, closed, lists } = question;
  const fixedEnds = closed ? [] : [opening[0], end].filter((vertex) => vertex !== undefined);
  return {
    graph,
    required: new EdgeSet(arcsMade(question)),
    fixedEnds,
    freeEnds: closed ? 0 : 2 - fixedEnds.length,
    anchor: closed ? opening[0] : undefined,
    crossedBy: (a, b) => lists.crossedBy(lists.edgeBetween(a, b)).map((edge) => lists.edges[edge]),
  };
}

function exactSpec(question: PathQuestion, vertices: readonly number[], width: number): Spec {
  const { graph, opening, end, closed, lists } = question;
  const spec = pathSpec(graph, vertices, width, closed);
  if (!lists.isDirected) return spec;
  const made = new Map(arcsMade(question));
  return directedSpec(spec, width, (from, to) => {
    if (from === undefined) return to === (opening[0] ?? to);
    if (to === undefined) return from === (end ?? from);
    return made.get(to) !== from && lists.mayLeave(from, lists.edgeBetween(from, to));
  });
}

/** The edges of a path or loop, read in the direction that the question allows. */
function pathAlong(question: PathQuestion, edges: EdgeSet): number[] {
  const { opening, closed, lists } = question;
  const first = opening[0] ?? edges.vertices().find((vertex) => closed || edges.at(vertex).length === 1);
  const path = [first];
  for (const vertex of path) {
    const next = edges.at(vertex).find((other) => other !== path.at(-2));
    if (next !== undefined && next !== first) path.push(next);
  }
  const arcs = edgesAlong(closed ? [...path, first] : path);
  const made = new Map(arcsMade(question));
  const isForward = arcs.every(([a, b]) => made.get(b) !== a && lists.mayLeave(a, lists.edgeBetween(a, b)));
  return isForward ? path : closed ? [first, ...path.slice(1).reverse()] : path.reverse();
}

function* sweepFor(question: PathQuestion, best: Incumbent): Generator<void, void> {
  const order = orderOf(question);
  if (!order) return;
  const { vertices, widths } = order;
  const width = widths[widths.length - 1];
  const memory = new MemoryBudget(undefined);
  let forecast = 0;
  const levels = yield* diagramOf(
    yield* degreeSpec(degreesOf(question), vertices),
    (states, arcBytes) => memory.require(8 * states + arcBytes + forecast),
    (at, _, after) => {
      // The number of states grows about as a power of the frontier's width.
      forecast = after < TELLING_STATES ? 0 : 100 * after ** (width / widths[at]);
      return 1;
    },
  );
  const relaxation = yield* relaxationOf(levels);
  memory.keep(levels.reduce((sum, { starts, arcs }) => sum + 1.5 * starts.byteLength + arcs.byteLength, 0));
  const vertexSurplus = Number(!question.closed);
  const exact = exactSpec(question, vertices, width);
  for (let beam = FIRST_BEAM; ; beam *= BEAM_GROWTH) {
    const floor = Math.max(0, best.path.length - vertexSurplus);
    const { edges, most } = yield* bestWalk(exact, relaxation, floor, beam, (bytes) => memory.require(bytes));
    if (edges.length > 0) best.offer(pathAlong(question, new EdgeSet(edges)));
    best.limit(most + vertexSurplus);
    yield;
  }
}

/** It gives up once it would not fit in memory. */
export function* bySweep(question: PathQuestion, best: Incumbent): Method {
  const { graph, opening, end } = question;
  if (graph.vertexCount > MOST_VERTICES || graph.mostMoves() > MOST_MOVES || (end ?? -1) === opening[0]) return;
  try {
    for (const _ of sweepFor(question, best)) yield SLICE_WORK;
  } catch (error) {
    if (!(error instanceof KnightwiseError && error.code === "too-large")) throw error;
  }
}
