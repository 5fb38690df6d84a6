// A puzzle's rules as sentences, for someone who has only the paper. No list is ever cut short.

import type { Grid } from "../board/grid.js";
import { isPlainKnight } from "../board/moves.js";
import type { Leap, Surface } from "../board/types.js";
import type { EdgeSet } from "../graph/edge-set.js";
import { hasMoveConstraints, moveName } from "../instance/demands.js";
import type { CheckedProblem } from "../problem/check.js";
import { counted } from "../words.js";

const AIM = "Number every square, from 1, so that each number is one move from the number before it.";

function leapInWords([short, long]: Leap): string {
  if (short === long) return `${counted(long, "square")} diagonally`;
  const straight = `${counted(long, "square")} along a row or column`;
  return short === 0 ? straight : `${straight} and then ${short} to the side`;
}

const jumps = ({ leaper }: Grid): boolean => leaper.leaps.some(([, long]) => long > 1);

function pieceRule(grid: Grid): string | false {
  const { name = "piece", leaps } = grid.leaper;
  return leaps.length > 0 && `The ${name} ${jumps(grid) ? "jumps" : "moves"} ${leaps.map(leapInWords).join(", or ")}.`;
}

function surfaceRules(surface: Surface): string[] {
  const joined = (edges: string): string =>
    `The ${edges} edges are joined: a move may go out by one and come in by the other.`;
  const twist =
    "It comes in upside down: the top row goes on as the bottom row, the second as the last but one, and so on.";
  const [sides, ends] = [joined("left and right"), joined("top and bottom")];
  const twisted = `${sides} ${twist}`;
  return { plane: [], cylinder: [sides], torus: [sides, ends], mobius: [twisted], klein: [twisted, ends] }[surface];
}

export function rulesOf(problem: CheckedProblem): string[] {
  const { grid, whole, closed, demanded } = problem;
  const list = (opening: string, { edges }: EdgeSet): string | false =>
    edges.length > 0 && `${opening}: ${edges.map((edge) => moveName(whole, edge)).join(", ")}.`;
  const hasLeaps = grid.leaper.leaps.length > 0;
  const rules = [
    AIM,
    pieceRule(grid),
    grid.holes.size > 0 && `Crossed squares get no number${jumps(grid) ? ", but may be jumped over" : ""}.`,
    ...surfaceRules(grid.surface),
    list(`The dotted lines are ${hasLeaps ? "moves too" : "the only moves"}, either way`, grid.links),
    closed && "The last number is one move from 1.",
    list(`Make these moves, either way${closed ? " (the move back to 1 counts)" : ""}`, demanded),
    list(`Do not make these moves, either way${closed ? ", even to get back to 1" : ""}`, whole.removed),
    ...problem.rules.map((rule) => rule.inWords?.(problem)),
  ];
  return rules.filter((rule): rule is string => Boolean(rule));
}

/** Whether there is more to a puzzle than the knight's move and what its board shows. */
export function hasUnseenRules(problem: CheckedProblem): boolean {
  return (
    !isPlainKnight(problem.grid) ||
    problem.closed ||
    hasMoveConstraints(problem) ||
    problem.rules.some(({ inWords }) => inWords)
  );
}
