// Chooses the method that gives the longest line after each move of a position.

import { BoardGraph } from "../../board/board-graph.js";
import { barredInPlay, squareCount, squaresOf, without } from "../../board/grid.js";
import type { Game } from "../../board/position.js";
import { gridInPlay } from "../../board/position.js";
import { adjacencyOf } from "../../graph/adjacency.js";
import { MAX_VERTICES } from "../../graph/bitboard.js";
import { componentOf } from "../../graph/components.js";
import type { SearchOptions } from "../../input/options.js";
import type { Budget } from "../../runtime/budget.js";
import { numberOfSeed, Random } from "../../runtime/random.js";
import { byAnnealing } from "../../solvers/longest-path/by-annealing.js";
import { byBacktracking } from "../../solvers/longest-path/by-backtracking.js";
import { ALWAYS_WALKED, linesByCycleMerging, walkOn } from "../../solvers/longest-path/by-cycle-merging.js";
import { byLengths } from "../../solvers/longest-path/by-lengths.js";
import type { Line } from "../../solvers/longest-path/line.js";
import { MoveLists } from "../../solvers/longest-path/move-lists.js";
import { linesOnBitboards } from "../../solvers/longest-path/on-bitboards.js";
import type { Method } from "../../solvers/longest-path/question.js";
import { Incumbent, together } from "../../solvers/longest-path/question.js";

/** Each search has tables as large as the board. */
const MOST_AT_ONCE = 64;

/** For a graph with one-way moves, or without two colours. The moves take turns, so that none has all the time. */
function linesOfAnyGraph(free: BoardGraph, moves: readonly number[], options: SearchOptions, budget: Budget): Line[] {
  const lists = new MoveLists(free, free.grid.barred);
  const random = new Random(numberOfSeed(options.seed ?? 0));
  const adjacency = adjacencyOf(free);
  const searches = moves.map((move, at) => {
    const question = { graph: free, lists, opening: [move], end: undefined, closed: false };
    const best = new Incumbent(question);
    if (at < ALWAYS_WALKED || !budget.isSpent()) best.offer(walkOn(adjacency, [move], random, lists.barred));
    const methods = [
      byAnnealing(question, best, random),
      byBacktracking(question, best),
      byLengths(question, best, [], { options, random, budget }),
    ];
    return { best, method: together(best, methods) };
  });
  const waiting = searches.map(({ method }) => method);
  const going: Method[] = [];
  while (!budget.isSpent()) {
    const method = (going.length < MOST_AT_ONCE && waiting.shift()) || going.shift();
    if (!method) break;
    if (!method.next().done) going.push(method);
  }
  return searches.map(({ best }) => best);
}

export function linesAfter(game: Game, moves: readonly number[], options: SearchOptions, budget: Budget): Line[] {
  const suitsKernel = ({ grid, colouring }: BoardGraph): boolean =>
    barredInPlay(grid).length === 0 && colouring !== undefined;
  // The whole board's graph serves for every position of a game, where it fits.
  const whole = new BoardGraph(game.grid);
  if (whole.vertexCount <= MAX_VERTICES && suitsKernel(whole))
    return linesOnBitboards(whole, game, moves, options, budget);
  let grid = gridInPlay(game);
  const knight = game.path.slice(-1);
  if (knight.length > 0) {
    const reached = new Set(componentOf(adjacencyOf(new BoardGraph(grid)), knight[0]).vertices);
    grid = without(
      grid,
      squaresOf(grid).filter((square) => !reached.has(square)),
    );
  }
  if (squareCount(grid) <= MAX_VERTICES && suitsKernel(new BoardGraph(grid)))
    return linesOnBitboards(new BoardGraph(grid), game, moves, options, budget);
  const free = new BoardGraph(without(grid, knight));
  return suitsKernel(free)
    ? linesByCycleMerging(adjacencyOf(free), moves, numberOfSeed(options.seed ?? 0), budget)
    : linesOfAnyGraph(free, moves, options, budget);
}
