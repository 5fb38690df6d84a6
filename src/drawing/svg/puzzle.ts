import { squareCount } from "../../board/grid.js";
import { pieceName } from "../../board/moves.js";
import type { Game } from "../../board/position.js";
import type { Problem } from "../../board/types.js";
import { checkProblem } from "../../problem/check.js";
import type { Clue } from "../../rules/clues/clues.js";
import { givensOf, toClues } from "../../rules/clues/clues.js";
import { hasUnseenRules, rulesOf } from "../rules.js";

/** The numbers that a problem gives, and what else a solver must be told. A puzzle's `end` is its last number. */
export function puzzleOf(
  subject: Problem,
  game: Game,
  wantsRules: boolean | undefined,
): { clues: readonly Clue[]; rules: string[] } {
  const { grid, path } = game;
  const clues = toClues(game, subject.clues);
  const isUnderWay = path.length < squareCount(grid);
  if (!wantsRules && !(isUnderWay && clues.length > 0)) return { clues, rules: [] };
  const problem = checkProblem(subject, game);
  const givens = givensOf({ ...problem, opening: [] });
  if (!(wantsRules ?? hasUnseenRules(problem))) return { clues: givens, rules: [] };
  const rules = rulesOf(problem);
  if (isUnderWay && path.length > 0) rules.push(`The ${pieceName(grid)} stands on ${path.length}.`);
  return { clues: givens, rules };
}
