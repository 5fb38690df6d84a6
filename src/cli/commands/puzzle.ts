import { type Command, Option } from "commander";
import { namedClues } from "../../board/clues.js";
import { drawNumbered } from "../../drawing/text-board.js";
import type { Problem, PuzzleResult, PuzzleSolution, Tour } from "../../index.js";
import { formatPosition, makePuzzle, solvePuzzle } from "../../index.js";
import { checkProblem, moveName } from "../../problem/check.js";
import { givensOf } from "../../problem/clues.js";
import { DIFFICULTIES } from "../../puzzles/types.js";
import { counted, listed } from "../../words.js";
import { EXIT, EXIT_BY_STATUS } from "../exit.js";
import { addCommand, examples, movementFlags, optionsOf, PROBLEM_FLAGS } from "../flags.js";
import { problemFrom } from "../input.js";
import { printBlocks, printJson } from "../output.js";
import type { PageFlags } from "../pages.js";
import { addPageFlags, checkPageFlags, makePages, printPages } from "../pages.js";
import { whyNoTour } from "../verdict.js";

interface PuzzleFlags extends PageFlags {
  solution?: boolean;
  hint?: boolean;
  explain?: boolean;
}

const drawn = (problem: Problem, tour: Tour): string =>
  [...drawNumbered(checkProblem(problem).grid, tour.indices)].join("");

/** The rules that a grid cannot show, as the flags that give them. */
function ruleFlags(puzzle: Problem): string[] {
  const { grid, closed, required, forbidden, symmetry } = checkProblem(puzzle);
  const moves = Object.entries({ require: required, forbid: forbidden }).filter(([, { size }]) => size > 0);
  const flags = moves.map(([flag, { edges }]) => `--${flag} ${edges.map((edge) => moveName(grid, edge))}`);
  return [
    ...movementFlags(puzzle),
    ...(closed ? ["--closed"] : []),
    ...flags,
    ...(symmetry ? [`--symmetry ${symmetry}`] : []),
  ];
}

function printMade(result: Extract<PuzzleResult, { status: "found" }>, flags: PuzzleFlags): void {
  const { difficulty = "medium", format } = flags;
  const checked = checkProblem(result.puzzle);
  const givens = givensOf(checked);
  const rules = ruleFlags(result.puzzle);
  const solution = flags.solution && drawn(result.puzzle, result.tour);
  if (format === "json") printJson(result.puzzle);
  else if (format) console.log(formatPosition({ ...result.puzzle, clues: namedClues(checked.grid, givens) }, format));
  else printBlocks([...drawNumbered(checked.grid, [], givens)].join(""), solution);
  // Notes go to stderr, so that what is saved can be read again.
  const level =
    result.difficulty === difficulty ? difficulty : `${result.difficulty}, as no ${difficulty} one was found`;
  console.error(
    `${counted(givens.length, "clue")}, one solution, ${level}.${rules.length > 0 ? ` It needs ${listed(rules)}.` : ""}`,
  );
}

function make(problem: Problem, flags: PuzzleFlags): void {
  const result = makePuzzle(problem, { ...optionsOf(flags), difficulty: flags.difficulty });
  process.exitCode = EXIT_BY_STATUS[result.status];
  if (flags.json) printJson(result);
  else if (result.status === "found") printMade(result, flags);
  else console.log(whyNoTour(result, problem));
}

function report(result: PuzzleSolution, puzzle: Problem, flags: PuzzleFlags): void {
  if (result.status === "several") {
    printBlocks("There is more than one solution. Here are two.", ...result.tours.map((tour) => drawn(puzzle, tour)));
  } else if (result.status !== "unique") console.log(whyNoTour(result, puzzle));
  else if (flags.hint) console.log(`${result.deductions[0]?.message ?? "Every square has its number"}.`);
  else if (flags.format) console.log(formatPosition(result.tour, flags.format));
  else {
    const reasons = flags.explain && result.deductions.map(({ message }) => `${message}.`).join("\n");
    printBlocks(reasons, drawn(puzzle, result.tour), `One solution, ${result.difficulty}.`);
  }
}

function printGiven(result: PuzzleSolution, puzzle: Problem, flags: PuzzleFlags): void {
  if (result.status === "unique") printPages([{ ...result, puzzle }], { ...flags, perPage: flags.perPage ?? 1 });
  else if (result.status !== "several") console.error(whyNoTour(result, puzzle));
  else
    console.error("There is more than one solution, so there is no page. --difficulty adds clues until there is one.");
}

async function puzzle(words: string[], flags: PuzzleFlags): Promise<void> {
  checkPageFlags(flags);
  const problem = await problemFrom(words, flags);
  // A grid whose numbers have no gap is read as moves, and is a puzzle under way all the same.
  const isGiven = problem.clues !== undefined || (problem.moves ?? []).length > 0 || flags.hint || flags.explain;
  if (flags.difficulty || flags.count || !isGiven) return (flags.page ? makePages : make)(problem, flags);
  const result = solvePuzzle(problem, optionsOf(flags));
  process.exitCode = { ...EXIT_BY_STATUS, unique: EXIT.answer, several: EXIT.no }[result.status];
  if (flags.json) printJson(result);
  else (flags.page ? printGiven : report)(result, problem, flags);
}

export function addPuzzle(program: Command): void {
  const flags = [...PROBLEM_FLAGS, "seed", "engine", "timeout", "format", "json"] as const;
  const command = addCommand(
    program,
    "puzzle",
    "make a puzzle with one solution; or, given clues, solve and grade it",
    flags,
  )
    .addOption(
      new Option("--difficulty <level>", "make one of this level, keeping any clues (default: medium)").choices(
        DIFFICULTIES,
      ),
    )
    .addOption(new Option("--solution", "print a new puzzle's solution under it").conflicts(["format", "page"]))
    .addOption(new Option("--hint", "give only the next deduction").conflicts(["difficulty", "format", "json"]))
    .addOption(new Option("--explain", "give every deduction").conflicts(["difficulty", "format", "hint"]));
  addPageFlags(command)
    .addHelpText(
      "after",
      examples(
        "puzzle --board 6x6 --difficulty easy --seed 20270101 > today.txt",
        "puzzle --board 5x5 --difficulty easy --page a4 > puzzles.html",
        "puzzle --file today.txt --hint",
        "puzzle --board 6x6 --clues f2=35,e4=28,b1=6,a6=32 --explain",
      ),
    )
    .action(puzzle);
}
