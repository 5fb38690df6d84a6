// What is asked of a tour, in terms of a graph, and the form that every further rule takes.

import type { ArcSet } from "../graph/arc-set.js";
import { NO_ARCS } from "../graph/arc-set.js";
import type { Edge, EdgeSet } from "../graph/edge-set.js";
import { edgesAlong, NO_EDGES } from "../graph/edge-set.js";
import type { Graph } from "../graph/graph.js";
import type { Fault, Indices, Symmetry } from "../graph/types.js";
import type { Budget } from "../runtime/budget.js";
import type { Reason } from "./reason.js";

export interface Demands {
  /** The vertices of a whole tour, with the moves that it may make. */
  readonly whole: Graph;
  /** The vertices that every tour begins with: none, the start, or the moves made. */
  readonly opening: readonly number[];
  readonly end: number | undefined;
  readonly closed: boolean;
  /** The moves that every tour makes. */
  readonly demanded: EdgeSet;
  readonly rules: readonly Rule[];
}

/** Gives the first fault of a path whose moves are legal. The places before `from` have none, and may be skipped. */
export type Judge = (path: ArrayLike<number>, from: number) => Fault | undefined;

/** Tells whether the tour that begins at `tours[from]` passes. */
export type TourTest = (tours: Indices, from: number) => boolean;

/** Asks that the places of the `added` vertices, less those of the `taken` ones, come to at least `least` and at most `most`. */
export interface Sum {
  readonly added: readonly number[];
  readonly taken: readonly number[];
  readonly least: number;
  readonly most: number;
}

/**
 * A demand that is more than ends and edges. Only the first three members are needed: the general search then gives the
 * right answers. The others make a rule faster, or its answers clearer.
 */
export interface Rule {
  /** The problem's field that asks for it. A solver that is written for the rule lists this name in `honours`. */
  readonly field: string;
  /** The field's value in its one spelling, as JSON, for threads and checkpoints. */
  write(demands: Demands): unknown;
  /** The judge must fault every whole tour that breaks the rule. The sooner it faults a path, the less is searched. */
  judge(demands: Demands): Judge;
  /** The same demands with some of the rule put as ends and edges, which every solver takes; or why no tour exists. */
  lower?(demands: Demands): Demands | Reason;
  /** Whether every tour meets the rule, so that no solver need know of it. */
  holdsAlways?(demands: Demands): boolean;
  /** Whether the image of every tour that meets the rule meets it too. By default that holds only for the identity. */
  isKeptBy?(image: Symmetry): boolean;
  /** Whether the rule depends on a tour's drawing alone, and not on its direction or on where a loop begins. */
  readonly isOfDrawing?: boolean;
  /** For a rule that is not `isOfDrawing`: whether it at least does not depend on where a loop begins. */
  readonly ignoresStart?: boolean;
  /**
   * For a rule that is not `isOfDrawing`: true if the reverse of every tour that meets the rule meets it too, and false
   * if no such reverse does. Otherwise each reverse is tested.
   */
  readsBothWays?(demands: Demands): boolean | undefined;
  /** A quicker test of a whole tour than the judge. */
  test?(demands: Demands): TourTest;
  /**
   * Makes each start of a loop another tour, unless something else fixes step 1. Given a loop, it returns the places
   * from which the loop may meet the rule.
   */
  startsIn?(demands: Demands): (loops: Indices, from: number) => number[];
  /** The whole rule as sums of places, which the numbering search takes. */
  sums?(demands: Demands): Sum[];
  /** The moves that the rule allows only the other way. */
  readonly barred?: ArcSet;
  /** A vertex whose place the rule settles. A loop with no start is written so that the vertex has that place. */
  readonly anchor?: { readonly square: number; readonly place: number };
  /** A sentence for a printed puzzle, unless the picture shows the rule. */
  inWords?(demands: Demands): string;
}

export const UNCONSTRAINED = { opening: [], end: undefined, closed: false, demanded: NO_EDGES, rules: [] };

/** The opening and the end. */
export function fixedSquares({ opening, end }: Demands): readonly number[] {
  return end === undefined ? opening : [...opening, end];
}

export const barredIn = ({ rules }: Demands): ArcSet => rules.find(({ barred }) => barred)?.barred ?? NO_ARCS;

/** Whether a loop that meets the rules does so from each of its squares. */
export const ignoresStart = ({ rules }: Demands): boolean =>
  rules.every((rule) => rule.isOfDrawing || rule.ignoresStart);

export const hasMoveConstraints = ({ demanded, whole }: Demands): boolean => demanded.size + whole.removed.size > 0;

/** The moves in every tour's drawing: the opening's, the demanded ones, and any closing move that the ends fix. */
export function movesMade({ opening, end, closed, demanded }: Demands, budget?: Budget): EdgeSet {
  const closing: Edge[] = closed && opening.length > 0 && end !== undefined ? [[end, opening[0]]] : [];
  return demanded.with(edgesAlong(opening).concat(closing), budget);
}

export const moveName = (graph: Graph, [a, b]: Edge): string => `${graph.nameOf(a)}-${graph.nameOf(b)}`;
