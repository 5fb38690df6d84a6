// How 0.1.0 and 0.2.0 divided a listing of up to 64 squares that they did not join.
//
// Symmetry and reversal divide the pairs of ends into orbits (instance/end-pairs.ts). A task is one orbit: the paths
// between one of its pairs, and their images. Its parts take turns at the _openings_, the ways for a path to begin.

import { members, rowAt, vertexAt } from "../../graph/bitboard.js";
import { EdgeSet, edgesAlong } from "../../graph/edge-set.js";
import type { Shard } from "../../input/options.js";
import type { BitboardInstance } from "../../instance/bitboard-instance.js";
import { onBitboard, writeTour } from "../../instance/bitboard-instance.js";
import { UNCONSTRAINED } from "../../instance/demands.js";
import type { EndOrbit } from "../../instance/end-pairs.js";
import { endOrbits } from "../../instance/end-pairs.js";
import type { Instance } from "../../instance/instance.js";
import { compile, tourLength } from "../../instance/instance.js";
import type { Budget } from "../../runtime/budget.js";
import type { Slices } from "../../solvers/batch.js";
import { canonicalOnly } from "../../solvers/batch.js";
import type { ListRequest } from "../../solvers/lister.js";
import { listTours } from "../../tours/listers.js";
import type { Format1Task } from "./task.js";

/** There were no more parts than this, and each had at least so many openings. */
const SEARCH = { mostParts: 1024, openingsAPart: 24 };

/** As vertices of the bitboard. */
function openingsOf({ graph, body, bodyLength }: BitboardInstance, first: number, { index, count }: Shard): number[][] {
  const parts = Math.min(count, SEARCH.mostParts);
  let openings = [[first]];
  for (
    let length = 1;
    parts > 1 && openings.length < SEARCH.openingsAPart * parts && 2 * length < bodyLength;
    length++
  ) {
    openings = openings.flatMap((opening) =>
      members(rowAt(graph.adjacency, opening[length - 1]) & body).flatMap((next) =>
        opening.includes(next) ? [] : [[...opening, next]],
      ),
    );
  }
  return openings.filter((_, at) => at % parts === index);
}

function* listPart(
  bitboard: BitboardInstance,
  orbit: EndOrbit,
  part: Shard,
  { engine }: ListRequest,
  budget: Budget,
): Slices {
  const { instance, graph, bodyLength } = bitboard;
  const squaresOf = (vertices: readonly number[]): number[] => vertices.map((vertex) => graph.squareOf[vertex]);
  const whole = instance.graph.without(instance.anchor === undefined ? [] : [instance.anchor]);
  const required = new EdgeSet(instance.required.edges.filter((edge) => edge.every((square) => whole.has(square))));
  const length = tourLength(instance);
  const image = new Uint8Array(bodyLength);
  for (const opening of openingsOf(bitboard, orbit.first, part).map(squaresOf)) {
    const paths = compile({
      ...UNCONSTRAINED,
      whole,
      opening: [opening[0]],
      demanded: required.with(edgesAlong(opening)),
    });
    if (paths.contradiction) continue;
    const request = { engine, strategy: "search", undirected: false } as const;
    for (const slice of listTours({ ...paths, lasts: squaresOf(members(orbit.lasts)) }, request, budget)) {
      const count = slice.count * orbit.operations.length;
      const indices = whole.newIndices(count * length);
      for (let from = 0, to = 0; from < slice.count * bodyLength; from += bodyLength) {
        const path = Array.from(slice.indices.subarray(from, from + bodyLength), (square) => vertexAt(graph, square));
        for (const { mapping, reversed } of orbit.operations) {
          for (let at = 0; at < bodyLength; at++) image[reversed ? bodyLength - 1 - at : at] = mapping[path[at]];
          writeTour(bitboard, image, 0, indices, length * to++);
        }
      }
      yield { count, length, indices, alike: orbit.operations.length };
    }
  }
}

export function depthFirstTasks(instance: Instance, request: ListRequest): Format1Task[] {
  const bitboard = onBitboard(instance);
  // The searched pair of ends is the least in its orbit, so an open tour's other images cannot be canonical.
  const imageCount = request.classes && !instance.closed ? 1 : undefined;
  return Array.from(endOrbits(bitboard, request.undirected), ({ first, lasts, operations: all }) => {
    const operations = all.slice(0, imageCount);
    return {
      list: (budget, part) =>
        canonicalOnly(listPart(bitboard, { first, lasts, operations }, part, request, budget), request.classes),
      fingerprint: () => [first, members(lasts), operations.length],
    };
  });
}
