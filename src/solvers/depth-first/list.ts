// Lists by walking to one tour of each orbit, and writing its images. It starts at once, and suits problems with few
// tours. A task is an orbit of end pairs, and its parts take turns at the ways in which a tour can begin.

import { edgesAlong } from "../../board/edge-set.js";
import { newIndices } from "../../board/grid.js";
import type { Images } from "../../engine/types.js";
import { BATCH_BYTES } from "../../engine/types.js";
import { estimate } from "../../graph/belief-propagation.js";
import { addEdge, adjacent, MAX_VERTICES, members, only } from "../../graph/bitboard.js";
import type { Options, Shard } from "../../input/options.js";
import type { BitboardInstance } from "../../problem/bitboard-instance.js";
import { factorProblemOf, fitsBitboard, onBitboard } from "../../problem/bitboard-instance.js";
import type { EndOrbit, Operation } from "../../problem/end-pairs.js";
import { endOrbits } from "../../problem/end-pairs.js";
import { tourLength } from "../../problem/instance.js";
import type { Slices } from "../batch.js";
import { filterTours, frameInPlace, toursOfPaths } from "../batch.js";
import type { Lister, ListRequest, Task } from "../solver.js";
import { ANY_GRAPH } from "../solver.js";
import { searchOrbit } from "./search.js";

/** Each part goes through all the task's openings to find its own. */
const MOST_PARTS = 1024;
/** Enough that a part's poor openings and its rich ones average out. */
const OPENINGS_A_PART = 24;

/** Every way to begin at `first`, with as few moves as give the parts enough. Checkpoints depend on their order. */
function openingsOf({ graph, body, bodyLength }: BitboardInstance, first: number, parts: number): number[][] {
  let openings = [[first]];
  for (let length = 1; parts > 1 && openings.length < OPENINGS_A_PART * parts && 2 * length < bodyLength; length++) {
    openings = openings.flatMap((opening) =>
      adjacent(graph, opening[length - 1])
        .filter((next) => body & only(next) && !opening.includes(next))
        .map((next) => [...opening, next]),
    );
  }
  return openings;
}

/** An orbit's operations as the kernel takes them, with each vertex written as `byteOf` says. */
function imagesOf(operations: readonly Operation[], byteOf: (vertex: number) => number): Images {
  const tables = new Uint8Array(operations.length * MAX_VERTICES);
  let reversed = 0;
  for (const [place, operation] of operations.entries()) {
    tables.set(operation.mapping.map(byteOf), place * MAX_VERTICES);
    if (operation.reversed) reversed |= 1 << place;
  }
  return { count: operations.length, tables, reversed };
}

function* listOrbit(bitboard: BitboardInstance, orbit: EndOrbit, options: Options, { index, count }: Shard): Slices {
  const { instance, graph, lead, bodyLength } = bitboard;
  // Where every index fits a byte, the kernel writes squares in place. Otherwise it writes vertices.
  const inPlace = newIndices(instance.graph.grid, 0).BYTES_PER_ELEMENT === 1;
  const [offset, stride] = inPlace ? [lead.length, tourLength(instance)] : [0, bodyLength];
  const bytes = new Uint8Array(offset + BATCH_BYTES);
  const images = imagesOf(orbit.operations, (vertex) => (inPlace ? graph.squareOf[vertex] : vertex));
  const output = { images, stride, batch: bytes.subarray(offset) };
  const parts = Math.min(count, MOST_PARTS);
  const openings = index < parts ? openingsOf(bitboard, orbit.first, parts) : [];
  for (let at = index; at < openings.length; at += parts) {
    const required = bitboard.required.slice();
    for (const [a, b] of edgesAlong(openings[at])) addEdge(required, a, b);
    for (const found of searchOrbit({ ...bitboard, required }, orbit, options, output)) {
      if (inPlace) yield { ...frameInPlace(bitboard, bytes, found * images.count), alike: images.count };
      else yield* toursOfPaths(bitboard, bytes, found * images.count, stride);
    }
  }
}

function taskOf(bitboard: BitboardInstance, orbit: EndOrbit, request: ListRequest): Task {
  const { classes } = request;
  const { first, lasts, operations } = orbit;
  return {
    list(_, part = { index: 0, count: 1 }) {
      const slices = listOrbit(bitboard, orbit, request, part);
      return classes ? filterTours(slices, (tours, from) => classes.isCanonical(tours, from)) : slices;
    },
    survey() {
      const estimates = members(lasts).map((last) => estimate(factorProblemOf(bitboard, bitboard.body, first, last)));
      const paths = estimates.reduce((sum, { bits }) => sum + 2 ** bits, 0);
      return { tours: paths * operations.length, fingerprint: [first, members(lasts), operations.length] };
    },
  };
}

export const depthFirstLister: Lister = {
  honours: ANY_GRAPH,
  fits: fitsBitboard,
  name: "search",
  usesKernel: true,
  mostParts: MOST_PARTS,
  partsNest: false,
  *tasks(instance, request) {
    const bitboard = onBitboard(instance);
    // An orbit's own ends are the least, so no other image of an open tour can be canonical.
    const imageCount = request.classes && !instance.problem.closed ? 1 : undefined;
    for (const orbit of endOrbits(bitboard, request.undirected)) {
      yield taskOf(bitboard, { ...orbit, operations: orbit.operations.slice(0, imageCount) }, request);
    }
  },
};
