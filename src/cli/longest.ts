// What the command line asks of a longest path, and says of it.

import { boardOf } from "../board/grid.js";
import type { LongestPath, LongestResult, Problem } from "../index.js";
import { checkProblem } from "../problem/check.js";
import { counted, grouped } from "../words.js";
import { watchSearch } from "./anytime/watch.js";
import type { Flags } from "./flags.js";
import { optionsOf } from "./flags.js";
import { adviceOnStop, whyUnknown } from "./interrupt.js";

const kindOf = ({ closed }: Problem, { uncrossed }: Flags): string =>
  `${uncrossed ? "uncrossed " : ""}${closed ? "loop" : "path"}`;

/** Such as "Longest uncrossed path: 58 squares so far, and none has more than 64". */
function describe({ squares, proven, bound }: LongestPath, kind: string): string {
  const head = `Longest ${kind}: ${counted(squares.length, "square")}`;
  return proven ? `${head}, proved` : `${head} so far, and none has more than ${grouped(bound)}`;
}

export function verdictOn(result: LongestResult, problem: Problem, flags: Flags): string {
  const kind = kindOf(problem, flags);
  if (result.status === "impossible") return `No ${kind} (${result.reason.code}): ${result.reason.message}.`;
  if (result.status === "unknown") return whyUnknown();
  return `${describe(result, kind)}.${result.proven ? "" : ` ${adviceOnStop("search for longer")}`}`;
}

export const searchForLongest = (problem: Problem, flags: Flags): Promise<LongestResult> =>
  watchSearch("longestPath", problem, { ...optionsOf(flags), uncrossed: flags.uncrossed }, (soFar) =>
    describe(soFar, kindOf(problem, flags)),
  );

/** A path as the moves of a position. Any pennies have become holes. */
export function positionOf({ squares }: LongestPath, problem: Problem): Problem {
  return { ...boardOf(checkProblem(problem).grid), moves: squares, closed: problem.closed };
}
