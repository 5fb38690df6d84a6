import { requireList, squareCount } from "../../board/grid.js";
import { nameOf } from "../../board/names.js";
import { toGame } from "../../board/position.js";
import type { Position, Square } from "../../board/types.js";
import { checkEngine } from "../../engine/index.js";
import { KnightwiseError } from "../../error.js";
import { MAX_VERTICES } from "../../graph/bitboard.js";
import type { SearchOptions } from "../../input/options.js";
import { SEARCH_OPTIONS } from "../../input/options.js";
import { POSITION_FIELDS } from "../../problem/fields.js";
import type { Signature } from "../../problem/signature.js";
import { checkCall } from "../../problem/signature.js";
import { searchBudget } from "../../runtime/budget.js";
import { analyzeGame, requirePlayable } from "./analyze.js";

export interface Mistake {
  /** An index into the moves. 0 is the choice of a start. */
  at: number;
  played: Square;
  /** The moves that would have kept the best score. */
  better: Square[];
  /** How much the best score rose. */
  cost: number;
}

export interface SolitaireReview {
  /** The squares not visited so far. */
  score: number;
  /** False if time ran out. The mistakes listed are real even so, but there may be more, and they may cost more. */
  proven: boolean;
  mistakes: Mistake[];
}

const REVIEW_SOLITAIRE: Signature = { name: "reviewSolitaire", fields: POSITION_FIELDS, options: SEARCH_OPTIONS };

/** Each move of a finished or unfinished game that worsened the best score. The timeout is for the whole review. */
export function reviewSolitaire(game: Position, options: SearchOptions = {}): SolitaireReview {
  checkCall(REVIEW_SOLITAIRE, game, options);
  checkEngine(options);
  const { grid, pennies, path } = toGame(game);
  if (pennies.length > 0) {
    throw new KnightwiseError("bad-position", "a review needs the moves in order, and pennies do not give them");
  }
  if (path.length === 0) requireList("a game's moves", game.moves as readonly Square[]);
  requirePlayable(grid);
  const budget = searchBudget(options);
  const mistakes: Mistake[] = [];
  let proven = true;
  for (const [at, square] of path.entries()) {
    // Up to 64 squares the heuristic alone costs nothing, and often proves a mistake.
    if (budget.isSpent() && squareCount(grid) - at > MAX_VERTICES) {
      proven = false;
      continue;
    }
    const played = nameOf(grid, square);
    const { bestScore, moves } = analyzeGame({ grid, pennies: [], path: path.slice(0, at) }, options, budget);
    proven &&= moves.every((move) => move.proven);
    const outcome = moves.find((move) => move.square === played);
    if (!outcome?.proven || outcome.bestScore === bestScore) continue;
    const better = moves.filter((move) => move.bestScore === bestScore).map((move) => move.square);
    mistakes.push({ at, played, better, cost: outcome.bestScore - bestScore });
  }
  return { score: squareCount(grid) - path.length, proven, mistakes };
}
