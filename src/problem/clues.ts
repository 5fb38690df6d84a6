// What can be told of clues without a search.
import type { Clue } from "../board/clues.js";
import { clueName, sortedClues } from "../board/clues.js";
import { squareCount } from "../board/grid.js";
import { nameOf } from "../board/names.js";
import type { Graph } from "../graph/graph.js";
import { counted } from "../words.js";
import type { CheckedProblem } from "./check.js";
import type { Reason } from "./reason.js";
import { sortedNames } from "./reason.js";

/** Every square whose place is given, by a clue, the opening or the end; in order of place. */
export function givensOf({ grid, opening, end, clues }: CheckedProblem): Clue[] {
  const last = end === undefined ? [] : [{ square: end, place: squareCount(grid) - 1 }];
  return sortedClues([...opening.map((square, place) => ({ square, place })), ...last, ...clues]);
}

/** The search for a route stops after this many squares, and then reports no clash. */
const MOST_VISITED = 2000;

/** Whether it is certain that every route between two squares that avoids `taken` has more than `most` moves. */
function isTooFar(graph: Graph, from: number, to: number, most: number, taken: ReadonlyMap<number, Clue>): boolean {
  const distances = new Map([[from, 0]]);
  // The map is its own queue, since its iterator visits what is added on the way.
  for (const [square, moves] of distances) {
    if (moves === most) break;
    for (const next of graph.neighbours(square)) {
      if (next === to || distances.size > MOST_VISITED) return false;
      if (!taken.has(next) && !distances.has(next)) distances.set(next, moves + 1);
    }
  }
  return true;
}

/** Why two of the givens cannot both hold, or one cannot on this board. */
export function clashIn(problem: CheckedProblem, graph: Graph): Reason | undefined {
  const { grid, closed } = problem;
  const { vertexCount } = graph;
  const colouring = graph.colouring?.isDisconnected ? undefined : graph.colouring;
  const givens = givensOf(problem);
  const clash = (clues: readonly Clue[], fault: string): Reason => ({
    code: "clues",
    message: `${clues.map((clue) => clueName(grid, clue)).join(" and ")} cannot ${clues.length > 1 ? "both " : ""}hold: ${fault}`,
    squares: sortedNames(grid, [...new Set(clues.map(({ square }) => square))]),
  });

  const taken = new Map<number, Clue>();
  for (const [at, clue] of givens.entries()) {
    const twin = taken.get(clue.square);
    if (twin) return clash([twin, clue], "a square is visited once");
    if (givens[at - 1]?.place === clue.place) return clash([givens[at - 1], clue], "each step is on one square");
    taken.set(clue.square, clue);
  }
  for (let at = 0; at < givens.length - Number(!closed || givens.length === 1); at++) {
    const [from, to] = [givens[at], givens[(at + 1) % givens.length]];
    const moves = (to.place - from.place + vertexCount) % vertexCount;
    const apart = `they are ${counted(moves, "move")} apart${to.place < from.place ? " round the loop" : ""}`;
    if (colouring && colouring.of(from.square) ^ colouring.of(to.square) ^ (moves & 1)) {
      return clash(
        [from, to],
        `${apart}, and every move changes colour, so their colours must ${moves & 1 ? "differ" : "match"}${colouring.footnote()}`,
      );
    }
    if (isTooFar(graph, from.square, to.square, moves, taken)) {
      const route = moves === 1 ? "no move that may be made joins them" : "no route through free squares is that short";
      return clash([from, to], `${apart}, and ${route}`);
    }
  }
  if (!colouring || Math.abs(colouring.excess) !== 1) return undefined;
  const [{ square, place }] = givens;
  const more = Number(colouring.excess < 0);
  if ((colouring.of(square) ^ more) === (place & 1)) return undefined;
  const rule = `there are more ${colouring.nameOf(more)} squares, so the odd steps are on those`;
  return clash(
    [givens[0]],
    `${rule}, and ${nameOf(grid, square)} is ${colouring.nameOf(colouring.of(square))}${colouring.footnote()}`,
  );
}

/** Clues that only give the opening or the end become those, which every solver takes. They must not clash. */
export function withoutOuterClues(problem: CheckedProblem): CheckedProblem {
  if (problem.clues.length === 0) return problem;
  const givens = givensOf(problem);
  const opening = givens.filter(({ place }, at) => place === at).map(({ square }) => square);
  const clues = givens.slice(opening.length);
  const end = clues.at(-1)?.place === squareCount(problem.grid) - 1 ? clues.pop()?.square : problem.end;
  return { ...problem, opening, end, clues };
}

/** Whether a tour that is run backwards can keep its givens: they are its middle square, or opposite on its loop. */
export function cluesReadBothWays(problem: CheckedProblem): boolean {
  if (problem.clues.length === 0) return true;
  const length = squareCount(problem.grid);
  const givens = givensOf(problem);
  return givens.every(({ place }) =>
    problem.closed ? (2 * (place - givens[0].place)) % length === 0 : 2 * place === length - 1,
  );
}
