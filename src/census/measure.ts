// The properties that a census sorts by, and some more, for one tour.

import { squareCount } from "../board/grid.js";
import { isFlat } from "../board/moves.js";
import { closesLoop } from "../board/path.js";
import { symmetriesOf } from "../board/symmetry.js";
import type { Square } from "../board/types.js";
import { KnightwiseError, requireObject } from "../error.js";
import type { Indices } from "../graph/types.js";
import { FLAG } from "../input/allowed.js";
import { BOARD_FIELDS, PROBLEM_FIELDS, TOUR_KEYS } from "../problem/fields.js";
import type { Signature } from "../problem/signature.js";
import { checkCall } from "../problem/signature.js";
import type { TourData } from "../tours/read-tour.js";
import { refuseBareIndices, toPlay } from "../tours/read-tour.js";
import { crossingsOf } from "./by-crossings.js";
import { groupOf, symmetryClassOf } from "./by-symmetry.js";
import { turnCountOf } from "./by-turn-count.js";
import type { Turn } from "./by-turns.js";
import { TurnCounter } from "./by-turns.js";
import { measureAt } from "./measure-points.js";

export type { Turn };

export interface Measures {
  /** Whether the move from the last square to the first was counted. */
  closed: boolean;
  /** Pairs of moves that cross. This and the turns are only for a plane without links, or a graph with `at`. */
  crossings?: number;
  turns?: Turn[];
  /** The squares on which it changes direction. */
  turnCount?: number;
  /** As a census by symmetry names it: "none", "half-turn" and so on. A named graph has "none", and no lines to sum. */
  symmetry: string;
  /** The sums of the steps, which count from 1: from rank 1 up, and from file a on. */
  rankSums: number[];
  fileSums: number[];
  /** Whether all the ranks have one sum, and all the files have one. The diagonals need not, nor a line of holes. */
  magic: boolean;
}

const MEASURE_TOUR: Signature = {
  name: "measureTour",
  fields: BOARD_FIELDS,
  passes: [...PROBLEM_FIELDS, ...TOUR_KEYS],
  narrows: { closed: FLAG },
};

/** A closed tour's closing move counts, unless the options say `closed: false`. A list of squares is a tour of 8x8. */
export function measureTour(
  tour: TourData | readonly Square[],
  options: { closed?: boolean | undefined } = {},
): Measures {
  const data = (Array.isArray(tour) ? { squares: tour } : tour) as TourData;
  requireObject("bad-position", "the tour", data);
  refuseBareIndices(tour);
  checkCall(MEASURE_TOUR, data, options);
  const { grid, path: played } = toPlay(data);
  const path = (Array.isArray(played) ? Uint32Array.from(played) : played) as Indices;
  if (path.length < squareCount(grid))
    throw new KnightwiseError("bad-position", `a tour must visit all ${squareCount(grid)} squares, not ${path.length}`);
  const { closed = closesLoop(grid, path) } = options;
  if (closed && !closesLoop(grid, path))
    throw new KnightwiseError("bad-option", "this tour has no closing move, since its ends are not a move apart");

  const [rankSums, fileSums] = [grid.height, grid.width].map((lines) =>
    new Array<number>(grid.named ? 0 : lines).fill(0),
  );
  for (let at = 0; at < path.length && !grid.named; at++) {
    rankSums[Math.floor(path[at] / grid.width)] += at + 1;
    fileSums[path[at] % grid.width] += at + 1;
  }
  const counter = isFlat(grid) && new TurnCounter(grid);
  return {
    closed,
    ...(counter && {
      crossings: crossingsOf(grid, path, closed),
      turns: counter.toTurns(counter.count(path, 0, path.length, closed)),
      turnCount: turnCountOf(grid, closed)(path, 0, path.length),
    }),
    ...(grid.named?.at && measureAt(grid.named.at, Array.from(path), closed)),
    symmetry: symmetryClassOf(groupOf(symmetriesOf(grid), path, 0, path.length, closed)),
    rankSums,
    fileSums,
    magic: !grid.named && [rankSums, fileSums].every((sums) => new Set(sums.filter(Boolean)).size === 1),
  };
}
