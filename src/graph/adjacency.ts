// A graph of any size as a table, for the searches that cannot use bitboards.
import type { MoveTable } from "../board/move-table.js";
import { firstMove, moveTable, removeMove } from "../board/move-table.js";
import type { Budget } from "../runtime/budget.js";
import type { Graph } from "./graph.js";

/** Some of a graph's vertices. No edge of the table leads out of them. */
export interface Adjacency extends MoveTable {
  readonly graph: Graph;
  readonly vertices: Int32Array;
}

export function edgeTable({ grid, removed }: Graph, budget?: Budget): MoveTable {
  const table = moveTable(grid, budget);
  for (const [a, b] of removed.edges) removeMove(table, a, b);
  return table;
}

/** The vertices go line by line across the short side, so that neighbours are near in the list. */
export function adjacencyOf(graph: Graph, budget?: Budget): Adjacency {
  const { width, height } = graph.grid;
  const table = edgeTable(graph, budget);
  const [lines, lineStep, places, placeStep] = width <= height ? [height, width, width, 1] : [width, 1, height, width];
  const vertices = new Int32Array(graph.vertexCount);
  for (let line = 0, at = 0; line < lines; line++) {
    for (let place = 0, vertex = line * lineStep; place < places; place++, vertex += placeStep) {
      if (table.masks[vertex] !== 0 || graph.has(vertex)) vertices[at++] = vertex;
    }
    budget?.tick(places);
  }
  return { graph, vertices, ...table };
}

export function degreeOf({ masks }: MoveTable, vertex: number): number {
  let degree = 0;
  for (let moves = masks[vertex]; moves !== 0; moves &= moves - 1) degree++;
  return degree;
}

export function neighboursIn(table: MoveTable, vertex: number): number[] {
  const targets: number[] = [];
  for (let moves = table.masks[vertex]; moves !== 0; moves &= moves - 1) targets.push(firstMove(table, vertex, moves));
  return targets;
}
