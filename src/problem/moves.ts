// Playing a position one move at a time. An end and closure are goals, and make no move illegal; constraints do.

import { locate, namesOf } from "../board/names.js";
import type { Game } from "../board/position.js";
import { nextSquares, playMoves, toGame } from "../board/position.js";
import type { Position, Problem, Square } from "../board/types.js";
import { KnightwiseError } from "../error.js";
import type { Fault } from "../graph/types.js";
import { judgeOf } from "../instance/violation.js";
import { checkProblem } from "./check.js";
import { PROBLEM_FIELDS } from "./fields.js";
import type { Signature } from "./signature.js";
import { checkCall } from "./signature.js";

const LEGAL_MOVES: Signature = { name: "legalMoves", fields: PROBLEM_FIELDS };
const PLAY_MOVE: Signature = { name: "playMove", fields: PROBLEM_FIELDS };

/** Gives the fault, if any, in the last move of a path. */
function constraintsOn(problem: Problem, game: Game): (path: number[]) => Fault | undefined {
  const closed = problem.closed && game.pennies.length === 0;
  const judge = judgeOf({ ...checkProblem({ ...problem, end: undefined, closed }, game), opening: [] });
  return (path) => judge(path, path.length - 1);
}

/** Where the knight may go next, in index order. Before the first move, that is every square that no clue rules out. */
export function legalMoves(position: Problem = {}): Square[] {
  checkCall(LEGAL_MOVES, position);
  const game = toGame(position, undefined, false);
  const faultIn = constraintsOn(position, game);
  const moves = nextSquares(game);
  return namesOf(
    game.grid,
    moves.filter((next) => !faultIn([...game.path, next])),
  );
}

/** A new position with one more move made, in the form that the old one had. */
export function playMove(position: Problem, square: Square): Position {
  checkCall(PLAY_MOVE, position);
  const game = toGame(position);
  const isUnplaced = position.knight === undefined && !position.moves?.length;
  // A start that is not yet among the moves may itself be played.
  const places = isUnplaced && game.path[0] === locate(game.grid, square, "each move");
  const played = playMoves(position, places ? [] : [square]);
  const fault = constraintsOn(position, game)([...(places ? [] : game.path), locate(game.grid, square, "")]);
  if (fault) {
    throw new KnightwiseError("illegal-move", `move ${game.pennies.length + fault.at + 1}: ${fault.message}`);
  }
  return played;
}
