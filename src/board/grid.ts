import { KnightwiseError, refuse, requireObject } from "../error.js";
import { grouped } from "../words.js";
import { KNIGHT } from "./knight.js";
import type { Leaper } from "./leaper.js";
import type { Size } from "./names.js";
import { locate, nameOf, namesOf, offBoard } from "./names.js";
import type { Board, Indices, Square } from "./types.js";

/** A board that has been checked. Squares are indices: `rank * width + file`. */
export interface Grid extends Size {
  readonly holes: ReadonlySet<number>;
  readonly leaper: Leaper;
}

const MAX_AREA = 100_000_000;

export function toGrid(board: Board): Grid {
  requireObject("bad-board", "the board", board);
  const { width = 8, height = width, holes = [] } = board;
  if (!Number.isInteger(width) || width < 1) refuse("bad-board", "width", "a positive integer", width);
  if (!Number.isInteger(height) || height < 1) refuse("bad-board", "height", "a positive integer", height);
  if (width * height > MAX_AREA) {
    throw new KnightwiseError("too-large", `a ${width}x${height} board is past the limit of 100 million squares`);
  }
  requireList("holes", holes);
  const grid = { width, height, holes: new Set<number>(), leaper: KNIGHT };
  for (const hole of holes) grid.holes.add(indexOn(grid, hole, "hole"));
  if (squareCount(grid) === 0) {
    throw new KnightwiseError(
      "bad-board",
      `every square of the ${width}x${height} board is a hole; leave at least one`,
    );
  }
  return grid;
}

export function requireList(name: string, squares: readonly Square[]): void {
  if (!Array.isArray(squares)) refuse("bad-square", name, 'an array of squares such as ["a1", "b3"]', squares);
}

export function indexOn(size: Size, square: Square, role: string): number {
  const index = locate(size, square, role);
  if (index < 0) throw new KnightwiseError("bad-square", `${role} ${offBoard(size, square)}`);
  return index;
}

/** The index of a square that the knight may stand on. */
export function standingIndex(grid: Grid, square: Square, role: string): number {
  const index = indexOn(grid, square, role);
  if (grid.holes.has(index)) {
    throw new KnightwiseError("bad-square", `${role} ${nameOf(grid, index)} is a hole; choose a square that is not`);
  }
  return index;
}

/** How many squares are not holes. */
export function squareCount(grid: Grid): number {
  return grid.width * grid.height - grid.holes.size;
}

/** Refuses a board with more squares than `task` takes. */
export function requireAtMost(most: number, grid: Grid, task: string): void {
  const count = squareCount(grid);
  if (count <= most) return;
  const has = `this ${grid.width}x${grid.height} board has ${grouped(count)} in play`;
  throw new KnightwiseError("too-large", `${task} takes at most ${grouped(most)} squares, and ${has}`);
}

/** The squares that are not holes, in index order. */
export function squaresOf({ width, height, holes }: Grid): number[] {
  const squares = new Array<number>(width * height - holes.size);
  for (let index = 0, at = 0; at < squares.length; index++) {
    if (holes.size === 0 || !holes.has(index)) squares[at++] = index;
  }
  return squares;
}

/** The same board with more holes. */
export function without(grid: Grid, squares: readonly number[]): Grid {
  if (squares.length === 0) return grid;
  const holes = new Set(grid.holes);
  for (const square of squares) holes.add(square);
  return { width: grid.width, height: grid.height, holes, leaper: grid.leaper };
}

export function newIndices({ width, height }: Size, length: number): Indices {
  const area = width * height;
  if (area <= 2 ** 8) return new Uint8Array(length);
  return area <= 2 ** 16 ? new Uint16Array(length) : new Uint32Array(length);
}

/** A board's holes by name, in index order. */
export const holeNames = (grid: Grid): Square[] => namesOf(grid, Uint32Array.from(grid.holes).sort());
