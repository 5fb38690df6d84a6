// Checks a path against a problem's demands, move by move. It uses nothing of the solvers.
import type { Clue } from "../board/clues.js";
import { squareCount } from "../board/grid.js";
import { nameOf } from "../board/names.js";
import type { Fault } from "../board/path.js";
import type { CheckedProblem } from "./check.js";
import { hasMoveConstraints, moveName } from "./check.js";

/** The first move of a legal path after which no tour could meet the demands, as far as the path itself shows. */
export function firstViolation(problem: CheckedProblem, path: ArrayLike<number>, from = 0): Fault | undefined {
  const { grid, opening, end, closed, required, forbidden, clues } = problem;
  if (opening.length === 0 && end === undefined && clues.length === 0 && !hasMoveConstraints(problem)) return undefined;
  const last = squareCount(grid) - 1;
  const name = (square: number): string => nameOf(grid, square);
  const missed = (square: number, ...made: number[]): string | undefined => {
    const others = required.at(square).filter((other) => !made.includes(other));
    // The first square of a closed tour has one move still to come.
    if (others.length <= Number(closed && made.length === 1)) return undefined;
    return `the required move ${moveName(grid, [square, others[0]])} is not made`;
  };
  const cluesAbout = new Map<number, Clue[]>();
  // A clue is filed under its square, and under the complement of its place.
  for (const clue of clues)
    for (const key of [clue.square, ~clue.place]) cluesAbout.set(key, [...(cluesAbout.get(key) ?? []), clue]);
  const brokenClue = (square: number, place: number): Clue | undefined =>
    cluesAbout.get(~place)?.find((clue) => clue.square !== square) ??
    cluesAbout.get(square)?.find((clue) => clue.place !== place);

  function faultAt(at: number): string | undefined {
    const [before, here] = [path[at - 1], path[at]];
    if (here !== (opening[at] ?? here)) return `the tour must ${at > 0 ? "go to" : "start on"} ${name(opening[at])}`;
    if (end !== undefined && (here === end) !== (at === last)) return `the tour must end on ${name(end)}`;
    const clue = clues.length > 0 && brokenClue(here, at);
    if (clue) return `a clue puts ${clue.place + 1} on ${name(clue.square)}`;
    if (at === 0) return undefined;
    if (forbidden.has(before, here)) return `${name(before)} to ${name(here)} is forbidden`;
    const left =
      required.at(before).length === 0 ? undefined : at > 1 ? missed(before, path[at - 2], here) : missed(before, here);
    if (left || at < last) return left;
    if (!closed) return missed(here, before);
    if (forbidden.has(here, path[0])) return `the closing move, ${name(here)} to ${name(path[0])}, is forbidden`;
    return missed(here, before, path[0]) ?? missed(path[0], path[1], here);
  }

  for (let at = from; at < path.length; at++) {
    const message = faultAt(at);
    if (message) return { at, message };
  }
  return undefined;
}
