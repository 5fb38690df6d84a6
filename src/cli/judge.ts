// Words the verdict of `knightwise check` on one position.

import { movementOf, squareCount, squaresOf } from "../board/grid.js";
import { pieceName } from "../board/moves.js";
import { nameOf, namesOf, offBoard } from "../board/names.js";
import { toGame } from "../board/position.js";
import type { Problem, SearchOptions, Square, TourData, Verdict } from "../index.js";
import { findTour, KnightwiseError, squareIndex, verifyTour } from "../index.js";
import { indicesIn, nameAt } from "../notation/coordinates.js";
import type { Read } from "../notation/parse.js";
import { adviceOnPiece } from "../notation/parse.js";
import { ruleFieldsOf } from "../problem/fields.js";
import { toClues } from "../rules/clues/clues.js";
import { traceTour } from "../tours/read-tour.js";
import { counted, grouped } from "../words.js";

export interface Judgement {
  readonly verdict: Verdict;
  readonly passed: boolean;
  readonly summary: string;
  /** The tour, if the position gives the whole of one in order. */
  readonly tour?: TourData;
}

/** A diagram has no order of moves. It is legal if some order leaves those pennies, so look for one. */
function someOrder(asked: Problem, options: SearchOptions): readonly Square[] | string {
  const { grid, pennies, path } = toGame({ ...asked, start: undefined });
  // This refuses clues with pennies.
  toClues({ grid, pennies }, asked.clues);
  const visited = new Set(pennies.concat(path));
  const trail = { ...grid, holes: new Set(squaresOf({ ...grid, holes: visited })) };
  const holes = namesOf(grid, trail.holes);
  const problem = {
    width: grid.width,
    height: grid.height,
    holes,
    ...movementOf(trail),
    start: asked.start,
    end: asked.knight,
  };
  const closed = asked.closed === true && visited.size === squareCount(grid);
  const rules = visited.size === squareCount(grid) && ruleFieldsOf(asked);
  const [require, forbid] = [asked.require, asked.forbid].map((moves) =>
    moves?.filter((move) =>
      move.every((square) => visited.has(squareIndex(square, { width: grid.width, height: grid.height }))),
    ),
  );
  const result = findTour({ ...problem, closed, require, forbid, ...rules }, options);
  if (result.status === "unknown") {
    throw new KnightwiseError("timeout", "the search for an order of moves ran out of time");
  }
  return result.status === "found"
    ? result.tour.squares
    : `no order of moves leaves these pennies: ${result.reason.message}`;
}

const FEWEST_FOR_HINT = 7;
const MOST_NAMED_HOLES = 16;

/** Moves that fill most of a rectangle may be a whole tour of another board than the one that was assumed. */
function hintFor({ grid, written }: Read, path: ArrayLike<number>): string {
  let [left, bottom, width, height] = [Infinity, Infinity, 0, 0];
  for (let at = 0; at < path.length; at++) {
    const [file, rank] = [path[at] % grid.width, Math.floor(path[at] / grid.width)];
    [left, bottom] = [Math.min(left, file), Math.min(bottom, rank)];
    [width, height] = [Math.max(width, file + 1), Math.max(height, rank + 1)];
  }
  const area = (width - left) * (height - bottom);
  if (path.length < FEWEST_FOR_HINT || 3 * path.length < area) return "";
  if (written.filler !== undefined) return ` If the rest are holes, add --hole-sign ${shellWord(written.filler)}`;
  if (area === path.length)
    return ` They fill a board of ${width - left}x${height - bottom}: add --board ${width - left}x${height - bottom}`;
  const size = width * height < grid.width * grid.height ? `--board ${width}x${height} ` : "";
  if (width * height - path.length > MOST_NAMED_HOLES)
    return ` If the rest are holes, add ${size}--holes and their names.`;
  const visited = new Set(Array.from(path));
  const rest = squaresOf(grid).filter((at) => at % grid.width < width && at < height * grid.width && !visited.has(at));
  return ` If the rest are holes, add ${size}--holes ${namesOf(grid, rest)}`;
}

const shellWord = (text: string): string => (/^[\w./-]+$/.test(text) ? text : `'${text}'`);

/** The moves as far as they are on the board, and the verdict on all of them. */
function verify(read: Read, moves: readonly Square[], asked: Problem): { path: ArrayLike<number>; verdict: Verdict } {
  const { grid } = read;
  // The ends are checked apart, since a tour that misses them is still a tour.
  const { width, height, holes, closed, require, forbid } = asked;
  const problem = { width, height, holes, ...movementOf(grid), closed, require, forbid, ...ruleFieldsOf(asked) };
  if (!read.path) return { path: traceTour({ squares: moves }, grid).path, verdict: verifyTour(moves, problem) };
  const path = indicesIn(read.path, grid);
  const verdict = verifyTour({ width, height, indices: path }, problem);
  const isCut = path.length < read.path.files.length && (verdict.fault?.at ?? Infinity) >= path.length;
  if (!isCut) return { path, verdict };
  const fault = { at: path.length, message: offBoard(grid, nameAt(read.path, path.length)) };
  return { path, verdict: { legal: false, complete: false, closed: false, fault } };
}

/** `asked` is the position's problem with the flags added. */
export function judge(read: Read, asked: Problem, options: SearchOptions): Judgement {
  const { grid } = read;
  const moves = asked.knight === undefined ? (asked.moves ?? []) : someOrder(asked, options);
  if (typeof moves === "string") {
    const verdict = { legal: false, complete: false, closed: false, fault: { at: 0, message: moves } };
    return { verdict, passed: false, summary: `Illegal: ${moves}.` };
  }
  const { path, verdict } = verify(read, moves, asked);
  const { fault, complete, closed } = verdict;
  const squares = counted(squareCount(grid), "square");
  const failed = (summary: string): Judgement => ({ verdict, passed: false, summary });
  const advice = complete ? "" : adviceOnPiece(read);
  if (fault) {
    const hint = fault.at === 1 && read.written.startsAtZero ? " If the 0 is a hole, add --hole-sign 0" : "";
    return failed(`Illegal at move ${fault.at + 1}: ${fault.message}${advice}.${hint}`);
  }
  if (path.length === 0 && read.written.clues) {
    const steps = new Set(Object.values(read.written.clues));
    let missing = 1;
    while (steps.has(missing)) missing++;
    return failed(
      `Incomplete: no square has step ${missing}${advice}. If these are clues, \`knightwise puzzle\` solves them.`,
    );
  }
  if (!complete) {
    const hint = asked.knight === undefined ? hintFor(read, path) : "";
    return failed(`Legal but incomplete: ${grouped(path.length)} of ${squares} visited.${hint}`);
  }

  const [first, last] = [path[0], path[path.length - 1]];
  const whole = path.length === 1 ? "the one square" : `all ${squares}`;
  const tour =
    asked.knight === undefined
      ? `${closed ? "A closed" : "An open"} tour of ${whole}, from ${nameOf(grid, first)} to ${nameOf(grid, last)}`
      : `The ${pieceName(grid)} has visited ${whole}, and a tour can end on ${asked.knight}`;
  const differs = (square: Square | undefined, actual: number): boolean =>
    square !== undefined && squareIndex(square, { width: grid.width, height: grid.height }) !== actual;
  if (differs(asked.start, first)) return failed(`${tour}; but it does not start on ${asked.start}.`);
  if (differs(asked.end, last)) return failed(`${tour}; but it does not end on ${asked.end}.`);
  if (asked.closed && !closed) return failed(`${tour}; but it is not closed.`);
  const board = { width: grid.width, height: grid.height, holes: asked.holes, ...movementOf(grid) };
  return {
    verdict,
    passed: true,
    summary: `${tour}.`,
    ...(asked.knight === undefined && { tour: { ...board, indices: path } }),
  };
}
