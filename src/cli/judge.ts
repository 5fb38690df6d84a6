// Words the verdict of `knightwise check` on one position.

import { boardOf, indexOn, squareCount, squaresOf } from "../board/grid.js";
import { pieceName } from "../board/moves.js";
import { nameOf, namesOf, offBoard } from "../board/names.js";
import { toGame } from "../board/position.js";
import type { Problem, SearchOptions, Square, TourData, Verdict } from "../index.js";
import { findTour, KnightwiseError, verifyTour } from "../index.js";
import { indicesIn, nameAt } from "../notation/coordinates.js";
import type { Read } from "../notation/parse.js";
import { adviceOnPiece } from "../notation/parse.js";
import { checkProblem } from "../problem/check.js";
import { ruleFieldsOf } from "../problem/fields.js";
import { traceTour } from "../tours/read-tour.js";
import { counted, grouped } from "../words.js";
import { shellWord } from "./shell.js";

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
  const { knight, clues, magic, through = [] } = asked;
  // This refuses clues and magic lines with pennies.
  checkProblem({ ...boardOf(grid), knight, pennies: asked.pennies, clues, magic });
  const visited = new Set(pennies.concat(path));
  const isVisited = (square: Square): boolean => visited.has(indexOn(grid, square, "square"));
  const trail = { ...grid, holes: new Set(squaresOf({ ...grid, holes: visited })) };
  const isWhole = visited.size === squareCount(grid);
  const passed = through.filter(isVisited);
  const missed = through.find((square, at) => at < passed.length && square !== passed[at]);
  if (missed !== undefined) return `the tour must visit ${missed} before ${passed.at(-1)}`;
  const problem = {
    ...boardOf(trail),
    ...(isWhole && { ...ruleFieldsOf(asked), closed: asked.closed }),
    start: asked.start,
    end: knight,
    require: asked.require?.filter((move) => move.every(isVisited)),
    through: passed,
  };
  const result = findTour(problem, options);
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

/** The moves as far as they are on the board, and the verdict on all of them. */
function verify(read: Read, moves: readonly Square[], asked: Problem): { path: ArrayLike<number>; verdict: Verdict } {
  const { grid } = read;
  // The ends are checked apart, since a tour that misses them is still a tour.
  const problem = { ...boardOf(grid), closed: asked.closed, require: asked.require, ...ruleFieldsOf(asked) };
  if (!read.path) return { path: traceTour({ squares: moves }, grid).path, verdict: verifyTour(moves, problem) };
  const path = indicesIn(read.path, grid);
  const verdict = verifyTour({ width: grid.width, height: grid.height, indices: path }, problem);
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
  const squares = grid.named ? `${grouped(squareCount(grid))} vertices` : counted(squareCount(grid), "square");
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
  if (read.written.hasWaypoints) return failed("Incomplete: these are waypoints, and `knightwise puzzle` solves them.");
  if (!complete) {
    const hint = asked.knight === undefined && !grid.named ? hintFor(read, path) : "";
    return failed(`Legal but incomplete: ${grouped(path.length)} of ${squares} visited.${hint}`);
  }

  const [first, last] = [path[0], path[path.length - 1]];
  const whole = path.length === 1 ? "the one square" : `all ${squares}`;
  const tour =
    asked.knight === undefined
      ? `${closed ? "A closed" : "An open"} tour of ${whole}, from ${nameOf(grid, first)} to ${nameOf(grid, last)}`
      : `The ${pieceName(grid)} has visited ${whole}, and a tour can end on ${asked.knight}`;
  const differs = (square: Square | undefined, actual: number): boolean =>
    square !== undefined && indexOn(grid, square, "square") !== actual;
  if (differs(asked.start, first)) return failed(`${tour}; but it does not start on ${asked.start}.`);
  if (differs(asked.end, last)) return failed(`${tour}; but it does not end on ${asked.end}.`);
  if (asked.closed && !closed) return failed(`${tour}; but it is not closed.`);
  return {
    verdict,
    passed: true,
    summary: `${tour}.`,
    ...(asked.knight === undefined && { tour: { ...boardOf(grid), indices: path } }),
  };
}
