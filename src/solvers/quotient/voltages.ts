// A quotient as a sweep takes it: a multigraph, whose tours are the drawings themselves.

import { kindsIn } from "../../board/symmetry.js";
import type { Edge } from "../../graph/edge-set.js";
import type { Instance, Voltages } from "../../instance/instance.js";
import type { Quotient } from "./quotient.js";
import { generates } from "./quotient.js";
import type { QuotientGraph } from "./quotient-graph.js";

/**
 * Whether the group's generators, and no other symmetries, change every square's colour. If so, every cycle of odd
 * length has an odd number of odd edges, and the sweep need not keep the parity.
 */
function swapsColours({ whole: { colouring } }: Instance, { group, images, graph }: QuotientGraph): boolean {
  if (!colouring) return false;
  const swaps = (kind: number, square: number): boolean => colouring.of(images[kind][square]) !== colouring.of(square);
  const vertices = graph.vertices();
  return kindsIn(group).every((kind) => {
    const isOdd = generates(kind, group);
    return vertices.every((square) => swaps(kind, square) === isOdd);
  });
}

/** The board's moves that one of a quotient's edges stands for. */
export function movesAlong({ group, images }: QuotientGraph, a: number, b: number, voltage: number): Edge[] {
  return kindsIn(group).map((kind) => [images[kind][a], images[kind][images[voltage][b]]]);
}

/** The board's moves at a pivot: none if the pivot is a fixed square. */
export const movesAtPivot = (orbits: QuotientGraph, square: number, kind: number): Edge[] =>
  movesAlong(orbits, square, square, kind).filter(([a, b]) => a < b);

/** An instance whose tours are a quotient's drawings. */
export type Folded = Instance & { readonly quotient: Quotient };

/** The feature of a quotient whose lifts must each be made and checked, since some may not be tours of the parent. */
export const FILTERED_LIFTS = "filtered lifts";

/**
 * An edge is odd if its voltage generates the group. A group that shifts a loop is cyclic, of order 2 or 4, so a cycle
 * lifts to one loop just if it has an odd number of odd edges.
 */
export function withVoltages(quotient: Quotient): Folded {
  const { parent, instance, orbits, first, lastKind, allLiftsCount } = quotient;
  const { closed } = instance;
  const wantsOdd = closed && !(instance.graph.vertexCount % 2 === 1 && swapsColours(parent, orbits));
  const isOdd = [0, 1, 2, 3, 4, 5, 6, 7].map((kind) => wantsOdd && generates(kind, orbits.group));
  const voltages: Voltages = {
    wantsOdd,
    paritiesOf: (a, b) => orbits.voltagesOf(a, b).map((kind) => isOdd[kind]),
    movesOf: (a, b, ordinal) =>
      b === undefined
        ? movesAtPivot(orbits, a, a === first?.square ? first.kind : (lastKind ?? 0))
        : movesAlong(orbits, a, b, orbits.voltagesOf(a, b)[ordinal]),
  };
  const features = [...instance.features, "voltages", ...(allLiftsCount ? [] : [FILTERED_LIFTS])];
  return { ...instance, features, voltages, quotient };
}
