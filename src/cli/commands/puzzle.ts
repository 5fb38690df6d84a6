import { type Command, Option } from "commander";
import type { Problem, PuzzleResult, PuzzleSolution } from "../../index.js";
import { formatPosition, makePuzzle, solvePuzzle } from "../../index.js";
import { checkProblem } from "../../problem/check.js";
import { DIFFICULTIES, levelAskedBy } from "../../puzzles/types.js";
import { givensOf, namedClues } from "../../rules/clues/clues.js";
import { numberedWaypointsOf } from "../../rules/through/numbered.js";
import { counted, sentence } from "../../words.js";
import { EXIT, EXIT_BY_STATUS } from "../exit.js";
import { addCommand, examples, optionsOf, PROBLEM_FLAGS } from "../flags.js";
import { positionText, problemIn } from "../input.js";
import { numberedBoard } from "../numbered.js";
import { print, printJson } from "../output.js";
import type { PageFlags } from "../pages.js";
import { addPageFlags, checkPageFlags, makePages, printPages, puzzleOptionsOf } from "../pages.js";
import { printNoTour, whyNoTour } from "../verdict.js";

interface PuzzleFlags extends PageFlags {
  solution?: boolean;
  hint?: boolean;
  explain?: boolean;
}

async function printMade(result: Extract<PuzzleResult, { status: "found" }>, flags: PuzzleFlags): Promise<void> {
  const { format } = flags;
  const difficulty = levelAskedBy(flags);
  const { puzzle, tour } = result;
  const checked = checkProblem(puzzle);
  const givens = givensOf(checked);
  const waypoints = numberedWaypointsOf(checked);
  if (format === "json") await printJson(puzzle);
  else if (format && waypoints) await print(formatPosition(puzzle, format));
  else if (format)
    await print(formatPosition({ ...puzzle, end: undefined, clues: namedClues(checked.whole, givens) }, format));
  else await print(numberedBoard(puzzle), flags.solution && numberedBoard(puzzle, tour));
  // Notes go to stderr, so that what is saved is the puzzle alone.
  const level =
    result.difficulty === difficulty ? difficulty : `${result.difficulty}, as no ${difficulty} one was found`;
  console.error(
    `${waypoints ? counted(waypoints.length, "waypoint") : counted(givens.length, "clue")}, one solution, ${level}.`,
  );
}

function make(problem: Problem, flags: PuzzleFlags): Promise<void> {
  const result = makePuzzle(problem, puzzleOptionsOf(flags));
  process.exitCode = EXIT_BY_STATUS[result.status];
  if (flags.json) return printJson(result);
  return result.status === "found" ? printMade(result, flags) : printNoTour(result, problem);
}

function report(result: PuzzleSolution, puzzle: Problem, flags: PuzzleFlags): Promise<void> {
  if (result.status === "several") {
    return print(
      "There is more than one solution. Here are two.",
      ...result.tours.map((tour) => numberedBoard(puzzle, tour)),
    );
  }
  if (result.status !== "unique") return printNoTour(result, puzzle);
  if (flags.hint) return print(sentence(result.deductions[0]?.message ?? "every square has its number"));
  if (flags.format) return print(formatPosition(result.tour, flags.format));
  const reasons = flags.explain && result.deductions.map(({ message }) => sentence(message)).join("\n");
  return print(reasons, numberedBoard(puzzle, result.tour), `One solution, ${result.difficulty}.`);
}

async function printGiven(result: PuzzleSolution, puzzle: Problem, flags: PuzzleFlags): Promise<void> {
  if (result.status === "unique") await printPages([{ ...result, puzzle }], { ...flags, perPage: flags.perPage ?? 1 });
  else if (result.status !== "several") console.error(whyNoTour(result, puzzle));
  else
    console.error("There is more than one solution, so there is no page. --difficulty adds clues until there is one.");
}

async function puzzle(words: string[], flags: PuzzleFlags): Promise<void> {
  checkPageFlags(flags);
  const text = await positionText(words, flags, "optional");
  const problem = problemIn(text, flags);
  // A grid with two waypoints gives only the ends.
  const hasWaypoints =
    problem.through?.length || (flags.numbers === "through" && text && problem.start && !flags.start);
  // A grid whose numbers have no gap is read as moves, and is a puzzle under way all the same.
  const isGiven =
    problem.clues !== undefined || (problem.moves ?? []).length > 0 || hasWaypoints || flags.hint || flags.explain;
  if (flags.difficulty || flags.count || !isGiven) return (flags.page ? makePages : make)(problem, flags);
  const result = solvePuzzle(problem, optionsOf(flags));
  process.exitCode = { ...EXIT_BY_STATUS, unique: EXIT.answer, several: EXIT.no }[result.status];
  const isHint = flags.hint && result.status === "unique";
  if (flags.json) await printJson(isHint ? (result.deductions[0] ?? null) : result);
  else await (flags.page ? printGiven : report)(result, problem, flags);
}

export function addPuzzle(program: Command): void {
  const flags = [...PROBLEM_FLAGS, "seed", "engine", "timeout", "format", "json", "output"] as const;
  const command = addCommand(
    program,
    "puzzle",
    "make a puzzle with one solution; or, given clues or waypoints, solve and grade it",
    flags,
  )
    .addOption(
      new Option(
        "--difficulty <level>",
        "make one of this level, keeping any clues (default: medium; with waypoints, expert)",
      ).choices(DIFFICULTIES),
    )
    .addOption(new Option("--solution", "print a new puzzle's solution under it").conflicts(["format", "page"]))
    .addOption(new Option("--hint", "give only the next deduction").conflicts(["difficulty", "format"]))
    .addOption(new Option("--explain", "give every deduction").conflicts(["difficulty", "format", "hint"]));
  addPageFlags(command)
    .addHelpText(
      "after",
      examples(
        "puzzle --board 6x6 --difficulty easy --seed 20270101 > today.txt",
        "puzzle --board 5x5 --difficulty easy --page a4 > puzzles.html",
        "puzzle --file today.txt --hint",
        "puzzle --board 5x5 --leaper wazir --numbers through --seed 2027-01-01",
        "puzzle --board 6x6 --clues f2=35,e4=28,b1=6,a6=32 --explain",
      ),
    )
    .action(puzzle);
}
