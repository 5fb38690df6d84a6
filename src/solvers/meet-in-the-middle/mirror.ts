// Saves half the search for a symmetric board's cycles. A _mirror_ is a symmetry that is its own inverse and takes
// each side of the cut to itself: for a cut between left and right, the reflection that swaps top and bottom. The
// mirror takes the cycles of one pattern to those of another, so only the earlier pattern of the two is searched, and
// the later pattern's cycles are written as images.
//
// Without a mirror, a cycle is spliced only if its key is the lowest among its images (subproblems.ts), but that image
// might lie in a skipped pattern. So image-writer.ts xors a cycle's key with that of its mirror image, which gives the
// two the same key. The lowest key then chooses a mirrored pair of images, and the order of patterns chooses between
// the two.

import type { BitboardGraph } from "../../graph/bitboard.js";
import { adjacent } from "../../graph/bitboard.js";
import { operationOf } from "../../instance/end-pairs.js";
import type { Cut } from "./cut.js";
import type { Subproblem } from "./subproblems.js";
import { shareOutImages } from "./subproblems.js";

export interface Mirror {
  /** For each place in a pattern, the place of the vertex that the mirror takes its vertex to. */
  readonly places: readonly number[];
  /** For each lane, the lane whose symmetry is this lane's symmetry followed by the mirror. */
  readonly twins: readonly number[];
  /** Replaces the subproblem's table: `single` for a pattern that is its own mirror image, and `paired` for others. */
  readonly imagesByTies: { readonly paired: Uint16Array; readonly single: Uint16Array };
}

/** Whether the subproblem is all the cycles of a symmetric graph. */
export const mayHaveMirror = (graph: BitboardGraph, { joint, lanes }: Subproblem): boolean =>
  joint !== undefined && lanes.length > 1 && adjacent(graph, joint).length === 2;

/**
 * `Mirror.places` for a symmetry; or undefined, if the symmetry is no mirror of this cut. The joint's two edges are on
 * neither side, so the path's ends, which those edges meet, must not be among the pattern's vertices.
 */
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

/** Negative if a pattern comes before its mirror image, zero if the two are equal, and otherwise positive. */
export function compareWithImage({ places }: Mirror, values: readonly number[]): number {
  let order = 0;
  for (let place = places.length - 1; place >= 0 && order === 0; place--) order = values[place] - values[places[place]];
  return order;
}
