// Lists up to 64 squares by depth-first search, which starts at once and suits problems with few tours.
//
// Symmetry and reversal divide the pairs of ends into _orbits_ (instance/end-pairs.ts), and only one pair of each is
// searched. On a square board, for example, the tours between a1 and b1 are turned and reflected to give those between
// any corner and a square beside it. A sublisting is one `EndOrbit`, and a mark is the squares that follow the first.

import type { Images } from "../../engine/types.js";
import { BATCH_BYTES } from "../../engine/types.js";
import { estimate } from "../../graph/belief-propagation.js";
import { addEdge, MAX_VERTICES, members, rowAt, setOf, vertexAt } from "../../graph/bitboard.js";
import { edgesAlong } from "../../graph/edge-set.js";
import type { Options } from "../../input/options.js";
import type { BitboardInstance } from "../../instance/bitboard-instance.js";
import { factorProblemOf, fitsBitboard, onBitboard } from "../../instance/bitboard-instance.js";
import type { EndOrbit, Operation, OperationData } from "../../instance/end-pairs.js";
import { endOrbits, operationsOf, toOperationData } from "../../instance/end-pairs.js";
import { tourLength } from "../../instance/instance.js";
import type { Slices } from "../batch.js";
import { canonicalOnly, frameInPlace, toursOfPaths } from "../batch.js";
import type { Layout, Lister, ListRequest, Sublisting } from "../lister.js";
import type { Onward } from "../marks.js";
import { EVERYTHING, pathMarkAt, pathsIn } from "../marks.js";
import { searchOrbit } from "./search.js";

/** An orbit's operations in the kernel's form. `byteOf` gives the byte to write for a vertex. */
function imagesOf(operations: readonly Operation[], byteOf: (vertex: number) => number): Images {
  const tables = new Uint8Array(operations.length * MAX_VERTICES);
  let reversed = 0;
  for (const [place, operation] of operations.entries()) {
    tables.set(operation.mapping.map(byteOf), place * MAX_VERTICES);
    if (operation.reversed) reversed |= 1 << place;
  }
  return { count: operations.length, tables, reversed };
}

/** For each of the `openings`, a path of squares from the orbit's first: the tours that begin so, with their images. */
export function* listOpenings(
  bitboard: BitboardInstance,
  orbit: EndOrbit,
  options: Options,
  openings: Iterable<readonly number[]>,
): Slices {
  const { instance, graph, lead, bodyLength } = bitboard;
  // Where every index fits a byte, the kernel writes squares in place. Otherwise it writes vertices.
  const inPlace = instance.graph.newIndices(0).BYTES_PER_ELEMENT === 1;
  const [offset, stride] = inPlace ? [lead.length, tourLength(instance)] : [0, bodyLength];
  const bytes = new Uint8Array(offset + BATCH_BYTES);
  const images = imagesOf(orbit.operations, (vertex) => (inPlace ? graph.squareOf[vertex] : vertex));
  const output = { images, stride, batch: bytes.subarray(offset) };
  for (const opening of openings) {
    const required = bitboard.required.slice();
    for (const [a, b] of edgesAlong(opening)) addEdge(required, vertexAt(graph, a), vertexAt(graph, b));
    for (const found of searchOrbit({ ...bitboard, required }, orbit, options, output)) {
      if (inPlace) yield { ...frameInPlace(bitboard, bytes, found * images.count), alike: images.count };
      else yield* toursOfPaths(bitboard, bytes, found * images.count, stride);
    }
  }
}

/** An orbit as JSON, with squares for vertices. */
export interface SearchLayout extends Layout {
  readonly first: number;
  readonly lasts: readonly number[];
  readonly images: readonly OperationData[];
}

/** The squares that may follow a path. There are none once the path is half a tour long, which keeps marks short. */
export function onwardIn({ graph, body, bodyLength }: BitboardInstance): Onward {
  return (path) => {
    const nexts =
      2 * path.length < bodyLength
        ? members(rowAt(graph.adjacency, vertexAt(graph, path[path.length - 1])) & body)
        : [];
    return nexts.map((vertex) => graph.squareOf[vertex]).filter((square) => !path.includes(square));
  };
}

function sublistingOf(bitboard: BitboardInstance, orbit: EndOrbit, request: ListRequest): Sublisting<SearchLayout> {
  const { first, lasts, operations } = orbit;
  const { squareOf } = bitboard.graph;
  const [root, onward] = [[squareOf[first]], onwardIn(bitboard)];
  return {
    list: (_, range = EVERYTHING) =>
      canonicalOnly(listOpenings(bitboard, orbit, request, pathsIn(range, root, onward)), request.classes),
    markAt: (share) => pathMarkAt(share, root, onward),
    estimate() {
      const estimates = members(lasts).map((last) => estimate(factorProblemOf(bitboard, bitboard.body, first, last)));
      return operations.length * estimates.reduce((sum, { bits }) => sum + 2 ** bits, 0);
    },
    layout: () => ({
      method: "search",
      first: squareOf[first],
      lasts: members(lasts).map((last) => squareOf[last]),
      images: operations.map(toOperationData),
    }),
  };
}

export const orbitOf = (bitboard: BitboardInstance, { first, lasts, images }: SearchLayout): EndOrbit => ({
  first: vertexAt(bitboard.graph, first),
  lasts: setOf(bitboard.graph, lasts),
  operations: operationsOf(bitboard, images),
});

export const depthFirstLister: Lister<SearchLayout> = {
  name: "search",
  fits: fitsBitboard,
  usesKernel: true,
  *split(instance, request) {
    const bitboard = onBitboard(instance);
    // The searched pair of ends is the least in its orbit, so an open tour's other images cannot be canonical.
    const imageCount = request.classes && !instance.closed ? 1 : undefined;
    for (const orbit of endOrbits(bitboard, request.undirected)) {
      yield sublistingOf(bitboard, { ...orbit, operations: orbit.operations.slice(0, imageCount) }, request);
    }
  },
  restore(instance, request, layout) {
    const bitboard = onBitboard(instance);
    return sublistingOf(bitboard, orbitOf(bitboard, layout), request);
  },
};
