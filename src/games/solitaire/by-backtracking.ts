// The longest line after each move, on up to 64 squares that have no two colours: branch and bound, in Warnsdorff's order.
//
// The bound is by blocks, the biconnected components. A path that leaves a block cannot come back, so it covers at most
// one chain of them. They are found at every node, among the unvisited squares, so this does not use
// graph/cut-vertices.ts, which takes a fixed graph and allocates its tables at each call.
import type { Graph } from "../../graph/graph.js";
import type { Budget } from "../../runtime/budget.js";
import type { Line } from "./line.js";

/** Enough for Warnsdorff's rule to give a real line, even when time is up. */
const NODES_A_STEP = 500;

class LongestPathSearch {
  private readonly neighbours: readonly (readonly number[])[];
  private readonly isVisited: Uint8Array;
  private readonly budget: Budget;
  private readonly path: number[] = [];
  private best: number[] = [];
  private nodes = 0;
  private isStopped = false;
  // For the search of blocks: each vertex's place in its order, the longest chain beyond it, and those of unfinished blocks.
  private readonly places: Uint8Array;
  private readonly chains: Uint8Array;
  private readonly unfinished: number[] = [];
  private met = 0;

  constructor(neighbours: readonly (readonly number[])[], budget: Budget) {
    this.neighbours = neighbours;
    this.budget = budget;
    [this.isVisited, this.places, this.chains] = [0, 1, 2].map(() => new Uint8Array(neighbours.length));
  }

  lineFrom(first: number): Line {
    [this.best, this.nodes, this.isStopped] = [[], 0, false];
    this.extend(first);
    return { path: this.best, most: this.isStopped ? this.boundFrom(first) : this.best.length };
  }

  private extend(vertex: number): void {
    const { path, isVisited, neighbours } = this;
    const most = path.length + this.boundFrom(vertex);
    this.isStopped ||= ++this.nodes % NODES_A_STEP === 0 && this.budget.isSpent();
    if (most <= this.best.length || this.isStopped) return;
    isVisited[vertex] = 1;
    if (path.push(vertex) > this.best.length) this.best = [...path];
    const free = (from: number): number[] => neighbours[from].filter((next) => !isVisited[next]);
    // A dead end is kept for last.
    const ranked = free(vertex).map((next) => [free(next).length || Infinity, next]);
    for (const [, next] of ranked.sort((a, b) => a[0] - b[0] || a[1] - b[1]))
      if (most > this.best.length) this.extend(next);
    isVisited[vertex] = 0;
    path.pop();
  }

  /** The most vertices that a path from a free vertex could have. */
  private boundFrom(vertex: number): number {
    this.places.fill(0);
    this.met = this.unfinished.length = 0;
    this.searchBlocks(vertex);
    return 1 + this.chains[vertex];
  }

  /** Hopcroft and Tarjan's search. Returns the earliest place that the vertex's subtree has an edge to. */
  private searchBlocks(vertex: number): number {
    const { places, chains, unfinished } = this;
    places[vertex] = ++this.met;
    chains[vertex] = 0;
    let earliest = places[vertex];
    for (const next of this.neighbours[vertex]) {
      if (this.isVisited[next]) continue;
      if (places[next] > 0) {
        earliest = Math.min(earliest, places[next]);
        continue;
      }
      const from = unfinished.push(next) - 1;
      const reach = this.searchBlocks(next);
      earliest = Math.min(earliest, reach);
      if (reach < places[vertex]) continue;
      for (let at = from; at < unfinished.length; at++)
        chains[vertex] = Math.max(chains[vertex], unfinished.length - from + chains[unfinished[at]]);
      unfinished.length = from;
    }
    return earliest;
  }
}

/** `free` holds the squares not yet visited. Each step of the budget is a few hundred nodes. */
export function linesByBacktracking(free: Graph, moves: readonly number[], budget: Budget): Line[] {
  const squares = free.vertices();
  const search = new LongestPathSearch(
    squares.map((square) => free.neighbours(square).map((next) => squares.indexOf(next))),
    budget,
  );
  return moves.map((move) => {
    const { path, most } = search.lineFrom(squares.indexOf(move));
    return { path: path.map((vertex) => squares[vertex]), most };
  });
}
