// Cut vertices, by Hopcroft and Tarjan's depth-first search.

import type { Budget } from "../runtime/budget.js";
import type { Adjacency } from "./adjacency.js";
import { firstMove, laterMoves } from "./move-table.js";

export interface CutVertices {
  /** The vertices as the search met them, and each vertex's place in that. */
  readonly order: Int32Array;
  readonly places: Int32Array;
  /** For each way to split the graph at a vertex, the side without the first vertex: a stretch of the order. */
  readonly splits: readonly { cut: number; from: number; to: number }[];
}

/** The graph must be connected. */
export function cutVertices(adjacency: Adjacency, budget: Budget): CutVertices {
  const { vertices, exits } = adjacency;
  const order = new Int32Array(vertices.length);
  const places = new Int32Array(exits.length).fill(-1);
  // For each vertex on the stack: the moves still to try, and the earliest place that its subtree has an edge to.
  const [stack, untried, earliest] = [0, 1, 2].map(() => new Int32Array(vertices.length));
  const splits: CutVertices["splits"][number][] = [];
  let [met, top] = [0, -1];
  const enter = (vertex: number): void => {
    stack[++top] = order[met] = vertex;
    untried[top] = exits[vertex];
    earliest[top] = places[vertex] = met++;
  };
  for (enter(vertices[0]); top > 0 || untried[0] !== 0; budget.tick()) {
    if (untried[top] !== 0) {
      const next = firstMove(adjacency, stack[top], untried[top]);
      untried[top] = laterMoves(adjacency, untried[top]);
      if (places[next] < 0) enter(next);
      else earliest[top] = Math.min(earliest[top], places[next]);
      continue;
    }
    const [from, cut] = [places[stack[top]], stack[--top]];
    if (earliest[top + 1] >= places[cut] && met - from < vertices.length - 1) splits.push({ cut, from, to: met });
    earliest[top] = Math.min(earliest[top], earliest[top + 1]);
  }
  return { order, places, splits };
}
