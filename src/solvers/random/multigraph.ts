// Turns an instance into a multigraph for the worm. Each Hamiltonian cycle of the multigraph stands for a drawing, and
// every drawing has equally many such cycles.

import { QUARTER_TURNS } from "../../board/symmetry.js";
import type { Edge } from "../../graph/edge-set.js";
import type { Graph } from "../../graph/graph.js";
import type { Indices } from "../../graph/types.js";
import { fixedSquares } from "../../instance/demands.js";
import type { Instance } from "../../instance/instance.js";
import { coloursAllowEnd } from "../../instance/parity.js";
import { generates } from "../quotient/quotient.js";
import type { QuotientGraph } from "../quotient/quotient-graph.js";
import { shiftFault } from "../quotient/reasons.js";
import { movesAlong, movesAtPivot } from "../quotient/voltages.js";
import type { Multigraph } from "./worm.js";
import { FIXED, ODD, USED } from "./worm.js";

/** A multigraph with the moves that each edge stands for. */
export interface Posed extends Multigraph {
  readonly moves: readonly (readonly Edge[])[];
}

class Builder implements Posed {
  size: number;
  maySkipDummies = false;
  readonly firstDummy: number;
  readonly ends: number[] = [];
  readonly flags: number[] = [];
  readonly moves: (readonly Edge[])[] = [];
  /** Each square's vertex. */
  readonly numberOf: Int32Array;

  constructor(graph: Graph) {
    this.size = this.firstDummy = graph.vertexCount;
    this.numberOf = new Int32Array(graph.span);
    for (const [number, square] of graph.vertices().entries()) this.numberOf[square] = number;
  }

  join(a: number, b: number, flags: number, moves: readonly Edge[] = NO_MOVES): void {
    this.ends.push(a, b);
    this.flags.push(flags);
    this.moves.push(moves);
  }
}

const NO_MOVES: readonly Edge[] = [];

const flagsOf = (isUsed: boolean, isFixed: boolean): number => (isFixed ? USED | FIXED : isUsed ? USED : 0);

/** A test of whether a tour's drawing has a move. */
function movesOf({ whole, closed }: Instance, tour: Indices): (a: number, b: number) => boolean {
  const places = new Int32Array(whole.span);
  for (let place = 0; place < tour.length; place++) places[tour[place]] = place;
  return (a, b) =>
    Math.abs(places[a] - places[b]) === 1 || (closed && Math.abs(places[a] - places[b]) === tour.length - 1);
}

/** One dummy is joined to every square on which the path may end. `tour` is any of the instance's. */
export function posePlain(instance: Instance, tour: Indices): Posed {
  const { graph, required, anchor, first, lasts, prefix } = instance;
  const posed = new Builder(graph);
  const { numberOf } = posed;
  const has = movesOf({ ...instance, closed: anchor !== undefined }, tour);
  for (const a of graph.vertices()) {
    for (const b of graph.neighbours(a))
      if (a < b) posed.join(numberOf[a], numberOf[b], flagsOf(has(a, b), required.has(a, b)), [[a, b]]);
  }
  if (anchor !== undefined) return posed;
  const dummy = posed.size++;
  const [start, end] = [tour[prefix.length], tour[tour.length - 1]];
  const fixed = first ?? lasts?.[0];
  for (const square of new Set(first !== undefined && lasts ? [first, ...lasts] : graph.vertices())) {
    if (square !== fixed && !(graph.has(square) && coloursAllowEnd(graph, square, fixed))) continue;
    posed.join(numberOf[square], dummy, flagsOf(square === start || square === end, square === fixed));
  }
  return posed;
}

/**
 * Poses the drawings that one group keeps, on its quotient graph. A path in that graph runs between two pivots, or for
 * an open tour from a pivot to an end; dummies close the path. `tour` is any tour that the group keeps.
 */
export function poseFolded(parent: Instance, orbits: QuotientGraph, tour: Indices): Posed {
  const { graph, required, pivots, orbitOf, group } = orbits;
  const { closed } = parent;
  const posed = new Builder(graph);
  const { numberOf } = posed;
  const has = movesOf(parent, tour);
  const forced = pivots.filter(({ isForced }) => isForced).length;
  const mayShift = closed && forced === 0 && !shiftFault(parent, orbits);
  for (const [a, b] of graph.edges()) {
    for (const voltage of orbits.voltagesOf(a, b)) {
      const moves = movesAlong(orbits, a, b, voltage);
      const odd = mayShift && generates(voltage, group) ? ODD : 0;
      posed.join(numberOf[a], numberOf[b], flagsOf(has(...moves[0]), required.has(a, b)) | odd, moves);
    }
  }
  if (closed && (pivots.length < 2 || group === QUARTER_TURNS)) return posed;

  const dummy = posed.size++;
  // An open tour needs a second dummy, for its free end. So does a loop that the symmetry may shift: such a loop has no
  // pivots, and the two dummies then form a loop of their own.
  const second = closed && !mayShift ? dummy : posed.size++;
  let used = 0;
  for (const { square, kind, isForced } of pivots) {
    const moves = movesAtPivot(orbits, square, kind);
    const isUsed = isForced || has(...moves[0]);
    for (const [at, end] of (mayShift ? [dummy, second] : [dummy]).entries())
      posed.join(numberOf[square], end, flagsOf(isUsed && (!mayShift || at === used), isForced), moves);
    used += Number(isUsed);
  }
  if (second !== dummy) posed.join(dummy, second, USED | FIXED);
  // A path between pivots can join the two dummies either way round, and so is two cycles. For a shifted loop to be as
  // likely, two parallel edges give the dummies' own loop two forms as well.
  for (const isFirst of mayShift ? [true, false] : []) posed.join(dummy, second, flagsOf(isFirst && used === 0, false));
  posed.maySkipDummies = mayShift;
  const [given] = fixedSquares(parent);
  for (const square of closed ? [] : given === undefined ? graph.vertices() : [orbitOf[given]])
    posed.join(numberOf[square], second, flagsOf(square === orbitOf[tour[0]], given !== undefined));
  return posed;
}
