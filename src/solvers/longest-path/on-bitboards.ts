// The longest line after each move, on up to 64 squares. A heuristic gives one length; the exact search is then asked
// for one square more until it proves that there is none. Any longer path would begin with such a path.

import { adjacencyOf } from "../../graph/adjacency.js";
import type { VertexSet } from "../../graph/bitboard.js";
import { bitboardOf, NO_ROWS, only, setOf, sizeOf, vertexAt } from "../../graph/bitboard.js";
import type { Graph } from "../../graph/graph.js";
import type { SearchOptions } from "../../input/options.js";
import type { Budget } from "../../runtime/budget.js";
import { linesByFrontier } from "./by-frontier.js";
import type { Line } from "./line.js";
import { isProven, longestOf } from "./line.js";
import { PathFinder } from "./path-finder.js";

/** Enough for all but about one position in a hundred, even on narrow boards. */
const FIRST_SLICES = 256;
/** A sweep of this cost takes about as long as a slice of the search. */
const COST_A_SLICE = 50;

/** The vertices visited: some in no known order, and then a path to where the piece stands. */
type Visited = Readonly<Record<"pennies" | "path", readonly number[]>>;

/** Lengthens a path of vertices within `all` as far as it can go, knowing that none passes `most`. */
function lengthen(finder: PathFinder, all: VertexSet, path: Uint8Array, most: number): Line<Uint8Array> {
  while (path.length < most) {
    const longer = finder.search(all, path[0], all, path.length + 1);
    if (longer === "unknown") break;
    if (longer === "none") most = path.length;
    else path = longer;
  }
  return { path, most };
}

function searchLines(
  whole: Graph,
  game: Visited,
  moves: readonly number[],
  options: SearchOptions,
  budget: Budget,
): Line[] {
  const graph = bitboardOf(whole);
  const finder = new PathFinder({ graph, required: NO_ROWS }, options, budget);
  const free = graph.all ^ setOf(graph, game.pennies.concat(game.path));
  let paths = moves.map((move) => finder.guess(free, vertexAt(graph, move), free));

  // One proof for the whole position bounds every move, and settles all those that reach it.
  let most = sizeOf(free);
  if (game.path.length > 0 && paths.length > 1) {
    const knight = vertexAt(graph, game.path[game.path.length - 1]);
    const best = lengthen(finder, free | only(knight), Uint8Array.of(knight, ...longestOf(paths)), most + 1);
    paths = paths.map((guess) => (guess[0] === best.path[1] ? best.path.subarray(1) : guess));
    most = best.most - 1;
  }
  return paths.map((guess) => {
    const line = lengthen(finder, free, guess, most);
    const path: number[] = [];
    for (const vertex of line.path) path.push(graph.squareOf[vertex]);
    return { path, most: line.most };
  });
}

/**
 * The graph must have two colours, and need not hold all of the visited vertices. Past the first
 * round, the search and the sweep get like time.
 */
export function linesOnBitboards(
  whole: Graph,
  game: Visited,
  moves: readonly number[],
  options: SearchOptions,
  budget: Budget,
): Line[] {
  let lines = searchLines(whole, game, moves, options, budget.limitedTo(FIRST_SLICES));
  for (let slices = 4 * FIRST_SLICES; !lines.every(isProven) && !budget.isSpent(); slices *= 4) {
    const free = adjacencyOf(whole.without(game.pennies.concat(game.path)));
    const next =
      linesByFrontier(free, moves, COST_A_SLICE * slices, budget) ??
      searchLines(whole, game, moves, options, budget.limitedTo(slices));
    lines = lines.map(({ path, most }, at) => ({
      path: longestOf([path, next[at].path]),
      most: Math.min(most, next[at].most),
    }));
  }
  return lines;
}
