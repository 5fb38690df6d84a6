// Demands that contradict each other, whatever the rest of the board is like. No solver sees such a problem.

import type { Edge } from "../board/edge-set.js";
import { EdgeSet, edgesAlong } from "../board/edge-set.js";
import { squareCount } from "../board/grid.js";
import { aMove, isMove } from "../board/moves.js";
import { nameOf, namesOf } from "../board/names.js";
import { shortestLoop } from "../board/path.js";
import { listed } from "../words.js";
import type { CheckedProblem } from "./check.js";
import { hasMoveConstraints, moveName } from "./check.js";
import type { Reason } from "./reason.js";
import { sortedNames } from "./reason.js";
import { asymmetry } from "./symmetric.js";

export function contradictionIn(problem: CheckedProblem): Reason | undefined {
  const reason = tooSmall(problem) ?? badEnds(problem) ?? asymmetry(problem);
  return reason ?? (hasMoveConstraints(problem) ? conflict(problem) : undefined);
}

function tooSmall({ grid, closed }: CheckedProblem): Reason | undefined {
  if (!closed || squareCount(grid) >= shortestLoop(grid)) return undefined;
  const message = `a closed tour needs at least ${shortestLoop(grid)} squares, and the board has ${squareCount(grid)}`;
  return { code: "too-small", message };
}

function badEnds({ grid, opening, end, closed }: CheckedProblem): Reason | undefined {
  if (end === undefined || opening.length === 0) return undefined;
  const place = opening.indexOf(end);
  const isEarly = place >= 0 && place < squareCount(grid) - 1;
  if (!isEarly && (!closed || isMove(grid, opening[0], end))) return undefined;
  const [first, last] = namesOf(grid, [opening[0], end]);
  if (isEarly) {
    const message = `the tour cannot end on ${last}, because it ${place === 0 ? "starts" : "has already been"} there`;
    return { code: "ends", message, squares: [last] };
  }
  const message = `a closed tour ends ${aMove(grid, "'s")} from its start, and ${last} is not one from ${first}`;
  return { code: "ends", message, squares: [first, last] };
}

/** The moves that every tour makes must be allowed, and must form paths that one tour can string together. */
function conflict({ grid, opening, end, closed, required, forbidden }: CheckedProblem): Reason | undefined {
  const [start] = opening;
  const closing: Edge[] = closed && start !== undefined && end !== undefined ? [[end, start]] : [];
  const made = new EdgeSet([...edgesAlong(opening), ...closing, ...required.edges]);
  const because = (squares: readonly number[], message: string): Reason => ({
    code: "conflict",
    message,
    squares: sortedNames(grid, squares),
  });

  const banned = made.edges.find(([a, b]) => forbidden.has(a, b));
  if (banned) return because(banned, `every tour would make the move ${moveName(grid, banned)}, which is forbidden`);
  for (const square of made.vertices()) {
    const isEnd = !closed && (square === start || square === end);
    if (made.at(square).length <= (isEnd ? 1 : 2)) continue;
    const rule = isEnd ? "it is an end of the tour, and has one move" : "a square has two moves at most";
    const partners = listed(sortedNames(grid, made.at(square)));
    return because([square, ...made.at(square)], `${nameOf(grid, square)} must be joined to ${partners}; but ${rule}`);
  }

  // Paths are followed from their ends first, so whatever is left over lies on a cycle.
  const seen = new Set<number>();
  for (const root of made.vertices().sort((a, b) => made.at(a).length - made.at(b).length)) {
    const run: number[] = [];
    for (let at: number | undefined = root; at !== undefined && !seen.has(at); ) {
      seen.add(at);
      run.push(at);
      at = made.at(at).find((next) => !seen.has(next));
    }
    const isCycle = run.length > 0 && made.at(root).length === 2;
    const joinsEnds = !closed && run.includes(start) && run.includes(end as number);
    if (!(isCycle || joinsEnds) || (run.length === squareCount(grid) && isCycle === closed)) continue;
    const fault = isCycle
      ? `make a loop${closed ? " too soon" : ", and the tour is not closed"}`
      : "end the tour too soon";
    return because(run, `the moves that must be made, through ${listed(namesOf(grid, run))}, ${fault}`);
  }
  return undefined;
}
