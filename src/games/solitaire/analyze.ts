// The solitaire's best score is a longest path.

import { automorphismsOf } from "../../board/automorphisms.js";
import { BoardGraph } from "../../board/board-graph.js";
import type { Grid } from "../../board/grid.js";
import { squareCount } from "../../board/grid.js";
import { nameOf, namesOf } from "../../board/names.js";
import type { Game } from "../../board/position.js";
import { gridInPlay, nextSquares, toGame } from "../../board/position.js";
import type { Position, Square } from "../../board/types.js";
import { checkEngine } from "../../engine/index.js";
import { requireAtMost } from "../../graph/graph.js";
import { representative } from "../../graph/types.js";
import type { SearchOptions } from "../../input/options.js";
import { SEARCH_OPTIONS } from "../../input/options.js";
import { POSITION_FIELDS } from "../../problem/fields.js";
import type { Signature } from "../../problem/signature.js";
import { checkCall } from "../../problem/signature.js";
import type { Budget } from "../../runtime/budget.js";
import { searchBudget } from "../../runtime/budget.js";
import { longestOf } from "../../solvers/longest-path/line.js";
import { linesAfter } from "./lines.js";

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
