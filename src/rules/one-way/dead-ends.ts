// What can be told of one-way moves without a search.

import type { ArcSet } from "../../graph/arc-set.js";
import type { Demands } from "../../instance/demands.js";
import type { Reason } from "../../instance/reason.js";
import { sortedNames } from "../../instance/reason.js";
import { listed } from "../../words.js";

/** Past this, the squares that cannot be reached are not sought. */
const MOST_FLOODED = 100_000;

/** The squares that no route from `root` reaches, where `isOpen` tells the moves that a route may make. */
function outOfReach({ whole }: Demands, root: number, isOpen: (from: number, to: number) => boolean): number[] {
  // The set is its own queue, since its iterator visits what is added on the way.
  const reached = new Set([root]);
  for (const square of reached)
    for (const next of whole.neighbours(square)) if (isOpen(square, next)) reached.add(next);
  return whole.vertices().filter((square) => !reached.has(square));
}

/** Why the one-way moves leave no tour, if some square cannot be entered, left or reached. */
export function deadEndIn(demands: Demands, barred: ArcSet): Reason | undefined {
  const { whole, opening, end, closed } = demands;
  const [start] = opening;
  // Clues may have made an opening, which nobody has checked against the arrows.
  const fixed = opening.slice(1).map((to, at) => [opening[at], to]);
  if (closed && start !== undefined && end !== undefined) fixed.push([end, start]);
  const against = fixed.find(([from, to]) => barred.has(from, to));
  if (against) {
    const message = `every tour would go from ${whole.nameOf(against[0])} to ${whole.nameOf(against[1])}, against a one-way move`;
    return { code: "conflict", message, squares: sortedNames(whole, against) };
  }
  const touched = [...new Set(barred.arcs.flat())];
  const sides = [
    { verb: "entered", role: "start", given: start, isOpen: (a: number, b: number) => !barred.has(b, a) },
    { verb: "left", role: "end", given: end, isOpen: (a: number, b: number) => !barred.has(a, b) },
  ];
  for (const { verb, role, given, isOpen } of sides) {
    const shut = touched.filter(
      (square) => (closed || square !== given) && !whole.neighbours(square).some((other) => isOpen(square, other)),
    );
    if (shut.length <= Number(!closed && given === undefined)) continue;
    const squares = sortedNames(whole, shut);
    const rule = closed ? "a closed tour passes through every square" : `only the ${role} of a tour need not be`;
    return {
      code: "dead-end",
      message: `with the one-way moves, ${listed(squares)} cannot be ${verb}; but ${rule}`,
      squares,
    };
  }
  if (whole.vertexCount > MOST_FLOODED) return undefined;
  for (const [at, { given }] of sides.entries()) {
    const root = given ?? (closed ? touched[0] : undefined);
    const lost = root === undefined ? [] : outOfReach(demands, root, sides[1 - at].isOpen);
    if (root === undefined || lost.length === 0) continue;
    const squares = sortedNames(whole, lost);
    const ends = [whole.nameOf(root), listed(squares, "or")];
    return {
      code: "disconnected",
      message: `with the one-way moves, no route leads from ${ends[at]} to ${ends[1 - at]}`,
      squares,
    };
  }
  return undefined;
}
