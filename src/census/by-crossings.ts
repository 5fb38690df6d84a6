// How many pairs of a tour's moves cross. Which edges of the board cross is worked out once, and a kernel does the rest.

import { BoardGraph, requireGrid } from "../board/board-graph.js";
import type { Grid } from "../board/grid.js";
import { pointsOf } from "../board/points.js";
import type { CrossingTable } from "../engine/crossings.js";
import { newCrossings } from "../engine/index.js";
import type { Edge } from "../graph/edge-set.js";
import type { Point } from "../graph/plane.js";
import { cross, crossingFinder } from "../graph/plane.js";
import type { Indices } from "../graph/types.js";
import type { Options } from "../input/options.js";
import type { Instance } from "../instance/instance.js";
import type { Classifier } from "./classifier.js";

/**
 * For one tour of any size: each move is tried against those that start near it. `crossingFinder` would do the same with
 * objects for each square, and a tour of millions of squares has no room for those.
 */
export function crossingsOf(grid: Grid, tour: Indices, closed: boolean): number {
  const { width, height, leaper } = grid;
  const reach = Math.max(1, ...leaper.leaps.map(([, far]) => (far < Math.max(width, height) ? far : 0)));
  // Moves are filed in cells as wide as a leap, by their lowest file and rank. A margin of cells spares all bounds checks.
  const columns = Math.ceil(width / reach) + 2;
  const latest = new Int32Array(columns * (Math.ceil(height / reach) + 2)).fill(-1);
  const earlier = new Int32Array(tour.length);
  function pointAt(place: number): Point {
    const square = tour[place % tour.length];
    return [square % width, Math.floor(square / width)];
  }
  let crossings = 0;
  for (let at = 0; at < tour.length - Number(!closed); at++) {
    const [from, to] = [pointAt(at), pointAt(at + 1)];
    const corner =
      Math.floor(Math.min(from[1], to[1]) / reach) * columns + Math.floor(Math.min(from[0], to[0]) / reach);
    for (let near = 0; near < 9; near++) {
      for (let other = latest[corner + Math.floor(near / 3) * columns + (near % 3)]; other >= 0; other = earlier[other])
        if (cross(from, to, pointAt(other), pointAt(other + 1))) crossings++;
    }
    earlier[at] = latest[corner + columns + 1];
    latest[corner + columns + 1] = at;
  }
  return crossings;
}

/** Edges whose squares differ by the same amount are numbered together, by their lower squares. */
function tableOf(grid: Grid, closed: boolean): CrossingTable {
  const edges = new BoardGraph(grid).edges();
  const differences = [...new Set(edges.map(([a, b]) => b - a))];
  const stride = 32 * Math.ceil((grid.width * grid.height) / 32);
  const middle = Math.max(0, ...differences);
  const offsets = new Int32Array(2 * middle + 1);
  for (const [kind, difference] of differences.entries()) {
    offsets[middle + difference] = kind * stride;
    offsets[middle - difference] = kind * stride - difference;
  }
  const numberOf = ([a, b]: Edge): number => a + offsets[middle + b - a];
  const crossersOf = crossingFinder(pointsOf(grid, "counting crossings"), edges);
  const lists = edges.map(
    (edge, at) =>
      [numberOf(edge), crossersOf(at).flatMap((other) => (other > at ? numberOf(edges[other]) : []))] as const,
  );
  return { offsets, size: differences.length * stride, lists, closed };
}

/** The move that closes a tour counts only if the problem asks for closed tours. */
export function byCrossings({ whole, closed }: Instance, options: Options): Classifier {
  const table = tableOf(requireGrid(whole), closed);
  // The kernel adds up an edge's crossings in a byte, which a very long leap can overflow.
  const fitsKernel = table.lists.every(([, crossing]) => crossing.length < 256);
  const countCrossings = newCrossings(fitsKernel ? options : { engine: "ts" }, table);
  return {
    isInvariant: true,
    keysOf: ({ indices, length }, step) => countCrossings(indices, length, step),
    toValue: Number,
  };
}
