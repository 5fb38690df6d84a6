// Turns a problem into the question that the methods for a longest path take.

import { pointsOf } from "../board/points.js";
import { ArcSet } from "../graph/arc-set.js";
import { edgesAlong } from "../graph/edge-set.js";
import { crossingFinder } from "../graph/plane.js";
import { moveName } from "../instance/demands.js";
import type { Reason } from "../instance/reason.js";
import { sortedNames } from "../instance/reason.js";
import type { CheckedProblem } from "../problem/check.js";
import { MoveLists } from "../solvers/longest-path/move-lists.js";
import type { PathQuestion } from "../solvers/longest-path/question.js";

/** The methods take an end only after an opening. So a problem with just an end is solved from there, backwards. */
export const isBackwards = ({ opening, end }: CheckedProblem): boolean => opening.length === 0 && end !== undefined;

export function questionOf(problem: CheckedProblem, uncrossed: boolean): PathQuestion {
  const { grid, whole, opening, end, closed } = problem;
  const points = uncrossed ? pointsOf(grid, "uncrossed") : undefined;
  const lists = new MoveLists(
    whole,
    isBackwards(problem) ? new ArcSet(grid.barred.missingReverses()) : grid.barred,
    points && ((edges) => crossingFinder(points, edges)),
  );
  const ends = isBackwards(problem) ? { opening: [end as number], end: undefined } : { opening, end };
  return { graph: whole, lists, points, closed, ...ends };
}

/** Why the opening and the end leave no path, if that is plain from them alone. */
export function contradictionIn({ graph, lists, opening, end, closed }: PathQuestion): Reason | undefined {
  const because = (code: Reason["code"], squares: readonly number[], message: string): Reason => {
    return { code, message, squares: sortedNames(graph, squares) };
  };
  const moves = edgesAlong(opening);
  if (end !== undefined) {
    const [first, last] = [graph.nameOf(opening[0]), graph.nameOf(end)];
    if (opening.slice(0, -1).includes(end) || (closed && end === opening[0]))
      return because("ends", [end], `the path cannot end on ${last}, because it has already been there`);
    const closing = lists.edgeBetween(end, opening[0]);
    if (closed && (closing < 0 || !lists.mayLeave(end, closing)))
      return because("ends", [opening[0], end], `a loop must return from ${last} to ${first}, and that is not allowed`);
    if (closed) moves.push([end, opening[0]]);
  }
  const made = new Set<number>();
  for (const move of moves) {
    const edge = lists.edgeBetween(...move);
    if (edge < 0) return because("conflict", move, `the move ${moveName(graph, move)} is forbidden`);
    const crossed = lists.edges[lists.crossedBy(edge).find((other) => made.has(other)) ?? -1];
    if (crossed)
      return because("conflict", [...move, ...crossed], `${moveName(graph, move)} crosses ${moveName(graph, crossed)}`);
    made.add(edge);
  }
  return undefined;
}
