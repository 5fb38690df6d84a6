// Which moves cross. Two moves cross if the squares of each lie on opposite sides of the other's line, so moves that only
// touch do not.

import { KnightwiseError } from "../error.js";
import type { Edge } from "../graph/edge-set.js";
import type { Grid } from "./grid.js";
import { isFlat } from "./moves.js";
import type { Point } from "./named-graph.js";

/** Where each square lies. Throws `unsupported` unless the board's moves are straight lines on a plane. */
export function pointsOf(grid: Grid, work: string): readonly Point[] {
  const { width, height, named } = grid;
  if (named?.at) return named.at;
  if (isFlat(grid)) return Array.from({ length: width * height }, (_, at) => [at % width, Math.floor(at / width)]);
  const need = named ? "the graph's points, in graph.at" : "a plane without links";
  throw new KnightwiseError("unsupported", `${work} needs ${need}`);
}

function straddles(points: readonly Point[], [from, to]: Edge, [one, other]: Edge): boolean {
  const [x, y] = points[from];
  const sideOf = (point: Point): number => (points[to][0] - x) * (point[1] - y) - (points[to][1] - y) * (point[0] - x);
  return sideOf(points[one]) * sideOf(points[other]) < 0;
}

/** Gives a function from the index of an edge to the indices of the edges that cross it. */
export function crossingFinder(points: readonly Point[], edges: readonly Edge[]): (edge: number) => number[] {
  const [[left, right], [bottom, top]] = [0, 1].map((axis) =>
    [Math.min, Math.max].map((pick) => Float64Array.from(edges, ([a, b]) => pick(points[a][axis], points[b][axis]))),
  );
  const upwards = Int32Array.from(edges.keys()).sort((a, b) => bottom[a] - bottom[b] || a - b);
  const places = new Int32Array(edges.length);
  for (const [place, edge] of upwards.entries()) places[edge] = place;
  const tallest = top.reduce((most, y, edge) => Math.max(most, y - bottom[edge]), 0);
  return (edge) => {
    const crossing: number[] = [];
    let place = places[edge];
    while (place > 0 && bottom[upwards[place - 1]] + tallest >= bottom[edge]) place--;
    for (; place < upwards.length && bottom[upwards[place]] <= top[edge]; place++) {
      const other = upwards[place];
      if (left[other] > right[edge] || right[other] < left[edge]) continue;
      if (straddles(points, edges[edge], edges[other]) && straddles(points, edges[other], edges[edge]))
        crossing.push(other);
    }
    return crossing;
  };
}
