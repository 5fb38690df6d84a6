// One-way moves. They belong to the board, so the rule is made from the board's barred moves and reads no field itself.

import type { Grid } from "../../board/grid.js";
import { barriersOf } from "../../board/grid.js";
import { ArcSet } from "../../graph/arc-set.js";
import type { Demands, Judge, Rule, TourTest } from "../../instance/demands.js";
import { moveByMove } from "../../instance/violation.js";
import { deadEndIn } from "./dead-ends.js";

function judgeOfArrows({ whole, closed }: Demands, barred: ArcSet): Judge {
  const against = (from: number, to: number): string | undefined =>
    barred.has(from, to) ? `${whole.nameOf(from)} to ${whole.nameOf(to)} goes against a one-way move` : undefined;
  return moveByMove(
    (path, at) =>
      against(path[at - 1], path[at]) ??
      (closed && at === whole.vertexCount - 1 ? against(path[at], path[0]) : undefined),
  );
}

function testOfArrows({ whole, closed }: Demands, barred: ArcSet): TourTest {
  // Each square has a bit for the low bits of each square that it may not go to, so that few moves are looked up.
  const suspects = new Int32Array(whole.span);
  for (const [from, to] of barred.arcs) suspects[from] |= 1 << to;
  const length = whole.vertexCount;
  return (tours, from) => {
    for (
      let at = closed ? from : from + 1, before = tours[closed ? from + length - 1 : from];
      at < from + length;
      before = tours[at++]
    )
      if ((suspects[before] >> tours[at]) & 1 && barred.has(before, tours[at])) return false;
    return true;
  };
}

/** Undefined if the board has no one-way move between squares in play. */
export function oneWayRuleOf(grid: Grid): Rule | undefined {
  if (grid.barred.size === 0) return undefined;
  const barred = new ArcSet(grid.barred.arcs.filter(([a, b]) => !grid.holes.has(a) && !grid.holes.has(b)));
  if (barred.size === 0) return undefined;
  return {
    field: "oneWay",
    barred,
    ignoresStart: true,
    write: () => barriersOf(grid).oneWay,
    judge: (demands) => judgeOfArrows(demands, barred),
    test: (demands) => testOfArrows(demands, barred),
    lower: (demands) => deadEndIn(demands, barred) ?? demands,
    isKeptBy: (image) => barred.arcs.every(([from, to]) => barred.has(image(from), image(to))),
  };
}
