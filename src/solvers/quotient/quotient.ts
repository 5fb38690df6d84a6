// A symmetric tour is settled by its moves on one part of the board. So each square is merged with its images, which
// gives the quotient graph. Other solvers find Hamiltonian cycles or paths of that smaller graph, and lift.ts unfolds
// them. Take the king on this board, with the mirror shown. The quotient has the four squares on the left.
//
//   a2 b2 | c2 d2
//   a1 b1 | c1 d1
//
// The quotient joins b2 to b1 twice: by the move b2-b1, and by b2-c1, which crosses to b1's image. An edge's voltage is
// the symmetry that it crosses by: here the identity, and the mirror. A symmetry can keep a tour in two ways.
//
// It may shift a loop along itself, as in b1 a1 a2 b2 c1 d1 d2 c2. If all the group's symmetries do so, the loop is a
// cycle of the quotient whose voltages, multiplied together, generate the group.
//
// Or it may run the tour backwards, as in b1 a1 a2 b2 c2 d2 d1 c1. The tour then meets its image at pivots, here the
// moves b1-c1 and b2-c2. Such a loop is a path of the quotient between two pivots. An open tour is a path from one
// pivot, which is the tour's middle.

import { requireGrid } from "../../board/board-graph.js";
import type { Group } from "../../board/symmetry.js";
import { generatedBy, kindsIn, TRIVIAL } from "../../board/symmetry.js";
import { KnightwiseError } from "../../error.js";
import { movesMade, UNCONSTRAINED } from "../../instance/demands.js";
import type { Instance } from "../../instance/instance.js";
import { compile, tourLength } from "../../instance/instance.js";
import type { Clue } from "../../rules/clues/clues.js";
import { cluesOf, givensOf, sortedClues } from "../../rules/clues/clues.js";
import { withClues } from "../../rules/clues/rule.js";
import { actingPart, groupsOf } from "../../rules/symmetry/groups.js";
import type { Budget } from "../../runtime/budget.js";
import type { Solver } from "../solver.js";
import type { Pivot } from "./quotient-graph.js";
import { QuotientGraph } from "./quotient-graph.js";
import { obstacleTo, shiftFault } from "./reasons.js";

/** One case to solve: some of the drawings that a group keeps. No drawing belongs to two of a group's quotients. */
export interface Quotient {
  /** The problem whose tours these are. */
  readonly parent: Instance;
  readonly group: Group;
  readonly orbits: QuotientGraph;
  /**
   * A problem on the quotient graph. Each tour lifts to one drawing for each choice among parallel edges (a cycle only
   * if the voltages chosen generate the group). A path starts on the pivot `first`.
   */
  readonly instance: Instance;
  readonly first?: Pivot;
  /** For a loop with pivots, the `kind` of the pivot at which the path finishes. */
  readonly lastKind?: number;
  /** Whether every lifted drawing is a tour of `parent`, so that the drawings can be counted without being made. */
  readonly allLiftsCount: boolean;
}

/** With this few squares a quotient may be too small to have a cycle, so the board's own tours are tried. */
const MOST_TRIED_WHOLE = 8;
const LARGEST_AREA = 250_000;

export function requireQuotientSize({ whole }: Instance): void {
  const grid = requireGrid(whole, "symmetry");
  if (grid.width * grid.height <= LARGEST_AREA) return;
  const message = `symmetry takes a board of at most 250,000 squares, not ${grid.width}x${grid.height}`;
  throw new KnightwiseError("too-large", message);
}

/**
 * Whether one symmetry generates the group. A cycle lifts to a single loop just if the product of its voltages does.
 */
export const generates = (kind: number, group: Group): boolean => generatedBy(1 << kind) === group;

/** The quotient graph of a problem's moves. Its opening and its closing move count as required. */
export function quotientGraphOf(parent: Instance, asked: Group, budget: Budget): QuotientGraph {
  requireQuotientSize(parent);
  const group = tourLength(parent) > MOST_TRIED_WHOLE ? actingPart(requireGrid(parent.whole), asked) : TRIVIAL;
  return new QuotientGraph(parent.whole, movesMade(parent), group, budget);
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

/**
 * Translates the problem's clues to the quotient: one set for each place that the first pivot may have in the tour. Any
 * two of the sets disagree on some square, so no tour meets both.
 */
function cluesFor(parent: Instance, orbits: QuotientGraph, { first, lastKind, lasts }: Shape): (readonly Clue[])[] {
  if (cluesOf(parent).length === 0) return [[]];
  const givens = givensOf(parent);
  const size = orbits.graph.vertexCount;
  const inQuotient = (stepOf: (place: number) => number): Clue[] =>
    sortedClues(givens.map(({ square, place }) => ({ square: orbits.orbitOf[square], place: stepOf(place) })));
  if (!first) return [inQuotient((place) => place % size)];

  // Places are doubled, since a pivot that is a move lies halfway between two places. Pivots are `stretch` apart.
  const length = tourLength(parent);
  const stretch = parent.closed ? (2 * length) / kindsIn(orbits.group).length : 2 * length;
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
export function* quotientsOf(parent: Instance, group: Group, orbits: QuotientGraph): Generator<Quotient> {
  const { opening, end, closed } = parent;
  const { graph, required, orbitOf, images } = orbits;
  const allLiftsCount = cluesOf(parent).length === 0 && orbits.group !== TRIVIAL;
  const ends = closed ? [] : [opening[0], end].filter((square) => square !== undefined);
  for (const shape of shapesOf(orbits, closed)) {
    const { first, lastKind, lasts } = shape;
    if (closed && !first && orbits.group !== TRIVIAL && shiftFault(parent, orbits)) continue;
    if (first && ends.length === 2 && images[first.kind][ends[0]] !== ends[1]) continue;
    const base = {
      ...UNCONSTRAINED,
      whole: graph,
      demanded: required,
      closed: closed && !first,
      opening: first ? [first.square] : closed ? [] : opening.slice(0, 1),
      end: first ? (lasts?.length === 1 ? lasts[0] : orbitOf[ends[0]]) : closed ? undefined : end,
    };
    for (const clues of cluesFor(parent, orbits, shape)) {
      const instance = compile(withClues(base, clues));
      const allowed = lasts && (instance.lasts?.filter((last) => lasts.includes(last)) ?? lasts);
      if (instance.contradiction || allowed?.length === 0) continue;
      yield {
        parent,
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

/**
 * The quotients that may have tours, of all the groups that the problem allows. `obstacles` has an entry for each
 * group: why it keeps no tour, if that can be told without a search.
 */
export function casesOf(
  parent: Instance,
  budget: Budget,
): { quotients: Quotient[]; obstacles: (string | undefined)[] } {
  const quotients: Quotient[] = [];
  const obstacles = groupsOf(parent).map((group) => {
    const orbits = quotientGraphOf(parent, group, budget);
    const obstacle = obstacleTo(parent, group, orbits);
    for (const quotient of obstacle ? [] : quotientsOf(parent, group, orbits)) {
      budget.tick(orbits.area);
      quotients.push(quotient);
    }
    return obstacle;
  });
  return { quotients, obstacles };
}

export const SYMMETRIC: Solver = { honours: ["clues", "symmetry"], needs: "symmetry" };
