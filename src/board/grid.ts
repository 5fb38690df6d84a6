import type { ErrorCode } from "../error.js";
import { KnightwiseError, refuse, requireObject } from "../error.js";
import { ArcSet, NO_ARCS } from "../graph/arc-set.js";
import type { Edge } from "../graph/edge-set.js";
import { EdgeSet, NO_EDGES } from "../graph/edge-set.js";
import { numbersBelow } from "../graph/graph.js";
import type { Indices } from "../graph/types.js";
import { indicesBelow } from "../graph/types.js";
import type { Budget } from "../runtime/budget.js";
import { listed } from "../words.js";
import type { Leaper } from "./leaper.js";
import { KNIGHT, MOST_MOVES, toLeaper } from "./leaper.js";
import { aMove, isMove, movesFrom } from "./moves.js";
import { toNamed } from "./named-graph.js";
import type { Size } from "./names.js";
import { locate, nameOf, namesOf, offBoard } from "./names.js";
import type { Barriers, Board, Leap, Move, Movement, Square, Surface } from "./types.js";

/** A board that has been checked. Squares are indices: `rank * width + file`. */
export interface Grid extends Size {
  readonly holes: ReadonlySet<number>;
  readonly leaper: Leaper;
  readonly surface: Surface;
  /** These may touch squares that have become holes since. */
  readonly links: EdgeSet;
  /** The moves that cannot be made either way. These too may touch later holes. */
  readonly walls: EdgeSet;
  /** The moves that can be made only the other way. None of them crosses a wall. */
  readonly barred: ArcSet;
}

export const SURFACES: readonly Surface[] = ["plane", "cylinder", "torus", "mobius", "klein"];

const MAX_AREA = 100_000_000;

function toSize(board: Board, budget?: Budget): Size {
  if (board.graph !== undefined) {
    const rival = (["width", "height", "leaper", "surface", "links"] as const).find((key) => board[key] !== undefined);
    if (rival) throw new KnightwiseError("bad-board", `graph takes the place of ${rival}; give one or the other`);
    const named = toNamed(board.graph, budget);
    return { width: named.names.length, height: 1, named };
  }
  const { width = 8, height = width } = board;
  if (!Number.isInteger(width) || width < 1) refuse("bad-board", "width", "a positive integer", width);
  if (!Number.isInteger(height) || height < 1) refuse("bad-board", "height", "a positive integer", height);
  if (width * height > MAX_AREA) {
    throw new KnightwiseError("too-large", `a ${width}x${height} board is past the limit of 100 million squares`);
  }
  return { width, height };
}

export function toGrid(board: Board, budget?: Budget): Grid {
  requireObject("bad-board", "the board", board);
  const { width, height, named } = toSize(board, budget);
  const { holes = [], surface = "plane" } = board;
  requireList("holes", holes);
  if (!SURFACES.includes(surface)) refuse("bad-board", "surface", listed(SURFACES, "or"), surface);
  const leaper = toLeaper(named ? [] : board.leaper);
  const plain = {
    width,
    height,
    named,
    holes: new Set<number>(),
    leaper,
    surface,
    links: NO_EDGES,
    walls: NO_EDGES,
    barred: NO_ARCS,
  };
  for (const hole of holes) {
    plain.holes.add(indexOn(plain, hole, "hole"));
    budget?.tick();
  }
  if (squareCount(plain) === 0) {
    const all = named ? "vertex of the graph" : `square of the ${width}x${height} board`;
    throw new KnightwiseError("bad-board", `every ${all} is a hole; leave at least one`);
  }
  return withBarriers(board.links === undefined ? plain : withLinks(plain, board.links, budget), board, budget);
}

function withBarriers(grid: Grid, { forbid = [], oneWay = [] }: Barriers, budget?: Budget): Grid {
  if (forbid?.length === 0 && oneWay?.length === 0 && !grid.named?.barred.size) return grid;
  const directed = grid.named?.barred ?? NO_ARCS;
  // A barrier that touches a hole changes nothing, so holes are left out of account while it is checked.
  const whole = { ...grid, holes: new Set<number>() };
  const isInPlay = ([a, b]: Edge): boolean => !grid.holes.has(a) && !grid.holes.has(b);
  const walls = NO_EDGES.with(toMoves(whole, "forbid", forbid, budget).filter(isInPlay), budget);
  const arrows = new ArcSet(toMoves(whole, "oneWay", oneWay, budget, directed));
  const barred = directed.arcs.concat(arrows.missingReverses()).filter((arc) => isInPlay(arc) && !walls.has(...arc));
  return { ...grid, walls, barred: new ArcSet(barred) };
}

/** Each pair of a field that lists moves. It must be a move of the piece, and not one of `missing`. */
export function toMoves(grid: Grid, field: string, moves: readonly Move[], budget?: Budget, missing = NO_ARCS): Edge[] {
  const edges = toPairs(grid, "bad-position", field, moves, budget);
  const [a, b] = edges.find(([from, to]) => !isMove(grid, from, to) || missing.has(from, to)) ?? [];
  if (a === undefined || b === undefined) return edges;
  throw new KnightwiseError("illegal-move", `${field}: ${nameOf(grid, a)} to ${nameOf(grid, b)} is not ${aMove(grid)}`);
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

const namedPairs = (grid: Grid, pairs: readonly Edge[]): Move[] =>
  pairs
    .filter(([a, b]) => !grid.holes.has(a) && !grid.holes.has(b))
    .map(([a, b]) => [nameOf(grid, a), nameOf(grid, b)]);

/** The fields that differ from a plain knight's, in their one spelling. */
export function movementOf(grid: Grid): Movement {
  const { leaper, surface, named } = grid;
  const links = namedPairs(grid, grid.links.edges);
  return {
    ...(leaper !== KNIGHT && !named && { leaper: leaper.name ?? leaper.leaps.map(([a, b]): Leap => [a, b]) }),
    ...(surface !== "plane" && { surface }),
    ...(links.length > 0 && { links }),
  };
}

/** The walls and the one-way moves, in their one spelling. A directed graph's own directions are not repeated. */
export function barriersOf(grid: Grid): Barriers {
  const forbid = namedPairs(grid, grid.walls.edges);
  const added = grid.barred.missingReverses().filter(([from, to]) => !grid.named?.barred.has(to, from));
  const oneWay = namedPairs(grid, added);
  return { ...(forbid.length > 0 && { forbid }), ...(oneWay.length > 0 && { oneWay }) };
}

/** A board's size, or the graph in its place. */
export const shapeOf = ({ width, height, named }: Size): Board => (named ? { graph: named.given } : { width, height });

/** The whole board as a caller would give it. */
export const boardOf = (grid: Grid): Board => ({
  ...shapeOf(grid),
  holes: holeNames(grid),
  ...movementOf(grid),
  ...barriersOf(grid),
});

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

/** The moves against a one-way move, between squares that are not holes. */
export const barredInPlay = ({ barred, holes }: Grid): Edge[] =>
  barred.arcs.filter(([from, to]) => !holes.has(from) && !holes.has(to));

/** The same board with more holes. */
export function without(grid: Grid, squares: readonly number[]): Grid {
  if (squares.length === 0) return grid;
  const holes = new Set(grid.holes);
  for (const square of squares) holes.add(square);
  return { ...grid, holes };
}

export const withoutWalls = (grid: Grid): Grid => (grid.walls.size > 0 ? { ...grid, walls: NO_EDGES } : grid);

export const newIndices = ({ width, height }: Size, length: number): Indices => indicesBelow(width * height, length);

/** A board's holes by name, in index order. */
export const holeNames = (grid: Grid): Square[] => namesOf(grid, Uint32Array.from(grid.holes).sort());
