import type { Command } from "commander";
import { countTours } from "../../node.js";
import { grouped } from "../../words.js";
import type { Flags } from "../flags.js";
import { addCommand, examples, PROBLEM_FLAGS } from "../flags.js";
import { problemFrom } from "../input.js";
import { printJson } from "../output.js";
import { withProgress } from "../progress.js";

async function count(words: string[], flags: Flags): Promise<void> {
  const problem = await problemFrom(words, flags);
  const result = await withProgress(flags, (options) => countTours(problem, options));
  if (flags.json) return printJson(result);
  console.log(`${grouped(result.directed)} directed\n${grouped(result.undirected)} undirected`);
}

export function addCount(program: Command): void {
  addCommand(program, "count", "count the tours", [
    ...PROBLEM_FLAGS,
    "engine",
    "timeout",
    "memory",
    "threads",
    "checkpoint",
    "spill",
    "json",
  ])
    .addHelpText(
      "after",
      examples(
        "count --board 5x5",
        "count --board 6x6 --closed --json",
        "count --closed --memory 1000 --checkpoint chessboard",
      ),
    )
    .action(count);
}
