// How many pairs of a tour's moves cross. Which edges of the board cross is worked out once, and a kernel does the rest.

import type { Edge } from "../board/edge-set.js";
import type { Grid } from "../board/grid.js";
import { crossingsKernel } from "../engine/index.js";
import type { CrossingTable } from "../engine/types.js";
import { Graph } from "../graph/graph.js";
import type { Options } from "../input/options.js";
import type { CheckedProblem } from "../problem/check.js";
import type { Instance } from "../problem/instance.js";
import type { Classifier } from "./classifier.js";

function cross({ width }: Grid, a: Edge, b: Edge): boolean {
  const files = (from: number, to: number): number => (to % width) - (from % width);
  const ranks = (from: number, to: number): number => Math.floor(to / width) - Math.floor(from / width);
  const side = ([from, to]: Edge, square: number): number =>
    files(from, to) * ranks(from, square) - ranks(from, to) * files(from, square);
  return side(a, b[0]) * side(a, b[1]) < 0 && side(b, a[0]) * side(b, a[1]) < 0;
}

/** Edges whose squares differ by the same amount are numbered together, by their lower squares. */
function tableOf({ grid, closed }: CheckedProblem): CrossingTable {
  const edges = new Graph(grid).edges();
  const differences = [...new Set(edges.map(([a, b]) => b - a))];
  const stride = 32 * Math.ceil((grid.width * grid.height) / 32);
  const middle = Math.max(0, ...differences);
  const offsets = new Int32Array(2 * middle + 1);
  for (const [kind, difference] of differences.entries()) {
    offsets[middle + difference] = kind * stride;
    offsets[middle - difference] = kind * stride - difference;
  }
  const numberOf = ([a, b]: Edge): number => a + offsets[middle + b - a];
  const lists = edges.map((edge, at) => {
    const crossing: number[] = [];
    for (let next = at + 1; next < edges.length && edges[next][0] <= edge[1] + grid.width; next++) {
      if (cross(grid, edge, edges[next])) crossing.push(numberOf(edges[next]));
    }
    return [numberOf(edge), crossing] as const;
  });
  return { offsets, size: differences.length * stride, lists, closed };
}

/** The move that closes a tour counts only if the problem asks for closed tours. */
export function byCrossings({ problem }: Instance, options: Options): Classifier {
  const table = tableOf(problem);
  // The kernel adds up an edge's crossings in a byte, which a very long leap can overflow.
  const fitsKernel = table.lists.every(([, crossing]) => crossing.length < 256);
  const crossingsOf = crossingsKernel(fitsKernel ? options : { engine: "ts" })(table);
  return {
    isInvariant: true,
    keysOf: ({ indices, length }, step) => crossingsOf(indices, length, step),
    toValue: Number,
  };
}
