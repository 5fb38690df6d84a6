import type { Command } from "commander";
import { boardOf, toGrid } from "../../board/grid.js";
import { type BestFound, findTour, type Problem, randomTour, type Tour } from "../../index.js";
import { WRITERS } from "../../notation/format.js";
import { jsonWithNames } from "../../notation/json.js";
import { addBestFlags, asksForBest, type BestFlags, searchForBest, summaryOf } from "../best.js";
import { EXIT_BY_STATUS } from "../exit.js";
import { addCommand, examples, optionsOf, PROBLEM_FLAGS } from "../flags.js";
import { problemFrom } from "../input.js";
import { numberedBoard } from "../numbered.js";
import { print, printJson } from "../output.js";
import { printNoTour } from "../verdict.js";

function printTour(found: { tour: Tour } | BestFound, problem: Problem, flags: BestFlags): Promise<void> {
  const { tour, ...facts } = found;
  const { closed, indices: path } = tour;
  const play = { grid: toGrid(tour), pennies: [], path };
  const ties = "ties" in found ? String(found.ties) : undefined;
  const head = { ...facts, ties, tour: { ...boardOf(play.grid), closed, squares: [] } };
  if (flags.json) return print(jsonWithNames(head, play.grid, path));
  const summary = "value" in found && summaryOf(found, flags);
  if (!flags.format) return print(numberedBoard(problem, tour), !tour.graph && WRITERS.list(play), summary);
  if (summary) console.error(summary);
  return print(WRITERS[flags.format](play));
}

async function tour(words: string[], flags: BestFlags & { random?: boolean }): Promise<void> {
  const isBest = asksForBest(flags);
  const problem = await problemFrom(words, flags.weights === "-" ? { ...flags, input: false } : flags);
  const find = flags.random ? randomTour : findTour;
  const result = isBest ? await searchForBest(problem, flags) : find(problem, optionsOf(flags));
  process.exitCode = EXIT_BY_STATUS[result.status];
  if (result.status === "found") await printTour(result, problem, flags);
  else if (flags.json) await printJson(result);
  else await printNoTour(result, problem);
}

export function addTour(program: Command): void {
  const command = addCommand(program, "tour", "find a tour or the best tour, or prove that there is none", [
    ...PROBLEM_FLAGS,
    "engine",
    "seed",
    "timeout",
    "format",
    "json",
    "output",
  ]);
  addBestFlags(command, ["random"])
    .option("--random", "a well-mixed tour, which differs each time unless there is a --seed")
    .addHelpText(
      "after",
      examples(
        "tour --start e4",
        "tour --board 6x6 --closed --random",
        "tour --closed --minimize turns --ties",
        "tour --board 4000x4000 --format list > tour.txt",
        "tour g1 f3 e5 --end h1 --format pgn",
      ),
    )
    .action(tour);
}
