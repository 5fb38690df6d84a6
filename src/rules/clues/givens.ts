// What can be told of clues without a search.

import type { Graph } from "../../graph/graph.js";
import type { Demands } from "../../instance/demands.js";
import type { Reason } from "../../instance/reason.js";
import { sortedNames } from "../../instance/reason.js";
import { counted } from "../../words.js";
import type { Clue } from "./clues.js";
import { clueName, givensOf } from "./clues.js";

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
export function clashIn(demands: Demands): Reason | undefined {
  const { whole: graph, closed } = demands;
  const { vertexCount } = graph;
  const colouring = graph.colouring?.isDisconnected ? undefined : graph.colouring;
  const givens = givensOf(demands);
  const clash = (clues: readonly Clue[], fault: string): Reason => ({
    code: "clues",
    message: `${clues.map((clue) => clueName(graph, clue)).join(" and ")} cannot ${clues.length > 1 ? "both " : ""}hold: ${fault}`,
    squares: sortedNames(graph, [...new Set(clues.map(({ square }) => square))]),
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
    const apart = `the numbers must be ${counted(moves, "move")} apart${to.place < from.place ? " round the loop" : ""}`;
    if (colouring && colouring.of(from.square) ^ colouring.of(to.square) ^ (moves & 1)) {
      return clash(
        [from, to],
        `${apart}, and every move changes colour, so the squares' colours must ${moves & 1 ? "differ" : "match"}${colouring.footnote}`,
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
  const rule = `there are more ${colouring.names[more]} squares, so the odd steps are on those`;
  return clash(
    [givens[0]],
    `${rule}, and ${graph.nameOf(square)} is ${colouring.names[colouring.of(square)]}${colouring.footnote}`,
  );
}
