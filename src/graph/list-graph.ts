import type { EdgeSet } from "./edge-set.js";
import { NO_EDGES } from "./edge-set.js";
import { Graph } from "./graph.js";

/** A graph that a solver makes for its own use, from each vertex's neighbours in order. */
export class ListGraph extends Graph {
  private readonly lists: readonly number[][];

  constructor(lists: readonly number[][], holes: ReadonlySet<number> = new Set(), removed = NO_EDGES) {
    super(lists.length, holes, removed);
    this.lists = lists;
  }

  movesFrom(vertex: number): number[] {
    return this.lists[vertex];
  }

  nameOf(vertex: number): string {
    return String(vertex);
  }

  protected remade(holes: ReadonlySet<number>, removed: EdgeSet): Graph {
    return new ListGraph(this.lists, holes, removed);
  }
}
