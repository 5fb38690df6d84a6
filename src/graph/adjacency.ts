// A graph of any size as a table, for the searches that cannot use bitboards.

import type { Budget } from "../runtime/budget.js";
import type { Graph } from "./graph.js";
import type { MoveTable } from "./move-table.js";
import { firstMove, laterMoves, removeMove } from "./move-table.js";

/** Some of a graph's vertices. No edge of the table leads out of them. */
export interface Adjacency extends MoveTable {
  readonly graph: Graph;
  readonly vertices: Int32Array;
}

export function edgeTable(graph: Graph, budget?: Budget): MoveTable {
  const table = graph.moveTable(budget);
  const { exits } = table;
  for (const hole of graph.holes)
    while (exits[hole] !== 0) removeMove(table, hole, firstMove(table, hole, exits[hole]));
  budget?.tick(graph.holes.size + graph.removed.size);
  for (const [a, b] of graph.removed.edges) removeMove(table, a, b);
  return table;
}

export function adjacencyOf(graph: Graph, budget?: Budget): Adjacency {
  return { graph, vertices: graph.nearOrder(budget), ...edgeTable(graph, budget) };
}

export function degreeOf(table: MoveTable, vertex: number): number {
  const { exits } = table;
  let degree = 0;
  for (let rest = exits[vertex]; rest !== 0; rest = laterMoves(table, rest)) degree++;
  return degree;
}

export function neighboursIn(table: MoveTable, vertex: number): number[] {
  const targets: number[] = [];
  for (let rest = table.exits[vertex]; rest !== 0; rest = laterMoves(table, rest))
    targets.push(firstMove(table, vertex, rest));
  return targets;
}
