import type { Command } from "commander";
import { movementOf, toGrid } from "../../board/grid.js";
import { drawNumbered } from "../../drawing/text-board.js";
import { findTour, randomTour, type Tour } from "../../index.js";
import { WRITERS } from "../../notation/format.js";
import { jsonWithNames } from "../../notation/json.js";
import { EXIT_BY_STATUS } from "../exit.js";
import type { Flags } from "../flags.js";
import { addCommand, examples, optionsOf, PROBLEM_FLAGS } from "../flags.js";
import { problemFrom } from "../input.js";
import { printJson, streamBlocks } from "../output.js";
import { whyNoTour } from "../verdict.js";

function printTour(tour: Tour, { json, format }: Flags): Promise<void> {
  const { width, height, holes, closed, indices: path } = tour;
  const play = { grid: toGrid(tour), pennies: [], path };
  const head = { status: "found", tour: { width, height, holes, ...movementOf(play.grid), closed, squares: [] } };
  if (json) return streamBlocks(jsonWithNames(head, tour, path));
  return format ? streamBlocks(WRITERS[format](play)) : streamBlocks(drawNumbered(play.grid, path), WRITERS.list(play));
}

async function tour(words: string[], flags: Flags & { random?: boolean }): Promise<void> {
  const problem = await problemFrom(words, flags);
  const result = (flags.random ? randomTour : findTour)(problem, optionsOf(flags));
  process.exitCode = EXIT_BY_STATUS[result.status];
  if (result.status === "found") await printTour(result.tour, flags);
  else if (flags.json) printJson(result);
  else console.log(whyNoTour(result, problem));
}

export function addTour(program: Command): void {
  addCommand(program, "tour", "find a tour, or prove that there is none", [
    ...PROBLEM_FLAGS,
    "engine",
    "seed",
    "timeout",
    "format",
    "json",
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
