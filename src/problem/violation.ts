// Checks a path against a problem's demands, move by move. It uses nothing of the solvers.
import type { Clue } from "../board/clues.js";
import { squareCount } from "../board/grid.js";
import { isMove } from "../board/moves.js";
import { nameOf } from "../board/names.js";
import type { Fault } from "../board/path.js";
import type { Symmetry } from "../board/symmetry.js";
import type { CheckedProblem } from "./check.js";
import { hasMoveConstraints, moveName } from "./check.js";
import { asymmetry, generatorOf, groupsOf, keepsDrawing } from "./symmetric.js";

/** The first move of a legal path after which no tour could meet the demands, as far as the path itself shows. */
export function firstViolation(problem: CheckedProblem, path: ArrayLike<number>, from = 0): Fault | undefined {
  const { grid, opening, end, closed, required, forbidden, clues } = problem;
  const asymmetric = problem.symmetry && firstAsymmetry(problem, path);
  if (opening.length === 0 && end === undefined && clues.length === 0 && !hasMoveConstraints(problem))
    return asymmetric;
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

  for (let at = from; at <= (asymmetric?.at ?? path.length - 1); at++) {
    const message = faultAt(at);
    if (message) return { at, message };
  }
  return asymmetric;
}

/** The first move by which a path and its image under a symmetry are no longer parts of one tour. */
function firstBreak({ grid, closed, forbidden }: CheckedProblem, path: ArrayLike<number>, image: Symmetry): number {
  const last = squareCount(grid) - 1;
  // Each square's two partners, as one more than their indices.
  const links = new Int32Array(2 * grid.width * grid.height);
  function attach(a: number, b: number): boolean {
    const slot = links[2 * a] === 0 || links[2 * a] === b + 1 ? 2 * a : 2 * a + 1;
    links[slot] ||= b + 1;
    return links[slot] === b + 1;
  }
  for (let at = 1; at < path.length; at++) {
    let [a, b] = [path[at - 1], path[at]];
    for (let turns = 0; turns < 4; turns++, a = image(a), b = image(b))
      if (!isMove(grid, a, b) || forbidden.has(a, b) || !attach(a, b) || !attach(b, a)) return at;
  }
  return path.length <= last || keepsDrawing(image, Uint32Array.from(path), 0, path.length, closed) ? Infinity : last;
}

function firstAsymmetry(problem: CheckedProblem, path: ArrayLike<number>): Fault | undefined {
  const { grid, symmetry } = problem;
  const reason = asymmetry(problem);
  if (reason) return path.length > 0 ? { at: 0, message: reason.message } : undefined;
  const at = Math.max(...groupsOf(problem).map((group) => firstBreak(problem, path, generatorOf(grid, group))));
  if (at === Infinity) return undefined;
  return { at, message: `${nameOf(grid, path[at - 1])} to ${nameOf(grid, path[at])} breaks the ${symmetry} symmetry` };
}
