import type { Command } from "commander";
import { holeNames, squareCount, squaresOf, toGrid } from "../../board/grid.js";
import { namesOf } from "../../board/names.js";
import { toGame } from "../../board/position.js";
import {
  type Board,
  findTour,
  KnightwiseError,
  type Position,
  type Problem,
  type Square,
  squareIndex,
  type Verdict,
  verifyTour,
} from "../../index.js";
import { WRITERS } from "../../notation/format.js";
import { MAX_TOUR_LENGTH, readLongTour } from "../../notation/long-tour.js";
import { MAX_TEXT_LENGTH, readPosition } from "../../notation/parse.js";
import type { Play } from "../../tours/read-tour.js";
import { counted, grouped } from "../../words.js";
import { EXIT } from "../exit.js";
import type { Flags } from "../flags.js";
import { addCommand, boardOf, examples, optionsOf, PROBLEM_FLAGS } from "../flags.js";
import { positionText } from "../input.js";
import { printJson, streamBlocks } from "../output.js";

/** A diagram has no order of moves. It is legal if some order leaves those pennies, so look for one. */
function someOrder(position: Position, flags: Flags): readonly Square[] | string {
  const { grid, pennies, path } = toGame(position);
  const visited = new Set(pennies.concat(path));
  const holes = namesOf(grid, squaresOf({ ...grid, holes: visited }));
  const problem = { width: grid.width, height: grid.height, holes, end: position.knight };
  const closed = flags.closed === true && visited.size === squareCount(grid);
  const [require, forbid] = [flags.require, flags.forbid].map((moves) =>
    moves?.filter((move) => move.every((square) => visited.has(squareIndex(square, position)))),
  );
  const result = findTour({ ...problem, start: flags.start, closed, require, forbid }, optionsOf(flags));
  if (result.status === "unknown")
    throw new KnightwiseError("timeout", "the search for an order of moves ran out of time");
  return result.status === "found"
    ? result.tour.squares
    : `no order of moves leaves these pennies: ${result.reason.message}`;
}

/** The ends are checked apart, since a tour that misses them is still a tour. */
const constrained = ({ width, height, holes }: Board, { closed, require, forbid }: Flags): Problem => ({
  width,
  height,
  holes,
  closed,
  require,
  forbid,
});

interface Judgement {
  verdict: Verdict;
  passed: boolean;
  summary: string;
}

/** Words a verdict on `length` moves between two ends. `knight` is set where only a diagram was given. */
function judge(
  board: Board,
  verdict: Verdict,
  length: number,
  ends: Square[],
  flags: Flags,
  knight?: Square,
): Judgement {
  const { fault, complete, closed } = verdict;
  const squares = counted(squareCount(toGrid(board)), "square");
  const failed = (summary: string): Judgement => ({ verdict, passed: false, summary });
  if (fault) return failed(`Illegal at move ${fault.at + 1}: ${fault.message}.`);
  if (!complete) return failed(`Legal but incomplete: ${grouped(length)} of ${squares} visited.`);

  const whole = length === 1 ? "the one square" : `all ${squares}`;
  const tour =
    knight === undefined
      ? `${closed ? "A closed" : "An open"} tour of ${whole}, from ${ends[0]} to ${ends[1]}`
      : `The knight has visited ${whole}, and a tour can end on ${knight}`;
  const differs = (asked: Square | undefined, actual: Square): boolean =>
    asked !== undefined && squareIndex(asked, board) !== squareIndex(actual, board);
  if (differs(flags.start, ends[0])) return failed(`${tour}; but it does not start on ${flags.start}.`);
  if (differs(flags.end, ends[1])) return failed(`${tour}; but it does not end on ${flags.end}.`);
  return flags.closed && !closed
    ? failed(`${tour}; but it is not closed.`)
    : { verdict, passed: true, summary: `${tour}.` };
}

function judgePosition(text: string, flags: Flags): Judgement & { play(): Play } {
  const { position } = readPosition(text, boardOf(flags));
  const play = (): Play => toGame(position);
  const moves = position.knight === undefined ? (position.moves ?? []) : someOrder(position, flags);
  if (typeof moves === "string") {
    const verdict = { legal: false, complete: false, closed: false, fault: { at: 0, message: moves } };
    return { verdict, passed: false, summary: `Illegal: ${moves}.`, play };
  }
  const ends = [moves[0], moves[moves.length - 1]];
  return {
    ...judge(position, verifyTour(moves, constrained(position, flags)), moves.length, ends, flags, position.knight),
    play,
  };
}

function judgeLongTour(text: string, flags: Flags): Judgement & { play(): Play } {
  const { grid, path } = readLongTour(text, boardOf(flags));
  const board = { width: grid.width, height: grid.height, holes: holeNames(grid) };
  const ends = path.length > 0 ? namesOf(grid, [path[0], path[path.length - 1]]) : [];
  const judgement = judge(
    board,
    verifyTour({ ...board, indices: path }, constrained(board, flags)),
    path.length,
    ends,
    flags,
  );
  return { ...judgement, play: () => ({ grid, pennies: [], path }) };
}

async function check(words: string[], flags: Flags): Promise<void> {
  const text = await positionText(words, flags, "required", MAX_TOUR_LENGTH);
  if (text === undefined) {
    throw new KnightwiseError(
      "bad-position",
      "there is nothing to check; give moves as arguments, with --file, or on standard input",
    );
  }
  const { verdict, passed, summary, play } = (text.length > MAX_TEXT_LENGTH ? judgeLongTour : judgePosition)(
    text,
    flags,
  );
  process.exitCode = passed ? EXIT.answer : EXIT.no;
  if (flags.json) return printJson(verdict);
  if (!flags.format) return console.log(summary);
  console.error(summary);
  if (verdict.legal) await streamBlocks(WRITERS[flags.format](play()));
}

export function addCheck(program: Command): void {
  addCommand(program, "check", "check that moves make a tour; with --format, convert them too", [
    ...PROBLEM_FLAGS,
    "engine",
    "format",
    "json",
  ])
    .addHelpText(
      "after",
      examples(
        "check --board 4x3 a1 c2 a3 b1 d2 b3 c1 d3 b2 d1 c3 a2",
        "check --file tour.txt --closed",
        "tour | knightwise check",
      ),
    )
    .action(check);
}
