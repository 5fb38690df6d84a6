// Demands that contradict each other, whatever the rest of the board is like. No solver sees such a problem.

import type { Budget } from "../runtime/budget.js";
import { listed } from "../words.js";
import type { Demands } from "./demands.js";
import { hasMoveConstraints, moveName, movesMade } from "./demands.js";
import type { Reason } from "./reason.js";
import { sortedNames } from "./reason.js";

export function contradictionIn(demands: Demands, budget?: Budget): Reason | undefined {
  return tooSmall(demands) ?? badEnds(demands) ?? (hasMoveConstraints(demands) ? conflict(demands, budget) : undefined);
}

function tooSmall({ whole, closed }: Demands): Reason | undefined {
  if (!closed || whole.vertexCount >= whole.shortestLoop()) return undefined;
  const message = `a closed tour needs at least ${whole.shortestLoop()} squares, and the board has ${whole.vertexCount}`;
  return { code: "too-small", message };
}

function badEnds({ whole, opening, end, closed }: Demands): Reason | undefined {
  if (end === undefined || opening.length === 0) return undefined;
  const place = opening.indexOf(end);
  const isEarly = place >= 0 && place < whole.vertexCount - 1;
  if (!isEarly && (!closed || whole.isMove(opening[0], end))) return undefined;
  const [first, last] = [whole.nameOf(opening[0]), whole.nameOf(end)];
  if (isEarly) {
    const message = `the tour cannot end on ${last}, because it ${place === 0 ? "starts" : "has already been"} there`;
    return { code: "ends", message, squares: [last] };
  }
  const message = `a closed tour ends ${whole.aMove("'s")} from its start, and ${last} is not one from ${first}`;
  return { code: "ends", message, squares: [first, last] };
}

/** The moves that every tour makes must be allowed, and must form paths that one tour can string together. */
function conflict(demands: Demands, budget?: Budget): Reason | undefined {
  const { whole, opening, end, closed } = demands;
  const [start] = opening;
  const made = movesMade(demands, budget);
  const because = (squares: readonly number[], message: string): Reason => ({
    code: "conflict",
    message,
    squares: sortedNames(whole, squares),
  });

  const banned = whole.removed.size > 0 && made.edges.find(([a, b]) => whole.removed.has(a, b));
  if (banned) return because(banned, `every tour would make the move ${moveName(whole, banned)}, which is forbidden`);
  for (const square of made.vertices()) {
    budget?.tick();
    const isEnd = !closed && (square === start || square === end);
    if (made.at(square).length <= (isEnd ? 1 : 2)) continue;
    const rule = isEnd ? "it is an end of the tour, and has one move" : "a square has two moves at most";
    const partners = listed(sortedNames(whole, made.at(square)));
    return because([square, ...made.at(square)], `${whole.nameOf(square)} must be joined to ${partners}; but ${rule}`);
  }

  // Paths are followed from their ends first, so whatever is left over lies on a cycle.
  const seen = new Set<number>();
  for (const root of [...made.vertices().filter((vertex) => made.at(vertex).length === 1), ...made.vertices()]) {
    budget?.tick();
    const run: number[] = [];
    for (let at: number | undefined = root; at !== undefined && !seen.has(at); ) {
      seen.add(at);
      run.push(at);
      at = made.at(at).find((next) => !seen.has(next));
    }
    const isCycle = run.length > 0 && made.at(root).length === 2;
    const joinsEnds = !closed && run.includes(start) && run.includes(end as number);
    if (!(isCycle || joinsEnds) || (run.length === whole.vertexCount && isCycle === closed)) continue;
    const fault = isCycle
      ? `make a loop${closed ? " too soon" : ", and the tour is not closed"}`
      : "end the tour too soon";
    return because(
      run,
      `the moves that must be made, through ${listed(run.map((vertex) => whole.nameOf(vertex)))}, ${fault}`,
    );
  }
  return undefined;
}
