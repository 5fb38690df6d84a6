// Connected components, by breadth-first search.

import type { Budget } from "../runtime/budget.js";
import type { Adjacency } from "./adjacency.js";
import type { MoveTable } from "./move-table.js";
import { firstMove, laterMoves } from "./move-table.js";

/** Marks in `seen` what `root` reaches over unmarked vertices, lists it in `found`, and counts it. */
function flood(table: MoveTable, root: number, seen: Uint8Array, found: Int32Array, budget?: Budget): number {
  const { exits } = table;
  let count = 1;
  found[0] = root;
  seen[root] = 1;
  for (let at = 0; at < count; at++) {
    for (let rest = exits[found[at]]; rest !== 0; rest = laterMoves(table, rest)) {
      const next = firstMove(table, found[at], rest);
      if (!seen[next]) found[count++] = next;
      seen[next] = 1;
    }
    budget?.tick();
  }
  return count;
}

export function componentOf(adjacency: Adjacency, root: number): Adjacency {
  const found = new Int32Array(adjacency.vertices.length);
  const count = flood(adjacency, root, new Uint8Array(adjacency.exits.length), found);
  return { ...adjacency, vertices: found.subarray(0, count) };
}

/** Gives the components that are left when some vertices are taken away, in the same memory each time. */
export function componentFinder(adjacency: Adjacency, budget: Budget): (removed: readonly number[]) => Int32Array[] {
  const seen = new Uint8Array(adjacency.exits.length);
  const found = new Int32Array(adjacency.vertices.length);
  return (removed) => {
    for (const vertex of adjacency.vertices) seen[vertex] = 0;
    for (const vertex of removed) seen[vertex] = 1;
    const components: Int32Array[] = [];
    let used = 0;
    for (const root of adjacency.vertices) {
      if (seen[root]) continue;
      const count = flood(adjacency, root, seen, found.subarray(used), budget);
      components.push(found.subarray(used, used + count));
      used += count;
    }
    return components;
  };
}
