// How many pairs of a tour's moves cross. Which edges of the board cross is worked out once, and a kernel does the rest.

import { BoardGraph, requireGrid } from "../board/board-graph.js";
import type { Grid } from "../board/grid.js";
import { newCrossings } from "../engine/index.js";
import type { CrossingTable } from "../engine/types.js";
import type { Edge } from "../graph/edge-set.js";
import type { Indices } from "../graph/types.js";
import type { Options } from "../input/options.js";
import type { Instance } from "../instance/instance.js";
import type { Classifier } from "./classifier.js";

function cross({ width }: Grid, a: Edge, b: Edge): boolean {
  return straddles(width, a, b) && straddles(width, b, a);
}

/** Whether the squares of the second move lie on opposite sides of the first's line. */
function straddles(width: number, [from, to]: Edge, [one, other]: Edge): boolean {
  const [file, rank] = [from % width, Math.floor(from / width)];
  const [files, ranks] = [(to % width) - file, Math.floor(to / width) - rank];
  const oneSide = files * (Math.floor(one / width) - rank) - ranks * ((one % width) - file);
  return oneSide * (files * (Math.floor(other / width) - rank) - ranks * ((other % width) - file)) < 0;
}

/** For one tour of any size, which needs no table: each move is tried against those that start near it. */
export function crossingsOf(grid: Grid, tour: Indices, closed: boolean): number {
  const { width, height, leaper } = grid;
  const reach = Math.max(1, ...leaper.leaps.map(([, far]) => (far < Math.max(width, height) ? far : 0)));
  // Moves are filed in cells as wide as a leap, by their lowest file and rank. A margin of cells spares all bounds checks.
  const columns = Math.ceil(width / reach) + 2;
  const latest = new Int32Array(columns * (Math.ceil(height / reach) + 2)).fill(-1);
  const earlier = new Int32Array(tour.length);
  const moveAt = (at: number): Edge => [tour[at], tour[at + 1] ?? tour[0]];
  let crossings = 0;
  for (let at = 0; at < tour.length - Number(!closed); at++) {
    const move = moveAt(at);
    const column = Math.floor(Math.min(move[0] % width, move[1] % width) / reach);
    const corner = Math.floor(Math.min(...move) / width / reach) * columns + column;
    for (let near = 0; near < 9; near++) {
      for (let other = latest[corner + Math.floor(near / 3) * columns + (near % 3)]; other >= 0; other = earlier[other])
        if (cross(grid, move, moveAt(other))) crossings++;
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
