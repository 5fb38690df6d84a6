import { BoardGraph } from "../../board/board-graph.js";
import { nameOf, namesOf } from "../../board/names.js";
import { gridInPlay, toGame } from "../../board/position.js";
import type { Position } from "../../board/types.js";
import { KnightwiseError } from "../../error.js";
import { MAX_VERTICES } from "../../graph/bitboard.js";
import { requireAtMost } from "../../graph/graph.js";
import { SEARCH_OPTIONS } from "../../input/options.js";
import { POSITION_FIELDS } from "../../problem/fields.js";
import type { Signature } from "../../problem/signature.js";
import { checkCall } from "../../problem/signature.js";
import { searchBudget } from "../../runtime/budget.js";
import { solveByMatching } from "./by-matching.js";
import { solveBySearch } from "./by-search.js";
import { opponentOf, playerToMove } from "./turn.js";
import type { DuelOptions, DuelResult } from "./types.js";

const SOLVE_DUEL: Signature = {
  name: "solveDuel",
  fields: POSITION_FIELDS,
  options: [...SEARCH_OPTIONS, "misere", "method", "proof", "stats", "memoryLimitMb"],
};

/** Who wins the duel from a position, with perfect play, and by which moves. */
export function solveDuel(position: Position = {}, options: DuelOptions = {}): DuelResult {
  checkCall(SOLVE_DUEL, position, options);
  const budget = searchBudget(options);
  const { misere = false, method = "auto", proof = false } = options;
  if (misere && method === "matching") {
    throw new KnightwiseError(
      "bad-option",
      'matching does not settle the misere game; use the method "search" or "auto"',
    );
  }
  const game = toGame(position);
  const { grid } = game;
  const matched = !misere && method !== "search" ? solveByMatching(game, proof) : undefined;
  if (typeof matched === "string") {
    if (method === "matching") throw new KnightwiseError("bad-option", `${matched}; use the method "search" or "auto"`);
    requireAtMost(MAX_VERTICES, new BoardGraph(gridInPlay(game)), `${matched}; and the duel's search`);
  }
  const { moverWins, winning, complete, best, pairs, nodes } =
    typeof matched === "object" ? matched : solveBySearch(game, options, budget);

  const toMove = playerToMove(game);
  const winner = moverWins ? toMove : opponentOf(toMove);
  const result: DuelResult = {
    toMove,
    winner: moverWins === undefined ? "unknown" : winner,
    winningMoves: namesOf(grid, winning),
    complete,
  };
  if (best !== undefined) result.bestMove = nameOf(grid, best);
  if (options.stats && nodes !== undefined) result.nodes = nodes;
  if (pairs) {
    const first = moverWins ? { first: result.bestMove } : {};
    result.proof = { winner, ...first, pairs: pairs.map(([a, b]) => [nameOf(grid, a), nameOf(grid, b)]) };
  }
  return result;
}
