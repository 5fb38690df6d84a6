import type { Command } from "commander";
import { boardOf, toGrid } from "../../board/grid.js";
import { findTour, type Problem, randomTour, type Tour } from "../../index.js";
import { WRITERS } from "../../notation/format.js";
import { jsonWithNames } from "../../notation/json.js";
import { EXIT_BY_STATUS } from "../exit.js";
import type { Flags } from "../flags.js";
import { addCommand, examples, optionsOf, PROBLEM_FLAGS } from "../flags.js";
import { problemFrom } from "../input.js";
import { numberedBoard } from "../numbered.js";
import { print, printJson } from "../output.js";
import { printNoTour } from "../verdict.js";

function printTour(tour: Tour, problem: Problem, { json, format }: Flags): Promise<void> {
  const { closed, indices: path } = tour;
  const play = { grid: toGrid(tour), pennies: [], path };
  const head = { status: "found", tour: { ...boardOf(play.grid), closed, squares: [] } };
  if (json) return print(jsonWithNames(head, play.grid, path));
  return format ? print(WRITERS[format](play)) : print(numberedBoard(problem, tour), !tour.graph && WRITERS.list(play));
}

async function tour(words: string[], flags: Flags & { random?: boolean }): Promise<void> {
  const problem = await problemFrom(words, flags);
  const result = (flags.random ? randomTour : findTour)(problem, optionsOf(flags));
  process.exitCode = EXIT_BY_STATUS[result.status];
  if (result.status === "found") await printTour(result.tour, problem, flags);
  else if (flags.json) await printJson(result);
  else await printNoTour(result, problem);
}

export function addTour(program: Command): void {
  addCommand(program, "tour", "find a tour, or prove that there is none", [
    ...PROBLEM_FLAGS,
    "engine",
    "seed",
    "timeout",
    "format",
    "json",
    "output",
  ])
    .option("--random", "a well-mixed tour, which differs each time unless there is a --seed")
    .addHelpText(
      "after",
      examples(
        "tour --start e4",
        "tour --board 6x6 --closed --random",
        "tour --board 4000x4000 --format list > tour.txt",
        "tour g1 f3 e5 --end h1 --format pgn",
      ),
    )
    .action(tour);
}
