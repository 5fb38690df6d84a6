import type { Command } from "commander";
import { toGame } from "../../board/position.js";
import { drawNumbered } from "../../drawing/text-board.js";
import { formatPosition } from "../../index.js";
import { WRITERS } from "../../notation/format.js";
import { hasOutputFile } from "../destination.js";
import { EXIT_BY_STATUS } from "../exit.js";
import type { Flags } from "../flags.js";
import { addCommand, examples, PROBLEM_FLAGS } from "../flags.js";
import { problemFrom } from "../input.js";
import { positionOf, searchForLongest, verdictOn } from "../longest.js";
import { print, printJson } from "../output.js";

async function longest(words: string[], flags: Flags): Promise<void> {
  const problem = await problemFrom(words, flags);
  const result = await searchForLongest(problem, flags);
  process.exitCode = EXIT_BY_STATUS[result.status];
  if (flags.json) return printJson(result);
  const verdict = verdictOn(result, problem, flags);
  if (result.status !== "found") return (hasOutputFile() ? console.error : print)(verdict);
  const position = positionOf(result, problem);
  if (flags.format) {
    console.error(verdict);
    return print(formatPosition(position, flags.format));
  }
  const play = toGame(position);
  return print(!play.grid.named && drawNumbered(play.grid, play.path), WRITERS.list(play), verdict);
}

export function addLongest(program: Command): void {
  addCommand(program, "longest", "find the longest path or loop, which may leave squares out", [
    ...PROBLEM_FLAGS,
    "uncrossed",
    "engine",
    "seed",
    "timeout",
    "format",
    "json",
    "output",
  ])
    .addHelpText(
      "after",
      examples("longest --board 4x4", "longest --uncrossed --closed", "longest --start a1 --end h8 --format list"),
    )
    .action(longest);
}
