// On a graph with two colours and no one-way moves, the searches that find tours can be asked for a path of any one
// length. The lengths are tried from the bound downwards, with more steps for each in every round.

import { adjacencyOf } from "../../graph/adjacency.js";
import { bitboardOf, MAX_VERTICES, NO_ROWS, setOf, vertexAt } from "../../graph/bitboard.js";
import type { Colouring } from "../../graph/colouring.js";
import type { Graph } from "../../graph/graph.js";
import type { SearchOptions } from "../../input/options.js";
import type { Budget } from "../../runtime/budget.js";
import type { Random } from "../../runtime/random.js";
import { pathByCycleMerging } from "./by-cycle-merging.js";
import { PathFinder } from "./path-finder.js";
import type { Incumbent, Method, PathQuestion } from "./question.js";

const FIRST_STEPS = 16;
/** The work of a slice of the kernel, and of a step of cycle merging for each vertex. */
const WORK = { slice: 250, vertex: 0.5 };

/** Some of the paths that follow the opening. An end that is left out may be anywhere. */
interface Part {
  readonly first?: number;
  readonly lasts?: readonly number[];
  /** The vertices that these paths avoid. */
  readonly avoided: readonly number[];
}

/** Parts that hold a path of `length` vertices between them, if there is any. */
function* partsOf(question: PathQuestion, firsts: readonly number[], length: number, free: Graph): Generator<Part> {
  const { opening, end, closed } = question;
  if (opening.length > 0) {
    const lasts = end === undefined ? (closed ? free.neighbours(opening[0]) : undefined) : [end];
    yield { first: opening.at(-1), lasts, avoided: [] };
    return;
  }
  const colouring = free.colouring as Colouring;
  const sides = [0, 1].map((colour) => free.vertices().filter((vertex) => colouring.of(vertex) === colour));
  const [fewer] = sides.toSorted((a, b) => a.length - b.length);
  if (closed) {
    // Half of a loop's vertices have each colour, so the loop cannot avoid many of the scarcer one.
    const anchors = fewer.sort((a, b) => free.neighbours(b).length - free.neighbours(a).length);
    for (let at = 0; at <= anchors.length - length / 2; at++)
      yield { first: anchors[at], lasts: free.neighbours(anchors[at]), avoided: anchors.slice(0, at) };
  } else if (free.vertexCount <= MAX_VERTICES) {
    for (const first of firsts) yield { first, avoided: [] };
  } else {
    // A path of an even length has an end of each colour.
    for (const lasts of length & 1 ? sides : [fewer]) if (lasts.length > 0) yield { lasts, avoided: [] };
  }
}

/** `firsts` are where a path may begin if there is no opening. */
export function* byLengths(
  question: PathQuestion,
  best: Incumbent,
  firsts: readonly number[],
  { options, random, budget }: { options: SearchOptions; random: Random; budget: Budget },
): Method {
  const { graph, opening, end, closed, lists } = question;
  const prefix = opening.slice(0, -1);
  const free = graph.without(prefix);
  if (!free.colouring || lists.isDirected || lists.hasCrossings || (end ?? -1) === opening.at(-1)) return;
  const isSmall = free.vertexCount <= MAX_VERTICES;
  const stepWork = isSmall ? WORK.slice : WORK.vertex * free.vertexCount;

  function search({ first, lasts, avoided }: Part, length: number, steps: number): number[] | "none" | "unknown" {
    if (!isSmall) {
      const adjacency = adjacencyOf(free.without(avoided));
      const finding = pathByCycleMerging(adjacency, { first, lasts, length }, random, steps, budget);
      return typeof finding === "string" ? finding : Array.from(finding);
    }
    const bitboard = bitboardOf(free);
    const finder = new PathFinder({ graph: bitboard, required: NO_ROWS }, options, budget.limitedTo(steps));
    const all = bitboard.all ^ setOf(bitboard, avoided);
    const finding = finder.search(
      all,
      vertexAt(bitboard, first as number),
      lasts ? setOf(bitboard, lasts) : all,
      length,
    );
    return typeof finding === "string" ? finding : Array.from(finding, (vertex) => bitboard.squareOf[vertex]);
  }

  /** For each length, the indices of the parts that are known to have no path of that length. */
  const ruledOut = new Map<number, Set<number>>();
  function* isRuledOut(length: number, steps: number): Generator<number, boolean> {
    const empty = ruledOut.get(length) ?? new Set();
    ruledOut.set(length, empty);
    let parts = 0;
    for (const part of partsOf(question, firsts, length, free)) {
      if (length <= best.path.length) return false;
      if (empty.has(parts++)) continue;
      const finding = search(part, length - prefix.length, steps);
      if (finding === "none") empty.add(parts - 1);
      else if (finding !== "unknown") best.offer([...prefix, ...finding]);
      yield stepWork * (finding === "unknown" ? steps : 1);
    }
    return empty.size === parts;
  }

  // Where the last square is free, a longer path would begin with a shorter one.
  const isMonotone = end === undefined && !closed;
  const shortest = (): number => Math.max(best.path.length, opening.length, 1) + 1;
  for (let steps = FIRST_STEPS; shortest() <= best.most; steps *= 4) {
    for (let length = best.most, stride = 1; length >= shortest(); ) {
      const isNone = yield* isRuledOut(length, steps);
      if (isNone && (isMonotone || length >= best.most)) best.limit(length - 1);
      if (!isNone) stride *= 2;
      const next = Math.min(best.most, best.possible(length - (isNone ? 1 : stride)));
      length = isMonotone && length > shortest() ? Math.max(next, shortest()) : next;
    }
    yield stepWork;
  }
}
