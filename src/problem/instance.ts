// Compiles a problem, once, to the only question that solvers know: a Hamiltonian cycle or path of a graph.

import { NO_CLUES } from "../board/clues.js";
import type { Edge } from "../board/edge-set.js";
import { EdgeSet, NO_EDGES } from "../board/edge-set.js";
import { newIndices } from "../board/grid.js";
import { isPlainKnight, mostMoves, neighbours } from "../board/moves.js";
import type { Symmetry } from "../board/symmetry.js";
import { TRIVIAL } from "../board/symmetry.js";
import type { Indices, Problem } from "../board/types.js";
import { automorphismsOf } from "../graph/automorphisms.js";
import { Graph } from "../graph/graph.js";
import type { CheckedProblem } from "./check.js";
import { checkProblem, fixedSquares } from "./check.js";
import { clashIn, cluesReadBothWays, withoutOuterClues } from "./clues.js";
import { contradictionIn } from "./contradictions.js";
import type { Reason } from "./reason.js";
import { actingPart, groupsOf } from "./symmetric.js";

/** What an instance may have that a solver must be written for. A solver declines each that it does not list. */
export type Feature =
  | "required edges"
  | "removed edges"
  | "odd cycles"
  /** Any graph but the plain knight's. */
  | "other moves"
  | "over 8 moves a square"
  | "clues"
  | "symmetry"
  | "voltages";

/** Where a Hamiltonian path may begin and finish. */
export interface Ends {
  /** Anywhere, if undefined. Each of these may be a vertex that no path can end on. */
  readonly first?: number;
  readonly lasts?: readonly number[];
}

export interface Instance extends Ends {
  readonly problem: CheckedProblem;
  /** If there is one, the rest means nothing. */
  readonly contradiction: Reason | undefined;
  readonly features: readonly Feature[];
  /** The squares still to visit and the knight's own, with the moves that a tour may make among them. */
  readonly graph: Graph;
  /** Edges of the graph. They form paths, or one Hamiltonian cycle. */
  readonly required: EdgeSet;
  /** If a cycle is asked for, a vertex whose place in the tour is settled: see `placeOfStep`. */
  readonly anchor: number | undefined;
  /** The squares that a tour visits before `first`. */
  readonly prefix: readonly number[];
  /** Whether a tour's reverse is another tour. A cycle runs either way from its anchor. */
  readonly reversible: boolean;
  /** For counting the lifts of a quotient's tours. */
  readonly voltages?: Voltages;
}

/** Makes a graph a multigraph whose edges are odd or even. */
export interface Voltages {
  /** For each of the edges between two neighbours, whether it is odd. */
  paritiesOf(a: number, b: number): readonly boolean[];
  /** Whether a cycle counts only if it has an odd number of odd edges. */
  readonly wantsOdd: boolean;
}

/** A square with two required moves can have no other. Removing those lets every solver prune by degree. */
function removedEdges({ grid, required, forbidden }: CheckedProblem): EdgeSet {
  const full = required.size > 1 ? required.vertices().filter((square) => required.at(square).length > 1) : [];
  const spare = full.flatMap((a) => neighbours(grid, a).flatMap((b): Edge[] => (required.has(a, b) ? [] : [[a, b]])));
  return spare.length > 0 ? new EdgeSet([...forbidden.edges, ...spare]) : forbidden;
}

function featuresOf(problem: CheckedProblem, { grid, removed, colouring }: Graph, required: EdgeSet): Feature[] {
  const features: Feature[] = [];
  if (required.size > 0) features.push("required edges");
  if (removed.size > 0) features.push("removed edges");
  if (!colouring) features.push("odd cycles");
  if (!isPlainKnight(grid)) features.push("other moves");
  if (mostMoves(grid) > 8) features.push("over 8 moves a square");
  if (problem.clues.length > 0) features.push("clues");
  // If all the squares lie on the axis of the mirror that is asked for, every tour has it.
  if (problem.symmetry && groupsOf(problem).every((group) => actingPart(problem.grid, group) !== TRIVIAL))
    features.push("symmetry");
  return features;
}

const graphOf = (problem: CheckedProblem): Graph => new Graph(problem.grid, removedEdges(problem));

/** `whole` is the graph of the problem without its opening, if that is at hand. */
export function compile(given: CheckedProblem, whole = graphOf(given)): Instance {
  const clash = given.clues.length > 0 ? clashIn(given, whole) : undefined;
  const problem = clash ? given : withoutOuterClues(given);
  const instance = lower(problem, whole, problem.closed && fixedSquares(problem).length <= 1);
  return clash ? { ...instance, contradiction: clash } : instance;
}

/** A closed problem with a start, as paths from there even if it could be asked as a cycle. */
export const pathsRound = (problem: CheckedProblem): Instance => lower(problem, graphOf(problem), false);

function lower(problem: CheckedProblem, whole: Graph, isCycle: boolean): Instance {
  const { opening, end, closed, clues } = problem;
  const prefix = opening.slice(0, -1);
  const graph = whole.without(prefix);
  let { required } = problem;
  let anchor: number | undefined;
  let lasts = end === undefined || isCycle ? undefined : [end];

  if (isCycle) {
    for (anchor = opening[0] ?? clues[0]?.square ?? end ?? 0; !graph.has(anchor); ) anchor++;
  } else if (closed) {
    // A closed tour whose direction is given is a path that finishes a move from its start. That move is no edge of it.
    const [start, second] = opening;
    const closers = second === undefined ? [] : required.at(start).filter((square) => square !== second);
    lasts = graph.neighbours(start).filter((last) => last === (end ?? last) && last === (closers[0] ?? last));
  }
  if (required.size > 0 && !isCycle) {
    const closing = closed && end !== undefined ? new EdgeSet([[opening[0], end]]) : NO_EDGES;
    required = new EdgeSet(required.edges.filter(([a, b]) => graph.has(a) && graph.has(b) && !closing.has(a, b)));
  }
  return {
    problem,
    contradiction: contradictionIn(problem),
    features: featuresOf(problem, graph, required),
    graph,
    required,
    anchor,
    first: isCycle ? undefined : opening.at(-1),
    lasts,
    prefix,
    reversible:
      (isCycle || (opening.length === 0 && end === undefined && graph.vertexCount > 1)) && cluesReadBothWays(problem),
  };
}

export const toInstance = (problem: Problem): Instance => compile(checkProblem(problem));

/** How many squares a whole tour has. */
export const tourLength = ({ prefix, graph }: Instance): number => prefix.length + graph.vertexCount;

/** The ends that are given, and not merely confined. */
export function fixedEnds({ first, anchor, problem: { end } }: Instance): number[] {
  return anchor === undefined ? [first, end].filter((vertex) => vertex !== undefined) : [];
}

/** Where a tour may start: everywhere, unless the problem says. */
export function startsOf({ problem: { opening }, graph }: Instance): number[] {
  return opening.length > 0 ? [opening[0]] : graph.vertices();
}

/** The same problem from one of its starts. */
export function startingOn(instance: Instance, start: number): Instance {
  const { problem, graph } = instance;
  return problem.opening.length > 0 ? instance : compile({ ...problem, opening: [start] }, graph);
}

export const withoutClues = ({ problem }: Instance): Instance => compile({ ...problem, clues: NO_CLUES });

/** The symmetries that keep the constraints, and leave the clues and `fixed` in place: by default, the opening and end. */
export function automorphisms({ problem, lasts }: Instance, fixed = fixedSquares(problem)): Symmetry[] {
  const { grid, required, forbidden, clues } = problem;
  const all = automorphismsOf(grid, fixed.concat(clues.map(({ square }) => square)), required, forbidden);
  // A quotient may have `lasts` that its problem does not show.
  return lasts && !problem.closed && problem.end === undefined
    ? all.filter((image) => lasts.every((last) => lasts.includes(image(last))))
    : all;
}

/** Where a tour has its anchor: first, unless that is its end or a clue's square. */
function anchorPlace({ problem: { opening, end, clues }, anchor, graph }: Instance): number {
  return opening.length > 0 ? 0 : (clues[0]?.place ?? (anchor === end ? graph.vertexCount - 1 : 0));
}

/** Where a tour has the square that is this many steps along the path, or round the cycle from its anchor. */
export function placeOfStep(instance: Instance, step: number): number {
  const { anchor, prefix, problem, graph } = instance;
  if (anchor === undefined) return prefix.length + step;
  return anchor === problem.end ? graph.vertexCount - 1 - step : (anchorPlace(instance) + step) % graph.vertexCount;
}

/** The tour that a Hamiltonian path makes, if there are no clues. A cycle is given from its anchor on. */
export function tourAlong({ problem, prefix, anchor }: Instance, path: ArrayLike<number>): Indices {
  const tour = newIndices(problem.grid, prefix.length + path.length);
  tour.set(prefix);
  tour.set(path, prefix.length);
  return anchor !== undefined && anchor === problem.end ? tour.reverse() : tour;
}

/** Turns a tour of a reversible instance round, in place. A cycle's anchor stays where it is. */
export function reverseTour(instance: Instance, tour: Indices): Indices {
  // Each square takes the place that is as far before the anchor as it was after it.
  const cut = instance.anchor === undefined ? 0 : (2 * anchorPlace(instance) + 1) % tour.length;
  tour.subarray(0, cut).reverse();
  tour.subarray(cut).reverse();
  return tour;
}
