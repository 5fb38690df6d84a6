// On how many squares a tour changes direction, on a plane without links.

import { requireGrid } from "../board/board-graph.js";
import type { Grid } from "../board/grid.js";
import type { Indices } from "../graph/types.js";
import type { Instance } from "../instance/instance.js";
import type { Classifier } from "./classifier.js";
import { byNumber } from "./classifier.js";

/** Counts the turns of the tour that begins at `tours[from]`; or gives -1, if one of its moves is not a leap. */
export type TurnCount = (tours: Indices, from: number, length: number) => number;

export function turnCountOf({ width, height, leaper: { fileSteps, rankSteps } }: Grid, closed: boolean): TurnCount {
  // With ranks twice as far apart as the board is wide, the difference of two squares tells their move.
  const points = new Int32Array(width * height).map((_, square) => square + width * Math.floor(square / width));
  const middle = 2 * width * height;
  const steps = fileSteps
    .map((files, at) => [files, rankSteps[at]])
    .filter(([files, ranks]) => Math.abs(files) < width && Math.abs(ranks) < height);
  /** From 1, and the same for a long leap as for a short one that goes the same way. */
  const directions = new Uint8Array(2 * middle);
  for (const [a, b] of steps)
    directions[middle + 2 * width * b + a] = 1 + steps.findIndex(([c, d]) => a * d === b * c && a * c + b * d > 0);
  return (tours, from, length) => {
    const end = from + length;
    if (length < 2) return 0;
    let point = points[tours[from]];
    let before = directions[middle + (closed ? point - points[tours[end - 1]] : points[tours[from + 1]] - point)];
    let turns = 0;
    let faults = (before | 0) - 1;
    const first = before;
    for (let at = from + 1; at < end; at++) {
      const next = points[tours[at]];
      const direction = directions[middle + next - point];
      turns += -(direction ^ before) >>> 31;
      faults |= (direction | 0) - 1;
      point = next;
      before = direction;
    }
    return faults < 0 ? -1 : turns + Number(closed && before !== first);
  };
}

/** The move that closes a tour counts only if the problem asks for closed tours. */
export function byTurnCount({ whole, closed }: Instance): Classifier {
  const countTurns = turnCountOf(requireGrid(whole), closed);
  return { ...byNumber(({ indices, length }, from) => countTurns(indices, from, length), Number), isInvariant: true };
}
