// The solitaire's best score is a longest path.

import { automorphismsOf } from "../../board/automorphisms.js";
import { BoardGraph } from "../../board/board-graph.js";
import type { Grid } from "../../board/grid.js";
import { squareCount, squaresOf, without } from "../../board/grid.js";
import { nameOf, namesOf } from "../../board/names.js";
import type { Game } from "../../board/position.js";
import { gridInPlay, nextSquares, toGame } from "../../board/position.js";
import type { Position, Square } from "../../board/types.js";
import { checkEngine } from "../../engine/index.js";
import { adjacencyOf } from "../../graph/adjacency.js";
import { MAX_VERTICES } from "../../graph/bitboard.js";
import { componentOf } from "../../graph/components.js";
import { requireAtMost } from "../../graph/graph.js";
import { representative } from "../../graph/types.js";
import type { SearchOptions } from "../../input/options.js";
import { SEARCH_OPTIONS } from "../../input/options.js";
import { POSITION_FIELDS } from "../../problem/fields.js";
import type { Signature } from "../../problem/signature.js";
import { checkCall } from "../../problem/signature.js";
import type { Budget } from "../../runtime/budget.js";
import { searchBudget } from "../../runtime/budget.js";
import { numberOfSeed } from "../../runtime/random.js";
import { linesByCycleMerging } from "./by-cycle-merging.js";
import type { Line } from "./line.js";
import { longestOf } from "./line.js";
import { linesOnBitboards } from "./on-bitboards.js";

/** A score is the number of squares never visited; 0 wins. One that is not proven can be reached, and perhaps beaten. */
export interface SolitaireAnalysis {
  bestScore: number;
  proven: boolean;
  /** The moves still to make, without the knight's own square. */
  line: Square[];
  /** The legal moves in index order. Before the first move, the starting squares. */
  moves: { square: Square; bestScore: number; proven: boolean }[];
}

/** 50x50. The search takes time in proportion to the board at every step. */
const MOST_PLAYED = 2500;

export const requirePlayable = (grid: Grid): void => requireAtMost(MOST_PLAYED, new BoardGraph(grid), "the solitaire");

function linesAfter(game: Game, moves: readonly number[], options: SearchOptions, budget: Budget): Line[] {
  // The whole board's graph serves for every position of a game, where it fits.
  if (squareCount(game.grid) <= MAX_VERTICES) return linesOnBitboards(game, moves, options, budget);
  let grid = gridInPlay(game);
  const knight = game.path.slice(-1);
  if (knight.length > 0 && squareCount(grid) > MAX_VERTICES) {
    const reached = new Set(componentOf(adjacencyOf(new BoardGraph(grid)), knight[0]).vertices);
    grid = without(
      grid,
      squaresOf(grid).filter((square) => !reached.has(square)),
    );
  }
  if (squareCount(grid) <= MAX_VERTICES) return linesOnBitboards({ ...game, grid }, moves, options, budget);
  const free = new BoardGraph(without(grid, knight));
  if (!free.colouring)
    requireAtMost(MAX_VERTICES, new BoardGraph(grid), "where moves need not change colour, the solitaire");
  return linesByCycleMerging(adjacencyOf(free), moves, numberOfSeed(options.seed ?? 0), budget);
}

export function analyzeGame(game: Game, options: SearchOptions, budget: Budget): SolitaireAnalysis {
  const { grid, pennies, path } = game;
  const left = squareCount(grid) - pennies.length - path.length;
  const moves = nextSquares(game);
  const symmetries = path.length === 0 ? automorphismsOf(grid) : undefined;
  const representatives = symmetries ? moves.map((move) => representative(symmetries, move)) : moves;
  const distinct = symmetries ? [...new Set(representatives)] : moves;
  const lines = linesAfter(game, distinct, options, budget);
  const best = longestOf([[], ...lines.map((line) => line.path)]);
  return {
    bestScore: left - best.length,
    proven: lines.every(({ most }) => most <= best.length),
    line: namesOf(grid, best),
    moves: moves.map((move, at) => {
      const { path, most } = lines[distinct.indexOf(representatives[at])];
      return { square: nameOf(grid, move), bestScore: left - path.length, proven: path.length === most };
    }),
  };
}

const ANALYZE_SOLITAIRE: Signature = { name: "analyzeSolitaire", fields: POSITION_FIELDS, options: SEARCH_OPTIONS };

/** The best score of a position, a line that reaches it, and the best score after each legal move. */
export function analyzeSolitaire(position: Position = {}, options: SearchOptions = {}): SolitaireAnalysis {
  checkCall(ANALYZE_SOLITAIRE, position, options);
  checkEngine(options);
  const game = toGame(position);
  if (squareCount(game.grid) > MOST_PLAYED) requirePlayable(gridInPlay(game));
  return analyzeGame(game, options, searchBudget(options));
}
