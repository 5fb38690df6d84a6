import type { Grid } from "../board/grid.js";
import { holeNames, requireList, squareCount } from "../board/grid.js";
import { namesOf } from "../board/names.js";
import { closesLoop } from "../board/path.js";
import type { Indices, Square } from "../board/types.js";
import { KnightwiseError, requireObject } from "../error.js";
import { BOARD_FIELDS, PROBLEM_FIELDS } from "../input/fields.js";
import type { Signature } from "../input/signature.js";
import { checkCall } from "../input/signature.js";
import type { TourData } from "./read-tour.js";
import { isTourData, toPlay } from "./read-tour.js";

/** The one result that is not plain data. It owns its buffer. */
export interface Tour {
  width: number;
  height: number;
  holes: readonly Square[];
  /** Whether the ends are a knight's move apart. */
  closed: boolean;
  indices: Indices;
  /** Made on first use. */
  readonly squares: readonly Square[];
  /** Everything but `indices`. */
  toJSON(): Omit<Tour, "indices" | "toJSON">;
}

class OwnedTour implements Tour {
  width: number;
  height: number;
  holes: readonly Square[];
  closed: boolean;
  indices: Indices;
  #squares: Square[] | undefined;

  constructor(grid: Grid, holes: readonly Square[], indices: Indices) {
    this.width = grid.width;
    this.height = grid.height;
    this.holes = holes;
    this.closed = closesLoop(grid, indices);
    this.indices = indices;
  }

  get squares(): readonly Square[] {
    this.#squares ??= namesOf(this, this.indices);
    return this.#squares;
  }

  toJSON(): Omit<Tour, "indices" | "toJSON"> {
    const { width, height, holes, closed, squares } = this;
    return { width, height, holes, closed, squares };
  }
}

/** Makes tours of one board from indices, which they then own. They share one frozen list of holes. */
export function tourMaker(grid: Grid): (indices: Indices) => Tour {
  const holes = Object.freeze(grid.holes.size === 0 ? [] : holeNames(grid));
  return (indices) => new OwnedTour(grid, holes, indices);
}

const TO_TOUR: Signature = { name: "toTour", fields: BOARD_FIELDS, passes: PROBLEM_FIELDS };

/** Revives a tour from its JSON, once parsed, or from a worker's structured clone. It must be legal and complete. */
export function toTour(data: TourData): Tour {
  requireObject("bad-position", "a tour's data", data);
  checkCall(TO_TOUR, data);
  if (!isTourData(data)) requireList("a tour's squares", undefined as never);
  const { grid, path } = toPlay(data);
  if (path.length < squareCount(grid)) {
    throw new KnightwiseError("bad-position", `a tour must visit all ${squareCount(grid)} squares, not ${path.length}`);
  }
  return tourMaker(grid)(path as Indices);
}
