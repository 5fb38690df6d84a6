import type { Grid } from "../board/grid.js";
import { movementOf, requireList, squareCount, squaresOf, toGrid } from "../board/grid.js";
import { neighbours } from "../board/moves.js";
import { locate, nameOf, namesOf } from "../board/names.js";
import { closesLoop, firstFault, tracePath } from "../board/path.js";
import type { Board, Movement, NamedGraph, Problem, Square } from "../board/types.js";
import { KnightwiseError, requireObject } from "../error.js";
import { oneOf } from "../input/allowed.js";
import { checkProblem } from "../problem/check.js";
import { BOARD_FIELDS, PROBLEM_FIELDS, ruleFieldsOf } from "../problem/fields.js";
import type { Signature } from "../problem/signature.js";
import { checkCall } from "../problem/signature.js";
import { toClues } from "../rules/clues/clues.js";
import { findPositions } from "./blocks.js";
import type { Coordinates } from "./coordinates.js";
import { firstSquares, indicesIn, namesIn } from "./coordinates.js";
import type { Context, ReadOptions } from "./options.js";
import { NUMBER_MEANINGS, PAIR_CONVENTIONS } from "./options.js";
import { otherPiece } from "./other-piece.js";
import type { Reading } from "./text.js";
import { requireText, unreadable } from "./text.js";

/** A position of a text, on its board. Its moves have not been checked. */
export interface Read {
  readonly number: number;
  readonly grid: Grid;
  /** What the text itself says. It may show another size than the caller gave. */
  readonly written: Reading;
  /** The moves, if they are not in `problem`. */
  readonly path?: Coordinates;
  readonly problem: Problem;
}

/** A closed tour is often written with its first square again at the end. */
function withoutReturn(grid: Grid, path: Coordinates): Coordinates {
  const count = squareCount(grid);
  const { files, ranks } = path;
  if (files.length !== count + 1 || files[0] !== files[count] || ranks[0] !== ranks[count]) return path;
  const loop = indicesIn(firstSquares(path, count), grid);
  const isLoop = loop.length === count && closesLoop(grid, loop) && !firstFault(grid, loop, String);
  return isLoop ? firstSquares(path, count) : path;
}

function namesWithoutReturn(grid: Grid, moves: readonly Square[]): readonly Square[] {
  requireList("moves", moves);
  if (moves.length !== squareCount(grid) + 1 || moves[0] !== moves.at(-1)) return moves;
  return closesLoop(grid, tracePath(grid, moves.slice(0, -1)).path) ? moves.slice(0, -1) : moves;
}

/** The piece and the surface must agree where both give them, and links add up. */
function bothMovements(written: Movement, given: Movement): Movement {
  for (const field of ["leaper", "surface"] as const) {
    if (written[field] === undefined || given[field] === undefined) continue;
    const [one, other] = [written, given].map((each) =>
      JSON.stringify(movementOf(toGrid({ [field]: each[field] }))[field] ?? (field === "leaper" ? "knight" : "plane")),
    );
    if (one === other) continue;
    throw new KnightwiseError("bad-board", `the text has the ${field} ${one}, but ${other} was given`);
  }
  const { leaper = given.leaper, surface = given.surface } = written;
  return { leaper, surface, links: bothLists(written.links, given.links) };
}

const bothLists = <Item>(written?: readonly Item[], given?: readonly Item[]): readonly Item[] | undefined =>
  Array.isArray(written) && Array.isArray(given) ? written.concat(given) : (written ?? given);

/** Whether two graphs have the same vertices and moves, in whatever order. */
function areSameGraph(one: NamedGraph, other: NamedGraph): boolean {
  const [spelling, otherSpelling] = [one, other].map((graph) => {
    const grid = toGrid({ graph });
    const rows = squaresOf(grid).map((at) =>
      JSON.stringify([nameOf(grid, at), namesOf(grid, neighbours(grid, at)).sort()]),
    );
    return rows.sort().join();
  });
  return spelling === otherSpelling;
}

/** A size that is given wins. A graph must be the text's own, if that has a graph or a size. */
function shapeFor(reading: Reading, board: Board, { size, isSized }: Context): Board {
  const graph = board.graph ?? reading.graph;
  if (graph === undefined) {
    const { width, height } = isSized || reading.width === undefined ? size : reading;
    return { width, height };
  }
  if (board.graph && reading.graph && !areSameGraph(board.graph, reading.graph))
    throw new KnightwiseError("bad-board", "the text has another graph than the one that was given");
  return { graph, width: reading.width ?? board.width, height: reading.height ?? board.height };
}

/** Each position of a text, so that a checker can report on its moves. Holes, walls and one-way moves add up. */
export function* readPositions(
  text: string,
  board: Board,
  { holeSign, pairs, numbers }: ReadOptions,
  skip: Context["skip"] = () => {},
): Generator<Read, void> {
  requireObject("bad-board", "the board", board);
  requireList("holes", board.holes ?? []);
  const isSized = board.width !== undefined || board.height !== undefined;
  const given = toGrid({ width: board.width, height: board.height, graph: board.graph });
  const size = { width: given.width, height: given.height, named: given.named };
  const movement = { leaper: board.leaper, surface: board.surface };
  const context = { holeSign, pairs, numbers, size, isSized, movement, hasLinks: Boolean(board.links?.length), skip };
  for (const { number, reading } of findPositions(text, context)) {
    const { holes = [], knight, pennies, moves, path, start, end, closed, require } = reading;
    const shape = shapeFor(reading, board, context);
    const barriers = {
      forbid: bothLists(reading.forbid, board.forbid),
      oneWay: bothLists(reading.oneWay, board.oneWay),
    };
    requireList("holes", holes);
    const grid = toGrid({
      ...shape,
      holes: holes.concat(board.holes ?? []),
      ...bothMovements(reading, board),
      ...barriers,
    });
    const fields: Problem = {
      ...shape,
      holes: grid.holes.size > 0 ? namesOf(grid, grid.holes) : undefined,
      ...movementOf(grid),
      knight,
      pennies: knight === undefined ? pennies : (pennies ?? []),
      moves: moves === undefined ? undefined : namesWithoutReturn(grid, moves),
      ...{ start, end, closed, require },
      ...barriers,
      ...ruleFieldsOf(reading),
    };
    const problem = Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
    yield { number, grid, written: reading, path: path && withoutReturn(grid, path), problem };
  }
}

export const withMoves = ({ problem, path }: Read): Problem => (path ? { ...problem, moves: namesIn(path) } : problem);

/** The opening of a long tour shows its piece well enough. */
const MOVES_TO_TELL = 10_000;

/** Names the piece that a position's moves or clues fit, if that is not its own. */
export function adviceOnPiece({ grid, path, problem }: Read): string {
  if (problem.clues) return otherPiece(grid, toClues({ grid, pennies: [] }, problem.clues));
  const squares = path
    ? indicesIn(firstSquares(path, MOVES_TO_TELL), grid)
    : (problem.moves ?? []).slice(0, MOVES_TO_TELL).map((square) => locate(grid, square, "each move"));
  return otherPiece(
    grid,
    Array.from(squares, (square, place) => ({ square, place })),
  );
}

const PARSE_POSITION: Signature = {
  name: "parsePosition",
  fields: BOARD_FIELDS,
  passes: PROBLEM_FIELDS,
  narrows: {
    holeSign: ["a string or a number", (value) => typeof value === "string" || typeof value === "number"],
    pairs: oneOf(...PAIR_CONVENTIONS),
    numbers: oneOf(...NUMBER_MEANINGS),
  },
};

/** `parsePosition`, which also tells `skip` of each line that it passes over. */
export function parseText(text: string, board: Board, options: ReadOptions, skip?: Context["skip"]): Problem {
  checkCall(PARSE_POSITION, board, options);
  requireText(text);
  const [read, another] = readPositions(text, board, options, skip);
  if (another) {
    const what = another.written.width === undefined ? "positions" : "boards";
    const where = `the first begins on line ${read.number} and another here`;
    const remedy = "give one, with no blank line inside it";
    unreadable({ number: another.number, text }, `the text holds two ${what} or more: ${where}; ${remedy}`);
  }
  const { grid, written } = read;
  if (written.width !== undefined && (written.width !== grid.width || written.height !== grid.height)) {
    const message = `the text shows a ${written.width}x${written.height} board, but ${grid.width}x${grid.height} was given`;
    throw new KnightwiseError("bad-board", message);
  }
  const problem = withMoves(read);
  const advice = adviceOnPiece(read);
  try {
    checkProblem(problem);
  } catch (error) {
    if ((error as KnightwiseError).code === "illegal-move") (error as Error).message += advice;
    throw error;
  }
  // Clues that clash are a puzzle without a solution, but only if the knight was asked for and not merely assumed.
  if (advice && written.filler !== undefined && (written.leaper ?? board.leaper) === undefined) {
    unreadable({ number: read.number, text }, `these numbers are no knight's${advice}`);
  }
  return problem;
}

/**
 * Reads a position in any form, and checks it. `board` is for the forms that do not give their own. A grid can also
 * hold clues, and JSON every field of a problem.
 */
export function parsePosition(text: string, board: Board = {}, options: ReadOptions = {}): Problem {
  return parseText(text, board, options);
}
