// Turns the tours that a group keeps into Hamiltonian cycles and paths of the quotient graph, which other solvers take.
//
// A symmetry either shifts a loop along itself or runs a tour backwards. If all the group's symmetries shift it, the loop
// is a cycle of the quotient whose voltages generate the group. Otherwise it is a path between two pivots, and an open
// tour is a path from one.

import type { Clue } from "../../board/clues.js";
import { NO_CLUES, sortedClues } from "../../board/clues.js";
import type { Edge } from "../../board/edge-set.js";
import { EdgeSet, edgesAlong } from "../../board/edge-set.js";
import { squareCount } from "../../board/grid.js";
import type { Group } from "../../board/symmetry.js";
import { generatedBy, kindsIn, TRIVIAL } from "../../board/symmetry.js";
import { KnightwiseError } from "../../error.js";
import { Graph } from "../../graph/graph.js";
import { UNCONSTRAINED } from "../../problem/check.js";
import { givensOf } from "../../problem/clues.js";
import type { Instance } from "../../problem/instance.js";
import { compile, tourLength } from "../../problem/instance.js";
import { actingPart } from "../../problem/symmetric.js";
import type { Budget } from "../../runtime/budget.js";
import type { Pivot } from "./quotient-graph.js";
import { QuotientGraph } from "./quotient-graph.js";
import { shiftFault } from "./reasons.js";

/** Some of the drawings that a group keeps. No drawing belongs to two of a group's quotients. */
export interface Quotient {
  /** The problem whose tours these are. */
  readonly whole: Instance;
  readonly group: Group;
  readonly orbits: QuotientGraph;
  /** Each of its tours stands for a drawing for each choice of voltages. A path starts on `first`. */
  readonly instance: Instance;
  readonly first?: Pivot;
  /** For a loop with pivots, the kind of the one at which the path finishes. */
  readonly lastKind?: number;
  /** Whether each of those drawings is a tour of `whole`, so that they can be counted unseen. */
  readonly allLiftsCount: boolean;
}

/** With this few squares a quotient may be too small to have a cycle, so the board's own tours are tried. */
const MOST_TRIED_WHOLE = 8;
const LARGEST_AREA = 250_000;

export function requireQuotientSize({ problem: { grid } }: Instance): void {
  if (grid.width * grid.height <= LARGEST_AREA) return;
  const message = `symmetry takes a board of at most 250,000 squares, not ${grid.width}x${grid.height}`;
  throw new KnightwiseError("too-large", message);
}

/** Whether one of these voltages, gathered round a cycle, makes it lift to a single loop. */
export const generates = (kind: number, group: Group): boolean => generatedBy(1 << kind) === group;

/** The quotient graph of a problem's moves. Its opening and its closing move count as required. */
export function quotientGraphOf(whole: Instance, asked: Group, budget: Budget): QuotientGraph {
  const { grid, opening, end, closed, required, forbidden } = whole.problem;
  requireQuotientSize(whole);
  const closing: Edge[] = closed && end !== undefined && opening.length > 0 ? [[end, opening[0]]] : [];
  const made = new EdgeSet([...required.edges, ...edgesAlong(opening), ...closing]);
  const group = tourLength(whole) > MOST_TRIED_WHOLE ? actingPart(grid, asked) : TRIVIAL;
  return new QuotientGraph(new Graph(grid, forbidden), made, group, budget);
}

interface Shape {
  readonly first?: Pivot;
  readonly lastKind?: number;
  readonly lasts?: readonly number[];
}

/** The ways in which the group can act on a tour. */
function* shapesOf({ group, pivots, isFeasible }: QuotientGraph, closed: boolean): Generator<Shape> {
  const forced = pivots.filter(({ isForced }) => isForced);
  const kinds = kindsIn(group);
  if (!isFeasible || forced.length > (closed ? 2 : 1)) return;
  if (group === TRIVIAL || (closed && forced.length === 0 && kinds.some((kind) => generates(kind, group)))) yield {};
  for (const [at, first] of (forced.length > 0 ? forced.slice(0, 1) : pivots).entries()) {
    if (!closed && kinds.length === 2) yield { first };
    const others = forced.length > 1 ? forced : pivots.slice(forced.length > 0 ? 0 : at);
    for (const lastKind of closed ? kinds : []) {
      const lasts = others.filter(({ square, kind }) => square !== first.square && kind === lastKind);
      if (lasts.length > 0 && generatedBy((1 << first.kind) | (1 << lastKind)) === group)
        yield { first, lastKind, lasts: lasts.map(({ square }) => square) };
    }
  }
}

/** Each set of clues that the quotient's tours may have, given the problem's. Two of them differ on some square. */
function cluesFor(
  { problem }: Instance,
  orbits: QuotientGraph,
  { first, lastKind, lasts }: Shape,
): (readonly Clue[])[] {
  if (problem.clues.length === 0) return [NO_CLUES];
  const givens = givensOf(problem);
  const size = orbits.graph.vertexCount;
  const inQuotient = (stepOf: (place: number) => number): Clue[] =>
    sortedClues(givens.map(({ square, place }) => ({ square: orbits.orbitOf[square], place: stepOf(place) })));
  if (!first) return [inQuotient((place) => place % size)];

  // Places are doubled, since a pivot that is a move lies halfway between two. The next pivot is a `stretch` further on.
  const length = squareCount(problem.grid);
  const stretch = problem.closed ? (2 * length) / kindsIn(orbits.group).length : 2 * length;
  const stepFrom = (pivot: number, place: number): number => {
    const along = Math.abs(2 * place - pivot) % (2 * stretch);
    return Math.min(along, 2 * stretch - along) >> 1;
  };
  const isMove = Number(orbits.images[first.kind][first.square] !== first.square);
  const pivotPlaces =
    lastKind === undefined || !lasts ? [length - 1] : Array.from({ length: stretch }, (_, at) => 2 * at + isMove);
  const all = pivotPlaces.map((pivot) => inQuotient((place) => stepFrom(pivot, place)));
  return [...new Map(all.map((clues) => [JSON.stringify(clues), clues])).values()].filter((clues) =>
    clues.every(({ place }) => place < size),
  );
}

/** For a problem without a contradiction, and a group that its board's shape has. */
export function* quotientsOf(whole: Instance, group: Group, orbits: QuotientGraph): Generator<Quotient> {
  const { opening, end, closed, clues: given } = whole.problem;
  const { graph, required, orbitOf, images } = orbits;
  const allLiftsCount = given.length === 0 && orbits.group !== TRIVIAL;
  const ends = closed ? [] : [opening[0], end].filter((square) => square !== undefined);
  for (const shape of shapesOf(orbits, closed)) {
    const { first, lastKind, lasts } = shape;
    if (closed && !first && orbits.group !== TRIVIAL && shiftFault(whole, orbits)) continue;
    if (first && ends.length === 2 && images[first.kind][ends[0]] !== ends[1]) continue;
    const base = {
      ...UNCONSTRAINED,
      grid: graph.grid,
      required,
      closed: closed && !first,
      opening: first ? [first.square] : closed ? [] : opening.slice(0, 1),
      end: first ? (lasts?.length === 1 ? lasts[0] : orbitOf[ends[0]]) : closed ? undefined : end,
    };
    for (const clues of cluesFor(whole, orbits, shape)) {
      const instance = compile({ ...base, clues }, required.size > 1 ? undefined : graph);
      const allowed = lasts && (instance.lasts?.filter((last) => lasts.includes(last)) ?? lasts);
      if (instance.contradiction || allowed?.length === 0) continue;
      yield {
        whole,
        group,
        orbits,
        instance: { ...instance, lasts: allowed ?? instance.lasts },
        first,
        lastKind,
        allLiftsCount,
      };
    }
  }
}
