// Where a symmetry keeps each side of the cut, it pairs the patterns up. Only one of each pair need be searched: the
// other's cycles are images of its own.
//
// A cycle and its mirror image get the same key. So the keys choose one such pair among a cycle's images, and the
// patterns choose between the two.

import type { BitboardGraph } from "../../graph/bitboard.js";
import { adjacent } from "../../graph/bitboard.js";
import { operationOf } from "../../instance/end-pairs.js";
import type { Cut } from "./cut.js";
import type { Subproblem } from "./subproblems.js";
import { shareOutImages } from "./subproblems.js";

export interface Mirror {
  /** For each digit of a pattern, the place of its image. */
  readonly places: readonly number[];
  /** For each lane, that of its symmetry followed by the mirror. */
  readonly twins: readonly number[];
  /** Which images to write for a pattern that stands for two, and for one that is its own image. */
  readonly imagesByTies: { readonly paired: Uint16Array; readonly single: Uint16Array };
}

/** Whether the subproblem is all the cycles of a symmetric graph. */
export const mayHaveMirror = (graph: BitboardGraph, { joint, lanes }: Subproblem): boolean =>
  joint !== undefined && lanes.length > 1 && adjacent(graph, joint).length === 2;

/** The joint's edges are on neither side, so its neighbours must not be on the cut. */
function placesUnder(mapping: Uint8Array, { problem, sides, digits }: Cut): number[] | undefined {
  const edges = [...problem.edges, ...problem.fixed];
  const nameOf = (a: number, b: number): number => (Math.min(a, b) << 8) | Math.max(a, b);
  const sideOf = new Map(edges.map(([a, b], at) => [nameOf(a, b), sides[at]]));
  const keepsSides = edges.every(([a, b], at) => sideOf.get(nameOf(mapping[a], mapping[b])) !== 1 - sides[at]);
  const vertices = digits.map(({ vertex }) => vertex);
  const places = vertices.map((vertex) => vertices.indexOf(mapping[vertex]));
  const isSwap =
    places.every((image, place) => places[image] === place) && places.some((image, place) => image !== place);
  return keepsSides && isSwap && !vertices.includes(problem.first) && !vertices.includes(problem.last)
    ? places
    : undefined;
}

export function mirrorOf(graph: BitboardGraph, { lanes, images }: Subproblem, cut: Cut): Mirror | undefined {
  const group = lanes.map((symmetry) => operationOf(graph, symmetry));
  for (const { mapping: mirror } of group) {
    const places = graph.vertices.every((vertex) => mirror[mirror[vertex]] === vertex) && placesUnder(mirror, cut);
    if (!places) continue;
    const twins = group.map(({ mapping }) =>
      group.findIndex((twin) => graph.vertices.every((vertex) => twin.mapping[vertex] === mirror[mapping[vertex]])),
    );
    const pairOf = (lane: number): number => Math.min(lane, twins[lane]);
    const paired = shareOutImages(group, images, graph.vertices, pairOf);
    const single = shareOutImages(group, images, graph.vertices, (lane) => pairOf(lane) * group.length + lane);
    return { places, twins, imagesByTies: { paired, single } };
  }
  return undefined;
}

/** Negative, zero or positive, as a pattern comes before its image, is its own, or comes after. */
export function compareWithImage({ places }: Mirror, values: readonly number[]): number {
  let order = 0;
  for (let place = places.length - 1; place >= 0 && order === 0; place--) order = values[place] - values[places[place]];
  return order;
}
