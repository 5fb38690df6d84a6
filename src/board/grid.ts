import type { ErrorCode } from "../error.js";
import { KnightwiseError, refuse, requireObject } from "../error.js";
import type { Edge } from "../graph/edge-set.js";
import { EdgeSet, NO_EDGES } from "../graph/edge-set.js";
import { numbersBelow } from "../graph/graph.js";
import type { Indices } from "../graph/types.js";
import { indicesBelow } from "../graph/types.js";
import type { Budget } from "../runtime/budget.js";
import { listed } from "../words.js";
import type { Leaper } from "./leaper.js";
import { KNIGHT, MOST_MOVES, toLeaper } from "./leaper.js";
import { movesFrom } from "./moves.js";
import type { Size } from "./names.js";
import { locate, nameOf, namesOf, offBoard } from "./names.js";
import type { Board, Leap, Move, Movement, Square, Surface } from "./types.js";

/** A board that has been checked. Squares are indices: `rank * width + file`. */
export interface Grid extends Size {
  readonly holes: ReadonlySet<number>;
  readonly leaper: Leaper;
  readonly surface: Surface;
  /** These may touch squares that have become holes since. */
  readonly links: EdgeSet;
}

export const SURFACES: readonly Surface[] = ["plane", "cylinder", "torus", "mobius", "klein"];

const MAX_AREA = 100_000_000;

export function toGrid(board: Board, budget?: Budget): Grid {
  requireObject("bad-board", "the board", board);
  const { width = 8, height = width, holes = [], surface = "plane" } = board;
  if (!Number.isInteger(width) || width < 1) refuse("bad-board", "width", "a positive integer", width);
  if (!Number.isInteger(height) || height < 1) refuse("bad-board", "height", "a positive integer", height);
  if (width * height > MAX_AREA) {
    throw new KnightwiseError("too-large", `a ${width}x${height} board is past the limit of 100 million squares`);
  }
  requireList("holes", holes);
  if (!SURFACES.includes(surface)) refuse("bad-board", "surface", listed(SURFACES, "or"), surface);
  const grid = { width, height, holes: new Set<number>(), leaper: toLeaper(board.leaper), surface, links: NO_EDGES };
  for (const hole of holes) {
    grid.holes.add(indexOn(grid, hole, "hole"));
    budget?.tick();
  }
  if (squareCount(grid) === 0) {
    throw new KnightwiseError(
      "bad-board",
      `every square of the ${width}x${height} board is a hole; leave at least one`,
    );
  }
  return board.links === undefined ? grid : withLinks(grid, board.links, budget);
}

/** Each pair of a field that lists moves, as two squares that are not holes. */
export function toPairs(grid: Grid, code: ErrorCode, field: string, moves: readonly Move[], budget?: Budget): Edge[] {
  if (!Array.isArray(moves)) refuse(code, field, 'an array of moves such as [["a1", "b3"]]', moves);
  return Array.from(moves, (move) => {
    if (!Array.isArray(move) || move.length !== 2)
      refuse(code, `each move of ${field}`, 'two squares such as ["a1", "b3"]', move);
    budget?.tick();
    return [standingIndex(grid, move[0], `${field}:`), standingIndex(grid, move[1], `${field}:`)];
  });
}

function withLinks(plain: Grid, links: readonly Move[], budget?: Budget): Grid {
  const pairs = toPairs(plain, "bad-board", "links", links, budget);
  const [loop] = pairs.find(([a, b]) => a === b) ?? [];
  if (loop !== undefined)
    throw new KnightwiseError("bad-board", `links: ${nameOf(plain, loop)} is joined to itself; give two squares`);
  const grid = { ...plain, links: new EdgeSet(pairs, budget) };
  for (const square of grid.links.vertices()) {
    budget?.tick();
    const count = movesFrom(grid, square).length;
    if (count <= MOST_MOVES) continue;
    const message = `a square may have at most ${MOST_MOVES} moves, and with its links ${nameOf(grid, square)} has ${count}`;
    throw new KnightwiseError("too-large", message);
  }
  return grid;
}

/** The fields that differ from a plain knight's, in their one spelling. */
export function movementOf(grid: Grid): Movement {
  const { leaper, surface, holes } = grid;
  const links = grid.links.edges.filter(([a, b]) => !holes.has(a) && !holes.has(b));
  return {
    ...(leaper !== KNIGHT && { leaper: leaper.name ?? leaper.leaps.map(([a, b]): Leap => [a, b]) }),
    ...(surface !== "plane" && { surface }),
    ...(links.length > 0 && { links: links.map(([a, b]): Move => [nameOf(grid, a), nameOf(grid, b)]) }),
  };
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

/** The squares that are not holes, in index order. */
export const squaresOf = ({ width, height, holes }: Grid): number[] => numbersBelow(width * height, holes);

/** The same board with more holes. */
export function without(grid: Grid, squares: readonly number[]): Grid {
  if (squares.length === 0) return grid;
  const holes = new Set(grid.holes);
  for (const square of squares) holes.add(square);
  return { ...grid, holes };
}

export const newIndices = ({ width, height }: Size, length: number): Indices => indicesBelow(width * height, length);

/** A board's holes by name, in index order. */
export const holeNames = (grid: Grid): Square[] => namesOf(grid, Uint32Array.from(grid.holes).sort());
