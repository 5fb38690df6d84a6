// Compiles demands, once, to the only question that solvers know: a Hamiltonian cycle or path of a graph.

import type { ArcSet } from "../graph/arc-set.js";
import type { Edge } from "../graph/edge-set.js";
import { EdgeSet, NO_EDGES } from "../graph/edge-set.js";
import type { Graph } from "../graph/graph.js";
import type { Indices, Symmetry } from "../graph/types.js";
import type { Budget } from "../runtime/budget.js";
import { contradictionIn } from "./contradictions.js";
import type { Demands, Rule } from "./demands.js";
import { barredIn, fixedSquares } from "./demands.js";
import type { Reason } from "./reason.js";

/** Where a Hamiltonian path may begin and finish. */
export interface Ends {
  /** An end that is undefined may be anywhere. `first` and `lasts` may name vertices on which no path can end. */
  readonly first?: number;
  readonly lasts?: readonly number[];
}

/** An instance keeps its demands, so that `compile({ ...instance, more })` makes a narrower one. */
export interface Instance extends Demands, Ends {
  /** If there is a contradiction, the other compiled fields mean nothing. */
  readonly contradiction: Reason | undefined;
  /**
   * What a solver must be written for: the field of each rule that matters, and "voltages" if the instance has them.
   */
  readonly features: readonly string[];
  /** The vertex that the piece stands on and those still to visit, with the moves that a tour may make among them. */
  readonly graph: Graph;
  /** The demanded edges that lie in `graph`. They form paths, or one Hamiltonian cycle. */
  readonly required: EdgeSet;
  /** If a cycle is asked for, a vertex whose place in the tour is settled: see `placeOfStep`. */
  readonly anchor: number | undefined;
  /** The vertices that a tour visits before `first`. */
  readonly prefix: readonly number[];
  /** Whether a tour's reverse is another tour. A cycle runs either way from its anchor. */
  readonly reversible: boolean;
  /** Whether some drawings may make more tours than others do: see readings.ts. It is then not `reversible`. */
  readonly isUneven: boolean;
  /** Whether each start of a cycle makes another tour, so that the anchor has no settled place. */
  readonly startsAnywhere: boolean;
  /** The moves that a tour may make only the other way. */
  readonly barred: ArcSet;
  readonly voltages?: Voltages;
}

/**
 * Makes an instance a quotient: its tours stand for the symmetric tours of a larger instance. Its graph is then a
 * multigraph of odd and even edges. See solvers/quotient/voltages.ts.
 */
export interface Voltages {
  /** For each of the edges between two neighbours, whether it is odd. */
  paritiesOf(a: number, b: number): readonly boolean[];
  /** Whether a cycle counts only if it has an odd number of odd edges. */
  readonly wantsOdd: boolean;
  /** The larger instance's moves for one of the edges from `a` to `b`; without `b`, the moves for ending on `a`. */
  movesOf(a: number, b: number | undefined, ordinal: number): Edge[];
}

/** A vertex with two demanded moves can have no other. Removing its other edges lets every solver prune by degree. */
function withoutSpareEdges({ whole, demanded }: Demands, budget?: Budget): Graph {
  if (demanded.size < 2) return whole;
  const spare: Edge[] = [];
  for (const a of demanded.vertices()) {
    budget?.tick();
    if (demanded.at(a).length < 2) continue;
    for (const b of whole.neighbours(a)) if (!demanded.has(a, b)) spare.push([a, b]);
  }
  return whole.withoutEdges(spare, budget);
}

/** Throws `timeout` if a budget is given and runs out. */
export function compile(given: Demands, budget?: Budget): Instance {
  given.whole.colour(budget);
  const usable = withoutSpareEdges(given, budget);
  let demands = given;
  let contradiction: Reason | undefined;
  for (const rule of given.rules) {
    const lowered = rule.lower?.({ ...demands, whole: usable }) ?? demands;
    if ("code" in lowered) contradiction ??= lowered;
    else demands = { ...lowered, whole: given.whole };
  }
  const isCycle = demands.closed && fixedSquares(demands).length <= 1;
  return lower(demands, usable, isCycle, contradiction ?? contradictionIn(demands, budget), budget);
}

/**
 * Compiles closed demands with a start to paths that finish a move from it, even where `compile` would give a cycle.
 */
export const pathsRound = (demands: Demands): Instance =>
  lower(demands, withoutSpareEdges(demands), false, contradictionIn(demands));

const rulesAnchor = ({ rules }: Demands): Rule["anchor"] => rules.find(({ anchor }) => anchor)?.anchor;

function lower(
  demands: Demands,
  usable: Graph,
  isCycle: boolean,
  contradiction: Reason | undefined,
  budget?: Budget,
): Instance {
  const { whole, opening, end, closed, demanded, rules } = demands;
  const prefix = opening.slice(0, -1);
  const graph = usable.without(prefix);
  graph.colour(budget);
  const barred = barredIn(demands);
  let required = demanded;
  let anchor: number | undefined;
  let lasts = end === undefined || isCycle ? undefined : [end];

  if (isCycle) {
    for (anchor = opening[0] ?? rulesAnchor(demands)?.square ?? end ?? 0; !graph.has(anchor); ) anchor++;
  } else if (closed) {
    // A closed tour whose direction is given becomes a path that finishes one move from the tour's start. The closing
    // move is not an edge of the path.
    const [start, second] = opening;
    const closers = second === undefined ? [] : demanded.at(start).filter((vertex) => vertex !== second);
    lasts = graph
      .neighbours(start)
      .filter((last) => last === (end ?? last) && last === (closers[0] ?? last) && !barred.has(last, start));
  }
  if (demanded.size > 0 && !isCycle && (closed || prefix.length > 0)) {
    const closing = closed && end !== undefined ? new EdgeSet([[opening[0], end]]) : NO_EDGES;
    const isLeft = ([a, b]: Edge): boolean => graph.has(a) && graph.has(b) && !closing.has(a, b);
    required = new EdgeSet(demanded.edges.filter(isLeft), budget);
  }
  const features: string[] = [];
  const hasFreeEnds = opening.length === 0 && end === undefined && graph.vertexCount > 1;
  const startsAnywhere = isCycle && hasFreeEnds && !rulesAnchor(demands) && rules.some(({ startsIn }) => startsIn);
  const bothWays: (boolean | undefined)[] = [isCycle || hasFreeEnds];
  for (const rule of rules) {
    if (rule.holdsAlways?.(demands)) continue;
    features.push(rule.field);
    bothWays.push(rule.isOfDrawing || rule.readsBothWays?.(demands));
  }
  return {
    whole,
    opening,
    end,
    closed,
    demanded,
    rules,
    contradiction,
    features,
    graph,
    required,
    anchor,
    first: isCycle ? undefined : opening.at(-1),
    lasts,
    prefix,
    reversible: bothWays.every(Boolean),
    isUneven: startsAnywhere || (bothWays.includes(undefined) && !bothWays.includes(false)),
    startsAnywhere,
    barred,
  };
}

/** The instance with only the rules that pass `keeps`: by default, none. It loses no tour, and may gain some. */
export const relaxed = (instance: Instance, keeps: (rule: Rule) => boolean | undefined = () => false): Instance =>
  compile({ ...instance, rules: instance.rules.filter(keeps) });

/** How many vertices a whole tour has. */
export const tourLength = ({ whole }: Demands): number => whole.vertexCount;

/** The prefix, in the kind of array that tours have. */
export const prefixOf = ({ graph, prefix }: Instance): Indices =>
  graph.newIndices(prefix.length).map((_, at) => prefix[at]);

/** How many tours each drawing counts as: two if it may be run either way. */
export const directionsOf = ({ reversible }: Instance): bigint => (reversible ? 2n : 1n);

/** The ends of a path that the demands name, as opposed to a set of candidates in `lasts`. */
export function fixedEnds({ first, anchor, end }: Instance): number[] {
  return anchor === undefined ? [first, end].filter((vertex) => vertex !== undefined) : [];
}

/** Where a tour may start: everywhere, unless the demands say. */
export const startsOf = ({ opening, graph }: Instance): number[] =>
  opening.length > 0 ? [opening[0]] : graph.vertices();

/** The same instance from one of its starts. */
export function startingOn(instance: Instance, start: number): Instance {
  return instance.opening.length > 0 ? instance : compile({ ...instance, opening: [start] });
}

/** The symmetries that keep the demands, and leave `fixed` in place: by default, the opening and the end. */
export function automorphisms(instance: Instance, fixed = fixedSquares(instance)): Symmetry[] {
  const { whole, demanded, rules, closed, end } = instance;
  // A quotient may have `lasts` that its demands do not show.
  const lasts = closed || end !== undefined ? [] : (instance.lasts ?? []);
  const keepsAll = (image: Symmetry): boolean =>
    fixed.every((vertex) => image(vertex) === vertex) &&
    [demanded, whole.removed].every((set) => set.edges.every(([a, b]) => set.has(image(a), image(b)))) &&
    lasts.every((last) => lasts.includes(image(last))) &&
    rules.every((rule) => rule.isKeptBy?.(image));
  return whole.symmetries().filter((image) => image.kind === 0 || keepsAll(image));
}

/** The anchor's index in a tour: 0, unless a rule places the anchor or the anchor is the end. */
function anchorPlace(instance: Instance): number {
  const { opening, end, anchor, graph } = instance;
  return opening.length > 0 ? 0 : (rulesAnchor(instance)?.place ?? (anchor === end ? graph.vertexCount - 1 : 0));
}

/** The index in a tour of the vertex that is `step` moves along the path, or round the cycle from its anchor. */
export function placeOfStep(instance: Instance, step: number): number {
  const { anchor, prefix, end, graph } = instance;
  if (anchor === undefined) return prefix.length + step;
  return anchor === end ? graph.vertexCount - 1 - step : (anchorPlace(instance) + step) % graph.vertexCount;
}

/** The tour that a Hamiltonian path makes. A cycle is given from its anchor on. */
export function tourAlong(instance: Instance, path: Int32Array): Indices {
  const { graph, prefix, anchor, end } = instance;
  const tour = graph.newIndices(prefix.length + path.length);
  const isBackwards = anchor !== undefined && anchor === end;
  const place = isBackwards ? 0 : placeOfStep(instance, 0);
  tour.set(prefix);
  tour.set(path.subarray(0, tour.length - place), place);
  tour.set(path.subarray(tour.length - place));
  return isBackwards ? tour.reverse() : tour;
}

/** Turns a tour round, in place. A cycle's anchor stays where it is. */
export function reverseTour(instance: Instance, tour: Indices): Indices {
  // A vertex that was n places after the anchor goes to n places before it.
  const cut = instance.anchor === undefined ? 0 : (2 * anchorPlace(instance) + 1) % tour.length;
  tour.subarray(0, cut).reverse();
  tour.subarray(cut).reverse();
  return tour;
}

/**
 * Whether the instance's tours cover every start allowed. A loop that nothing places is written only from its anchor.
 */
export const hasEveryStart = (instance: Instance): boolean =>
  instance.anchor === undefined || instance.startsAnywhere || placeOfStep(instance, 0) > 0;
