// A graph of any size as a table, for the searches that cannot use bitboards.
import type { LeapTable } from "../board/leaper.js";
import { firstLeap, leapTable, removeLeaps } from "../board/leaper.js";
import type { Budget } from "../runtime/budget.js";
import type { Graph } from "./graph.js";

/** Some of a graph's vertices. No edge of the table leads out of them. */
export interface Adjacency extends LeapTable {
  readonly graph: Graph;
  readonly vertices: Int32Array;
}

export function edgeTable({ grid, removed }: Graph, budget?: Budget): LeapTable {
  const table = leapTable(grid, budget);
  for (const [a, b] of removed.edges) {
    const leaps = table.offsets.reduce((mask, offset, leap) => (offset === b - a ? mask | (1 << leap) : mask), 0);
    removeLeaps(table, a, table.masks[a] & leaps);
  }
  return table;
}

/** The vertices go line by line across the short side, so that neighbours are near in the list. */
export function adjacencyOf(graph: Graph, budget?: Budget): Adjacency {
  const { width, height } = graph.grid;
  const { masks, offsets } = edgeTable(graph, budget);
  const [lines, lineStep, places, placeStep] = width <= height ? [height, width, width, 1] : [width, 1, height, width];
  const vertices = new Int32Array(graph.vertexCount);
  for (let line = 0, at = 0; line < lines; line++) {
    for (let place = 0, vertex = line * lineStep; place < places; place++, vertex += placeStep) {
      if (masks[vertex] !== 0 || graph.has(vertex)) vertices[at++] = vertex;
    }
    budget?.tick(places);
  }
  return { graph, vertices, masks, offsets };
}

export function degreeOf({ masks }: LeapTable, vertex: number): number {
  let degree = 0;
  for (let leaps = masks[vertex]; leaps !== 0; leaps &= leaps - 1) degree++;
  return degree;
}

export function neighboursIn({ masks, offsets }: LeapTable, vertex: number): number[] {
  const targets: number[] = [];
  for (let leaps = masks[vertex]; leaps !== 0; leaps &= leaps - 1) targets.push(firstLeap(offsets, vertex, leaps));
  return targets;
}
