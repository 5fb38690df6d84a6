// A puzzle's rules as sentences, for someone who has only the paper. No list is ever cut short.

import type { Grid } from "../board/grid.js";
import { isPlainKnight } from "../board/moves.js";
import type { Leap, Surface } from "../board/types.js";
import type { EdgeSet } from "../graph/edge-set.js";
import { hasMoveConstraints, moveName } from "../instance/demands.js";
import type { CheckedProblem } from "../problem/check.js";
import { magicLinesOf } from "../rules/magic/rule.js";
import { numberedWaypointsOf } from "../rules/through/numbered.js";
import { waypointsOf } from "../rules/through/rule.js";
import { counted } from "../words.js";
import { isSideWall } from "./svg/barriers.js";

const AIM = "Number every square, from 1, so that each number is one move from the number before it.";

const ZIP_AIM =
  "Draw one path that visits every square once. It begins on 1, passes the numbers in order, and ends on the highest.";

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

/** What the lines of one family add up to. */
function sumRules(problem: CheckedProblem): string[] {
  const sums = new Map(magicLinesOf(problem).map(({ family, sum }) => [family === "ranks" ? "row" : "column", sum]));
  return Array.from(sums, ([line, sum]) => `Each ${line} adds up to ${Number(sum.toFixed(2))}.`);
}

export function rulesOf(problem: CheckedProblem): string[] {
  const { grid, whole, closed, demanded } = problem;
  const list = (opening: string, { edges }: Pick<EdgeSet, "edges">): string | false =>
    edges.length > 0 && `${opening}: ${edges.map((edge) => moveName(whole, edge)).join(", ")}.`;
  const hasLeaps = grid.leaper.leaps.length > 0;
  const isZip = numberedWaypointsOf(problem) !== undefined;
  const unwalled = whole.removed.edges.filter((wall) => !isSideWall(grid, wall));
  const rules = [
    isZip ? ZIP_AIM : AIM,
    grid.named ? "The circles are the squares, and the lines between them are the moves." : pieceRule(grid),
    grid.holes.size > 0 &&
      `Crossed squares ${isZip ? "are left out" : "get no number"}${jumps(grid) ? ", but may be jumped over" : ""}.`,
    ...surfaceRules(grid.surface),
    list(`The dotted lines are ${hasLeaps ? "moves too" : "the only moves"}, either way`, grid.links),
    closed && "The last number is one move from 1.",
    list(`Make these moves, either way${closed ? " (the move back to 1 counts)" : ""}`, demanded),
    list(`Do not make these moves, either way${closed ? ", even to get back to 1" : ""}`, { edges: unwalled }),
    unwalled.length < whole.removed.size &&
      "A thick line is a wall: there is no move between the two squares that it parts.",
    grid.barred.size > 0 && "A move that has an arrow may be made only in that direction.",
    !isZip &&
      waypointsOf(problem).length > 0 &&
      "Visit the squares that have small dark discs in the order of the discs' numbers.",
    ...problem.rules.map((rule) => rule.inWords?.(problem)),
    ...sumRules(problem),
  ];
  return rules.filter((rule): rule is string => Boolean(rule));
}

/** Whether there is more to a puzzle than the knight's move and what its board shows. */
export function hasUnseenRules(problem: CheckedProblem): boolean {
  return (
    !isPlainKnight(problem.grid) ||
    problem.closed ||
    hasMoveConstraints(problem) ||
    problem.rules.some(({ field }) => field !== "clues")
  );
}
