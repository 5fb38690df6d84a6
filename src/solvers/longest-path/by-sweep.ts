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
import { SLICE_STATES } from "../sweep/executor.js";
import { Schedule } from "../sweep/schedule.js";
import type { Spec } from "../sweep/spec.js";
import { pathSpec } from "../sweep/spec.js";
import type { Incumbent, Method, PathQuestion } from "./question.js";

/** The widest frontier, with crossings allowed and without. The knight's on 10x10 is 21. */
const WIDEST = { crossed: 17, uncrossed: 40 };
/** Past these, a vertex has too many choices, and a walk too many edges. */
const [MOST_MOVES, MOST_VERTICES] = [32, 2 ** 15 - 1];
/** Low estimates of what a state takes, and of how the later layers compare with the latest one. */
const [BYTES_A_STATE, STATES_A_MS, SHARE_AHEAD] = [10, 6000, 0.5];
const [FIRST_BEAM, BEAM_GROWTH] = [2 ** 8, 8];
/** A state's work. Where crossings are banned no other method is likely to give a proof, so the sweep is charged a tenth. */
const WORK_A_STATE = { crossed: 0.3, uncrossed: 0.03 };
/** Where crossings are banned, this many states are not charged at all, which is enough for a small board. */
const HEAD_START = 2 ** 19;

/** The most slots in use. Counting stops once that passes `widest`. */
function widthOf(graph: Graph, vertices: readonly number[], widest: number): number {
  const schedule = new Schedule({ graph, required: NO_EDGES }, () => "never");
  let width = 0;
  for (let at = 0; at < vertices.length && width <= widest; at++)
    width = Math.max(width, schedule.take(vertices[at]).slot + 1, schedule.slots.held.size);
  return width;
}

/** Crossings are settled soonest by a sweep along a straight line. */
function orderOf({ graph, lists, points }: PathQuestion): { vertices: readonly number[]; width: number } | undefined {
  const widest = lists.hasCrossings ? WIDEST.uncrossed : WIDEST.crossed;
  const orders =
    lists.hasCrossings && points
      ? [1, 0].map((axis) =>
          graph
            .vertices()
            .sort((a, b) => points[a][axis] - points[b][axis] || points[a][1 - axis] - points[b][1 - axis]),
        )
      : [narrowOrder(adjacencyOf(graph), widest).vertices, Array.from(graph.nearOrder())];
  return orders
    .map((vertices) => ({ vertices, width: widthOf(graph, vertices, widest) }))
    .filter(({ vertices, width }) => vertices.length === graph.vertexCount && width <= widest)
    .sort((a, b) => a.width - b.width)[0];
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

/** Before each slice, `onLayer` has been told about how many states the latest layer has. */
function* sweepFor(
  question: PathQuestion,
  best: Incumbent,
  timeoutMs: number,
  onLayer: (states: number) => void,
): Generator<void, void> {
  const order = orderOf(question);
  if (!order) return;
  const { vertices, width } = order;
  const memory = new MemoryBudget(undefined);
  const levels = yield* diagramOf(
    yield* degreeSpec(degreesOf(question), vertices),
    (states, arcBytes) => {
      if (states > timeoutMs * STATES_A_MS) throw new KnightwiseError("too-large", "the sweep would take too long");
      memory.require(BYTES_A_STATE * states + arcBytes);
    },
    (at, _, states) => {
      onLayer(states);
      return SHARE_AHEAD * (vertices.length - at);
    },
  );
  const relaxation = yield* relaxationOf(levels);
  memory.keep(levels.reduce((sum, { starts, arcs }) => sum + 1.5 * starts.byteLength + arcs.byteLength, 0));
  const vertexSurplus = Number(!question.closed);
  const exact = exactSpec(question, vertices, width);
  for (let beam = FIRST_BEAM; best.path.length < best.most; beam *= BEAM_GROWTH) {
    onLayer(beam);
    const floor = Math.max(0, best.path.length - vertexSurplus);
    const { edges, most } = yield* bestWalk(exact, relaxation, floor, beam, (bytes) => memory.require(bytes));
    if (edges.length > 0) best.offer(pathAlong(question, new EdgeSet(edges)));
    // A path of one vertex has no walk. If the question allows one, the incumbent has had it from the outset.
    best.limit(most === 0 ? 0 : most + vertexSurplus);
    yield;
  }
}

/** It gives up once it clearly would not fit in memory, or in the time. That is judged without a clock. */
export function* bySweep(question: PathQuestion, best: Incumbent, timeoutMs = Infinity): Method {
  const { graph, opening, end, lists } = question;
  if (graph.vertexCount > MOST_VERTICES || graph.mostMoves() > MOST_MOVES || (end ?? -1) === opening.at(-1)) return;
  let sliceStates = FIRST_BEAM;
  const onLayer = (states: number): void => {
    sliceStates = Math.min(SLICE_STATES, FIRST_BEAM + states);
  };
  try {
    let uncharged = lists.hasCrossings ? HEAD_START : 0;
    for (const _ of sweepFor(question, best, timeoutMs, onLayer)) {
      uncharged -= sliceStates;
      yield uncharged > 0 ? 0 : sliceStates * WORK_A_STATE[lists.hasCrossings ? "uncrossed" : "crossed"];
    }
  } catch (error) {
    if (!(error instanceof KnightwiseError && error.code === "too-large")) throw error;
  }
}
