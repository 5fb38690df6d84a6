// A puzzle's rules as sentences, for someone who has only the paper. No list is ever cut short.
import type { EdgeSet } from "../board/edge-set.js";
import type { Grid } from "../board/grid.js";
import { isPlainKnight } from "../board/moves.js";
import type { Leap, Surface, SymmetryName } from "../board/types.js";
import { refuse } from "../error.js";
import { oneOf } from "../input/rules.js";
import type { CheckedProblem } from "../problem/check.js";
import { hasMoveConstraints, moveName } from "../problem/check.js";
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

const SIDES = "The left and right edges are joined: a move may go out by one and come in by the other.";
const TWIST =
  "It comes in upside down: the top row goes on as the bottom row, the second as the last but one, and so on.";
const ENDS = "The top and bottom edges are joined: a move may go out by one and come in by the other.";

const SURFACE_RULES: Record<Surface, readonly string[]> = {
  plane: [],
  cylinder: [SIDES],
  torus: [SIDES, ENDS],
  mobius: [`${SIDES} ${TWIST}`],
  klein: [`${SIDES} ${TWIST}`, ENDS],
};

const SYMMETRIES: Record<SymmetryName, string> = {
  "half-turn": "after a half turn of the board",
  "quarter-turn": "after a quarter turn of the board",
  mirror: "in a mirror, either left to right or top to bottom",
  diagonal: "when reflected in one of the board's two diagonals",
};

function symmetryRule(symmetry: SymmetryName, closed: boolean): string {
  const [allowed, accepts] = oneOf(...Object.keys(SYMMETRIES));
  if (!accepts(symmetry)) refuse("bad-position", "symmetry", allowed, symmetry);
  return `The line through the numbers in order${closed ? ", and back to 1," : ""} looks the same ${SYMMETRIES[symmetry]}.`;
}

export function rulesOf(problem: CheckedProblem, symmetry: SymmetryName | undefined): string[] {
  const { grid, closed, required, forbidden } = problem;
  const list = (opening: string, { edges }: EdgeSet): string | false =>
    edges.length > 0 && `${opening}: ${edges.map((edge) => moveName(grid, edge)).join(", ")}.`;
  const hasLeaps = grid.leaper.leaps.length > 0;
  const rules = [
    AIM,
    pieceRule(grid),
    grid.holes.size > 0 && `Crossed squares get no number${jumps(grid) ? ", but may be jumped over" : ""}.`,
    ...SURFACE_RULES[grid.surface],
    list(`The dotted lines are ${hasLeaps ? "moves too" : "the only moves"}, either way`, grid.links),
    closed && "The last number is one move from 1.",
    list(`Make these moves, either way${closed ? " (the move back to 1 counts)" : ""}`, required),
    list(`Do not make these moves, either way${closed ? ", even to get back to 1" : ""}`, forbidden),
    symmetry && symmetryRule(symmetry, closed),
  ];
  return rules.filter((rule): rule is string => Boolean(rule));
}

/** Whether there is more to a puzzle than the knight's move and what its board shows. */
export function hasUnseenRules(problem: CheckedProblem, symmetry: SymmetryName | undefined): boolean {
  return !isPlainKnight(problem.grid) || problem.closed || hasMoveConstraints(problem) || Boolean(symmetry);
}
