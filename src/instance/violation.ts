// Checks a path against a problem's demands, move by move. It uses nothing of the solvers.

import type { Fault } from "../graph/types.js";
import type { Demands, Judge } from "./demands.js";
import { hasMoveConstraints, moveName } from "./demands.js";

/** Judges the opening, the end, and the required and forbidden moves. */
function judgeOfMoves(demands: Demands): Judge {
  const { whole, opening, end, closed, demanded } = demands;
  const last = whole.vertexCount - 1;
  const name = (vertex: number): string => whole.nameOf(vertex);
  const missed = (vertex: number, ...made: number[]): string | undefined => {
    const others = demanded.at(vertex).filter((other) => !made.includes(other));
    // The first square of a closed tour has one move still to come.
    if (others.length <= Number(closed && made.length === 1)) return undefined;
    return `the required move ${moveName(whole, [vertex, others[0]])} is not made`;
  };

  function faultAt(path: ArrayLike<number>, at: number): string | undefined {
    const [before, here] = [path[at - 1], path[at]];
    if (here !== (opening[at] ?? here)) return `the tour must ${at > 0 ? "go to" : "start on"} ${name(opening[at])}`;
    if (end !== undefined && (here === end) !== (at === last)) return `the tour must end on ${name(end)}`;
    if (at === 0) return undefined;
    if (whole.removed.has(before, here)) return `${name(before)} to ${name(here)} is forbidden`;
    const left =
      demanded.at(before).length === 0 ? undefined : at > 1 ? missed(before, path[at - 2], here) : missed(before, here);
    if (left || at < last) return left;
    if (!closed) return missed(here, before);
    if (whole.removed.has(here, path[0])) return `the closing move, ${name(here)} to ${name(path[0])}, is forbidden`;
    return missed(here, before, path[0]) ?? missed(path[0], path[1], here);
  }
  return opening.length > 0 || end !== undefined || hasMoveConstraints(demands) ? moveByMove(faultAt) : () => undefined;
}

/** Makes a judge from `faultAt`, which checks one place of a path. */
export function moveByMove(faultAt: (path: ArrayLike<number>, at: number) => string | undefined): Judge {
  return (path, from) => {
    for (let at = from; at < path.length; at++) {
      const message = faultAt(path, at);
      if (message) return { at, message };
    }
    return undefined;
  };
}

/** Finds the first move of a legal path after which no tour could meet the demands, as far as the path itself shows. */
export function judgeOf(demands: Demands): Judge {
  const judges = [judgeOfMoves(demands), ...demands.rules.map((rule) => rule.judge(demands))];
  return (path, from) =>
    judges.reduce<Fault | undefined>((first, judge) => {
      const fault = judge(path, from);
      return fault && fault.at < (first?.at ?? Infinity) ? fault : first;
    }, undefined);
}
