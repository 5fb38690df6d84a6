// The searches that find tours can be asked for a path of any one length. The lengths are tried from the bound downwards,
// with more steps for each in every round.

import { adjacencyOf } from "../../graph/adjacency.js";
import { bitboardOf, MAX_VERTICES, NO_ROWS, setOf, vertexAt } from "../../graph/bitboard.js";
import type { Graph } from "../../graph/graph.js";
import type { SearchOptions } from "../../input/options.js";
import type { Budget } from "../../runtime/budget.js";
import type { Random } from "../../runtime/random.js";
import { pathByCycleMerging } from "./by-cycle-merging.js";
import { PathFinder } from "./path-finder.js";
import type { Incumbent, Method, PathQuestion } from "./question.js";

const FIRST_STEPS = 16;
/** The work of a slice of the kernel; and for each vertex, of making a network and of a step in it. */
const WORK = { slice: 100, network: 2, step: 0.1 };

type Finding = number[] | "none" | "unknown";

/** Some of the paths that follow the opening. An end that is left out may be anywhere. */
interface Part {
  readonly first?: number;
  readonly lasts?: readonly number[];
  /** The vertices that these paths avoid. */
  readonly avoided: readonly number[];
}

/** Parts that hold a path of `length` vertices between them, if there is any. */
function* partsOf(question: PathQuestion, firsts: readonly number[], length: number, free: Graph): Generator<Part> {
  const { opening, end, closed, lists } = question;
  const closersOf = (start: number): number[] =>
    free.neighbours(start).filter((last) => !lists.barred.has(last, start));
  if (opening.length > 0) {
    const lasts = end === undefined ? (closed ? closersOf(opening[0]) : undefined) : [end];
    yield { first: opening.at(-1), lasts, avoided: [] };
    return;
  }
  const { colouring } = free;
  const sides = (colouring ? [0, 1] : [undefined])
    .map((colour) => free.vertices().filter((vertex) => colouring?.of(vertex) === colour))
    .sort((a, b) => a.length - b.length);
  if (closed) {
    // A loop has as many vertices on each side, so it cannot avoid many of the smaller side's.
    const anchors = sides[0].sort((a, b) => lists.edgesAt[b].length - lists.edgesAt[a].length);
    for (let at = 0; at <= anchors.length - length / sides.length; at++)
      yield { first: anchors[at], lasts: closersOf(anchors[at]), avoided: anchors.slice(0, at) };
  } else if (colouring && free.vertexCount <= MAX_VERTICES) {
    for (const first of firsts) yield { first, avoided: [] };
  } else {
    // A path of an even length has an end of each colour, and without one-way moves either end can be the last.
    const isEitherWay = length % 2 === 0 && !lists.isDirected;
    for (const lasts of isEitherWay ? sides.slice(0, 1) : sides) if (lasts.length > 0) yield { lasts, avoided: [] };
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
  if (lists.hasCrossings || (end ?? -1) === opening.at(-1)) return;
  const prefix = opening.slice(0, -1);
  const free = graph.without(prefix);
  const fitsKernel = free.vertexCount <= MAX_VERTICES && free.colouring !== undefined;
  const stepWork = fitsKernel ? WORK.slice : WORK.step * free.vertexCount;

  function onBitboards({ first, lasts, avoided }: Part, length: number, steps: number): Finding {
    const bitboard = bitboardOf(free);
    const finder = new PathFinder({ graph: bitboard, required: NO_ROWS }, options, budget.limitedTo(steps));
    const all = bitboard.all ^ setOf(bitboard, avoided);
    const path = finder.search(all, vertexAt(bitboard, first as number), lasts ? setOf(bitboard, lasts) : all, length);
    return typeof path === "string" ? path : Array.from(path, (vertex) => bitboard.squareOf[vertex]);
  }

  function byMerging({ avoided, ...ends }: Part, length: number, steps: number, isSplit: boolean): Finding {
    const query = { ...ends, length, isSplit, barred: lists.barred };
    const path = pathByCycleMerging(adjacencyOf(free.without(avoided)), query, random, steps, budget);
    return typeof path === "string" ? path : Array.from(path);
  }

  /** With two colours, a search that passes over directions is much the quicker to show that there is no path. */
  function search(part: Part, length: number, steps: number): Finding {
    if (free.colouring) {
      const finding = fitsKernel ? onBitboards(part, length, steps) : byMerging(part, length, steps, false);
      if (finding === "none" || !lists.isDirected) return finding;
    }
    return byMerging(part, length, steps, true);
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
      yield WORK.network * free.vertexCount + stepWork * (finding === "unknown" ? steps : 1);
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
