// A quotient as a sweep takes it: a multigraph, whose tours are the drawings themselves.

import type { Edge } from "../../board/edge-set.js";
import { kindsIn } from "../../board/symmetry.js";
import { colouringOf } from "../../graph/colouring.js";
import type { Instance } from "../../problem/instance.js";
import type { Choice } from "../frontier/wide-steps.js";
import { ENDING } from "../frontier/wide-steps.js";
import type { Quotient } from "./quotient.js";
import { generates } from "./quotient.js";
import type { QuotientGraph } from "./quotient-graph.js";

/** If so, every cycle of odd length has odd parity, which the sweep then need not keep. */
function swapsColours({ problem: { grid } }: Instance, { group, images, graph }: QuotientGraph): boolean {
  const colouring = colouringOf(grid);
  if (!colouring) return false;
  const swaps = (kind: number, square: number): boolean => colouring.of(images[kind][square]) !== colouring.of(square);
  const vertices = graph.vertices();
  return kindsIn(group).every((kind) => {
    const isOdd = generates(kind, group);
    return vertices.every((square) => swaps(kind, square) === isOdd);
  });
}

/** For a quotient all of whose lifts count. A cycle's group is cyclic, and voltages generate it if an odd number of them do. */
export function withVoltages({ whole, instance, orbits }: Quotient): Instance {
  const { closed } = instance.problem;
  const isOdd = [0, 1, 2, 3, 4, 5, 6, 7].map((kind) => closed && generates(kind, orbits.group));
  const paritiesOf = (a: number, b: number): boolean[] => orbits.voltagesOf(a, b).map((kind) => isOdd[kind]);
  const wantsOdd = closed && !(instance.graph.vertexCount % 2 === 1 && swapsColours(whole, orbits));
  return {
    ...instance,
    features: [...instance.features, "voltages"],
    voltages: { paritiesOf: wantsOdd ? paritiesOf : (a, b) => paritiesOf(a, b).fill(false), wantsOdd },
  };
}

/** The board's moves that one of a quotient's edges stands for. */
function movesAlong({ orbits }: Quotient, vertex: number, [target, ordinal]: readonly [number, number]): Edge[] {
  const { group, images } = orbits;
  const other = images[orbits.voltagesOf(vertex, target)[ordinal]][target];
  return kindsIn(group).map((kind) => [images[kind][vertex], images[kind][other]]);
}

/** Those at an end of a quotient's path: none if it is a fixed square, or an end of the tour. */
function movesAtEnd({ orbits, first, lastKind }: Quotient, vertex: number): Edge[] {
  const { group, images } = orbits;
  const kind = vertex === first?.square ? first.kind : lastKind;
  const other = kind === undefined ? vertex : images[kind][vertex];
  const moves = kindsIn(group).map((each): Edge => [images[each][vertex], images[each][other]]);
  return moves.filter(([a, b]) => a < b);
}

/** The board's moves that a vertex's choice of edges in a sweep stands for. */
export const movesOfChoice = (quotient: Quotient, vertex: number, { edges }: Choice): Edge[] =>
  edges.flatMap((edge) => (edge[0] === ENDING ? movesAtEnd(quotient, vertex) : movesAlong(quotient, vertex, edge)));
