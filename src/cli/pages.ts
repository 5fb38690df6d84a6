// `knightwise puzzle --page`: makes enough different puzzles, and writes them as pages.

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Command, Option } from "commander";
import { MOST_PER_PAGE, PAPER_NAMES } from "../drawing/pages/layout.js";
import { MOST_PUZZLES, puzzlesPerPage } from "../drawing/pages/render.js";
import type { Difficulty, PageOptions, Problem, PuzzleOptions, PuzzleResult, SolvedPuzzle } from "../index.js";
import { KnightwiseError, makePuzzle, renderPages } from "../index.js";
import { integerFrom } from "../input/allowed.js";
import { levelAskedBy } from "../puzzles/types.js";
import { Random } from "../runtime/random.js";
import { counted, grouped } from "../words.js";
import { EXIT_BY_STATUS } from "./exit.js";
import { numberParser } from "./flag-values.js";
import type { Flags } from "./flags.js";
import { optionsOf } from "./flags.js";
import { print } from "./output.js";
import { newBar } from "./progress.js";
import { whyNoTour } from "./verdict.js";

export interface PageFlags extends Flags, Omit<PageOptions, "paper"> {
  difficulty?: Difficulty;
  page?: PageOptions["paper"];
  count?: number;
  svg?: string;
}

const upTo = (most: number): ((text: string) => number) =>
  numberParser(`an integer from 1 to ${grouped(most)}`, (n) => integerFrom(n, 1, most));

export function addPageFlags(command: Command): Command {
  return command
    .addOption(
      new Option("--page <paper>", "write pages to print, as HTML: the puzzles, and then their answers")
        .choices(PAPER_NAMES)
        .conflicts(["format", "json", "hint", "explain"]),
    )
    .option("--count <n>", "how many puzzles to make for the pages (default: one page full)", upTo(MOST_PUZZLES))
    .option("--per-page <n>", "how many to a page (default: as many as leave room to write)", upTo(MOST_PER_PAGE))
    .option("--title <text>", "the heading of each page")
    .option("--no-answers", "leave out the pages of answers")
    .option("--svg <dir>", "write each page there as SVG instead, and print the files' names");
}

export function checkPageFlags({ page, count, perPage, title, answers, svg }: PageFlags): void {
  const given = { count, "per-page": perPage, title, "no-answers": answers ? undefined : true, svg };
  const stray = Object.entries(given).find(([, value]) => value !== undefined);
  if (stray && !page) throw new KnightwiseError("bad-option", `--${stray[0]} needs --page a4 or --page letter`);
}

export const puzzleOptionsOf = (flags: PageFlags): PuzzleOptions => ({
  ...optionsOf(flags),
  difficulty: flags.difficulty,
  ...(flags.numbers === "through" && { numbers: flags.numbers }),
});

const pageOptionsOf = ({ page, perPage, title, answers }: PageFlags): PageOptions => ({
  paper: page,
  perPage,
  title,
  answers,
});

function writeFiles(directory: string, pages: readonly string[]): Promise<void> {
  const digits = String(pages.length).length;
  const paths = pages.map((_, at) => join(directory, `page-${String(at + 1).padStart(digits, "0")}.svg`));
  try {
    mkdirSync(directory, { recursive: true });
    for (const [at, path] of paths.entries()) writeFileSync(path, `${pages[at]}\n`);
  } catch (cause) {
    throw new KnightwiseError("disk-failed", `cannot write to ${directory} (${(cause as Error).message})`, { cause });
  }
  return print(paths.join("\n"));
}

export async function printPages(solved: readonly SolvedPuzzle[], flags: PageFlags): Promise<void> {
  const { puzzles, answers, html } = renderPages(solved, pageOptionsOf(flags));
  if (flags.svg === undefined) await print(html);
  else await writeFiles(flags.svg, [...puzzles, ...answers]);
  const more = answers.length > 0 ? `, and the answers on ${answers.length} more` : "";
  const how = flags.svg === undefined ? " Open the file in a browser to print it." : "";
  console.error(`${counted(solved.length, "puzzle")} on ${counted(puzzles.length, "page")}${more}.${how}`);
}

/** A small board has few tours. After so many repeats in a row it is taken to have no more. */
const MOST_REPEATS = 50;

/** No two have the same answer. There may be fewer than `count`. */
function makeSeveral(
  problem: Problem,
  count: number,
  options: PuzzleOptions,
): SolvedPuzzle[] | Exclude<PuzzleResult, { status: "found" }> {
  const random = new Random(options.seed);
  const byAnswer = new Map<string, SolvedPuzzle>();
  const bar = newBar("{bar} {value} of {total} puzzles");
  bar.start(count, 0);
  try {
    for (let repeats = 0; byAnswer.size < count && repeats < MOST_REPEATS; bar.update(byAnswer.size)) {
      const result = makePuzzle(problem, { ...options, seed: random.next() });
      if (result.status !== "found") return result;
      const answer = result.tour.indices.join();
      repeats = byAnswer.has(answer) ? repeats + 1 : 0;
      if (repeats === 0) byAnswer.set(answer, result);
    }
    return [...byAnswer.values()];
  } finally {
    bar.stop();
  }
}

export async function makePages(problem: Problem, flags: PageFlags): Promise<void> {
  const perPage = puzzlesPerPage(problem, pageOptionsOf(flags));
  const { count = perPage } = flags;
  const difficulty = levelAskedBy(flags);
  const made = makeSeveral(problem, count, puzzleOptionsOf(flags));
  if (!Array.isArray(made)) {
    process.exitCode = EXIT_BY_STATUS[made.status];
    console.error(whyNoTour(made, problem));
    return;
  }
  const others = made.filter((puzzle) => puzzle.difficulty !== difficulty).length;
  if (made.length < count) console.error(`Found only ${counted(made.length, "different answer")}, not ${count}.`);
  if (others > 0) console.error(`No ${difficulty} puzzle was found for ${others} of them; each shows its own level.`);
  await printPages(made, flags);
}
