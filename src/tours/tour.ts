import type { Grid } from "../board/grid.js";
import { barriersOf, holeNames, movementOf, requireList, shapeOf, squareCount } from "../board/grid.js";
import { isPlainKnight } from "../board/moves.js";
import { namesOf } from "../board/names.js";
import { closesLoop } from "../board/path.js";
import type { Barriers, Movement, NamedGraph, Square } from "../board/types.js";
import { KnightwiseError, requireObject } from "../error.js";
import type { Indices } from "../graph/types.js";
import { BOARD_FIELDS, PROBLEM_FIELDS, TOUR_KEYS } from "../problem/fields.js";
import type { Signature } from "../problem/signature.js";
import { checkCall } from "../problem/signature.js";
import type { TourData } from "./read-tour.js";
import { isTourData, toPlay } from "./read-tour.js";

/** The one result that is not plain data. It owns its buffer. */
export interface Tour extends Movement, Barriers {
  /** A tour of a named graph has `graph`, and neither `width` nor `height`. */
  width: number;
  height: number;
  graph?: NamedGraph | undefined;
  holes: readonly Square[];
  /** Whether the piece can move from the last square to the first. */
  closed: boolean;
  indices: Indices;
  /** Made on first use. */
  readonly squares: readonly Square[];
  /** Everything but `indices`. */
  toJSON(): Omit<Tour, "indices" | "toJSON">;
}

type Namer = (indices: Indices) => Square[];

/** Past this, a table of every name would be a burden on each tour that is kept. */
const LARGEST_NAMED = 2 ** 16;

/** More names would not fit the usual heap, nor their JSON a string. */
const MOST_NAMED = 20_000_000;

/** Four at a time is half as fast again, since V8 then checks the three arrays less often. */
function lookUp(names: readonly Square[], indices: Indices): Square[] {
  const { length } = indices;
  const squares = new Array<Square>(length);
  let at = 0;
  for (; at + 3 < length; at += 4) {
    const a = names[indices[at]];
    const b = names[indices[at + 1]];
    const c = names[indices[at + 2]];
    const d = names[indices[at + 3]];
    squares[at] = a;
    squares[at + 1] = b;
    squares[at + 2] = c;
    squares[at + 3] = d;
  }
  for (; at < length; at++) squares[at] = names[indices[at]];
  return squares;
}

/** From its second tour on it uses a table, which is ten times as fast as making names. */
function namerOf(grid: Grid): Namer {
  const area = grid.width * grid.height;
  let named = 0;
  let names: Square[] | undefined;
  return (indices) => {
    if (names) return lookUp(names, indices);
    if (area <= LARGEST_NAMED && ++named === 2) names = namesOf(grid, Array(area).keys());
    return namesOf(grid, indices);
  };
}

class OwnedTour implements Tour {
  declare width: number;
  declare height: number;
  declare holes: readonly Square[];
  declare closed: boolean;
  declare indices: Indices;
  #squares: Square[] | undefined;
  readonly #namesOf: Namer;

  constructor(grid: Grid, holes: readonly Square[], namer: Namer, indices: Indices, closed: boolean) {
    this.#namesOf = namer;
    if (!grid.named) {
      this.width = grid.width;
      this.height = grid.height;
    }
    this.holes = holes;
    this.closed = closed;
    this.indices = indices;
  }

  get squares(): readonly Square[] {
    if (this.indices.length > MOST_NAMED) {
      const message =
        "a tour names at most 20 million squares; use its indices, or `knightwise tour`, which streams more";
      throw new KnightwiseError("too-large", message);
    }
    this.#squares ??= this.#namesOf(this.indices);
    return this.#squares;
  }

  toJSON(): Omit<Tour, "indices" | "toJSON"> {
    const { closed, indices: _, ...board } = this;
    return { ...board, closed, squares: this.squares };
  }
}

/** Makes tours of one board from indices, which they then own. They share its lists, which are frozen. */
export function tourMaker(grid: Grid, areAllClosed = false): (indices: Indices) => Tour {
  const holes = Object.freeze(grid.holes.size === 0 ? [] : holeNames(grid));
  const namer = namerOf(grid);
  const make = (indices: Indices): Tour =>
    new OwnedTour(grid, holes, namer, indices, areAllClosed || closesLoop(grid, indices));
  if (isPlainKnight(grid) && grid.walls.size + grid.barred.size === 0) return make;
  const fields = { ...(grid.named && shapeOf(grid)), ...movementOf(grid), ...barriersOf(grid) };
  for (const list of Object.values(fields))
    if (Array.isArray(list)) for (const part of [list, ...list]) Object.freeze(part);
  return (indices) => Object.assign(make(indices), fields);
}

const TO_TOUR: Signature = { name: "toTour", fields: BOARD_FIELDS, passes: [...PROBLEM_FIELDS, ...TOUR_KEYS] };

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
