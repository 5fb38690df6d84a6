// Reads a caller's problem into demands on a graph, and refuses what is not a problem at all.

import { BoardGraph } from "../board/board-graph.js";
import type { Grid } from "../board/grid.js";
import { standingIndex, toMoves, without } from "../board/grid.js";
import { nameOf } from "../board/names.js";
import type { Game } from "../board/position.js";
import { toGame } from "../board/position.js";
import type { Problem } from "../board/types.js";
import { KnightwiseError, refuse } from "../error.js";
import { NO_EDGES } from "../graph/edge-set.js";
import type { Demands, Rule } from "../instance/demands.js";
import type { Instance } from "../instance/instance.js";
import { compile } from "../instance/instance.js";
import { RULES } from "../rules/list.js";
import { oneWayRuleOf } from "../rules/one-way/rule.js";
import type { Budget } from "../runtime/budget.js";

export interface CheckedProblem extends Demands {
  /** Pennies count as holes. */
  readonly grid: Grid;
}

/** It throws `timeout` if a budget is given and runs out. */
export function checkProblem(
  problem: Problem,
  game: Game = toGame(problem, undefined, false),
  budget?: Budget,
): CheckedProblem {
  const { closed = false } = problem;
  if (typeof closed !== "boolean") refuse("bad-position", "closed", "true or false", closed);
  if (closed && game.pennies.length > 0) {
    const message =
      "a closed tour cannot be asked of pennies, which do not show where it began; give the moves in order";
    throw new KnightwiseError("bad-position", message);
  }
  const grid = without(game.grid, game.pennies);
  const isFree = (square: number): boolean => !grid.holes.has(square);
  function requireFree(square: number, role: string): void {
    if (isFree(square)) return;
    throw new KnightwiseError(
      "bad-square",
      `${role} ${nameOf(grid, square)} has a penny; choose a square not yet visited`,
    );
  }

  const end = problem.end === undefined ? undefined : standingIndex(game.grid, problem.end, "end");
  if (end !== undefined) requireFree(end, "end");
  const required = problem.require === undefined ? [] : toMoves(game.grid, "require", problem.require, budget);
  for (const edge of required) for (const square of edge) requireFree(square, "require:");
  const walls =
    game.pennies.length > 0 ? NO_EDGES.with(grid.walls.edges.filter((edge) => edge.every(isFree))) : grid.walls;
  const rules: Rule[] = [];
  for (const { field, read } of RULES) {
    const value = problem[field as keyof Problem];
    const rule = value !== undefined && read(value, game);
    if (rule) rules.push(rule);
  }
  const whole = new BoardGraph(grid, walls);
  const oneWay = oneWayRuleOf(grid);
  if (oneWay) rules.push(oneWay);
  return { grid, whole, opening: game.path, end, closed, demanded: NO_EDGES.with(required, budget), rules };
}

export const toInstance = (problem: Problem, budget?: Budget): Instance =>
  compile(checkProblem(problem, toGame(problem, budget, false), budget), budget);

/** The board of demands that were read from a problem. */
export const gridIn = ({ whole }: Demands): Grid => (whole as BoardGraph).grid;
