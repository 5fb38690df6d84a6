import { squareCount } from "../../board/grid.js";
import { pieceName } from "../../board/moves.js";
import type { Game } from "../../board/position.js";
import type { Problem } from "../../board/types.js";
import type { CheckedProblem } from "../../problem/check.js";
import { checkProblem } from "../../problem/check.js";
import type { Clue } from "../../rules/clues/clues.js";
import { givensOf, toClues } from "../../rules/clues/clues.js";
import type { Line } from "../../rules/magic/lines.js";
import { magicLinesOf } from "../../rules/magic/rule.js";
import { numberedWaypointsOf } from "../../rules/through/numbered.js";
import { waypointsOf } from "../../rules/through/rule.js";
import { hasUnseenRules, rulesOf } from "../rules.js";

/** What a picture shows of a problem, besides its board and its moves. */
export interface Puzzle {
  readonly clues: readonly Clue[];
  readonly waypoints: readonly number[];
  /** Whether the waypoints run from the start to the end, and are the only numbers that are given. */
  readonly isZip: boolean;
  readonly lines: readonly Line[];
  readonly rules: readonly string[];
}

/** A puzzle's `end` is its last number, unless it is the last of the waypoints that the puzzle numbers. */
export function marksOf(problem: CheckedProblem, givens: readonly Clue[] = givensOf(problem)): Omit<Puzzle, "rules"> {
  const isZip = numberedWaypointsOf(problem) !== undefined;
  return { clues: isZip ? [] : givens, waypoints: waypointsOf(problem), isZip, lines: magicLinesOf(problem) };
}

/** The numbers that a problem gives, and what else a solver must be told. */
export function puzzleOf(subject: Problem, game: Game, wantsRules: boolean | undefined): Puzzle {
  const { grid, path } = game;
  const clues = toClues(game, subject.clues);
  const isUnderWay = path.length < squareCount(grid);
  if (!wantsRules && !(isUnderWay && clues.length > 0) && !subject.through && !subject.magic)
    return { clues, waypoints: [], isZip: false, lines: [], rules: [] };
  const checked = checkProblem(subject, game);
  // The moves that have been made are the player's, and a finished tour shows its own end.
  const problem = { ...checked, opening: path.slice(0, 1), end: checked.end ?? (isUnderWay ? undefined : path.at(-1)) };
  const isPuzzle = wantsRules || (isUnderWay && (clues.length > 0 || waypointsOf(problem).length > 0));
  const marks = marksOf(problem, isPuzzle ? givensOf({ ...checked, opening: [] }) : clues);
  if (!(wantsRules ?? (isPuzzle && hasUnseenRules(problem)))) return { ...marks, rules: [] };
  const rules = rulesOf(problem);
  if (isUnderWay && path.length > 0 && !marks.isZip) rules.push(`The ${pieceName(grid)} stands on ${path.length}.`);
  return { ...marks, rules };
}
