import { type Command, Option } from "commander";
import { PROPERTIES } from "../../census/properties.js";
import { type Census, type CensusOptions, type StoppedCensus, takeCensus } from "../../node.js";
import { printCensusCsv, printCensusTable } from "../census-text.js";
import { keepOutput } from "../destination.js";
import { parsePositiveInteger } from "../flag-values.js";
import type { Flags } from "../flags.js";
import { addCommand, examples, PROBLEM_FLAGS } from "../flags.js";
import { problemFrom } from "../input.js";
import { printJson } from "../output.js";
import { withProgress } from "../progress.js";

type CensusFlags = Omit<Flags, "format"> &
  Pick<CensusOptions, "by" | "directed" | "upToSymmetry" | "shards"> & { format?: "table" | "csv" | "json" };

function printCensus(result: Census, { format, json, by }: CensusFlags, isPartial: boolean): Promise<void> {
  if (json || format === "json") return printJson(isPartial ? { ...result, partial: true } : result);
  return format === "csv" ? printCensusCsv(result, isPartial) : printCensusTable(result, by ?? "value", isPartial);
}

async function census(words: string[], flags: CensusFlags): Promise<void> {
  const { format: _, ...common } = flags;
  const { by, module, directed, upToSymmetry, shard, shards } = flags;
  const problem = await problemFrom(words, common);
  try {
    const result = await withProgress(common, (options) =>
      takeCensus(problem, { ...options, by, module, directed, upToSymmetry, shard, shards }),
    );
    await printCensus(result, flags, false);
  } catch (error) {
    const { partial } = error as Partial<StoppedCensus>;
    if (partial) await printCensus(partial, flags, true).then(keepOutput);
    throw error;
  }
}

export function addCensus(program: Command): void {
  addCommand(program, "census", "tally every tour by a property", [
    ...PROBLEM_FLAGS,
    "module",
    "shard",
    "engine",
    "timeout",
    "memory",
    "threads",
    "checkpoint",
    "redis",
    "shared",
    "json",
    "output",
  ])
    .addOption(
      new Option("--by <property>", "what to sort the tours by").choices(Object.keys(PROPERTIES)).conflicts("module"),
    )
    .option("--directed", "visit each tour both ways")
    .option("--up-to-symmetry", "one tour of each class under reversal and symmetry")
    .option("--shards <n>", "about how many parts to cut the work into", parsePositiveInteger)
    .addOption(
      new Option("--format <form>", "how to write the result").choices(["table", "csv", "json"]).conflicts("json"),
    )
    .addHelpText(
      "after",
      examples(
        "census --board 6x6 --closed --by symmetry",
        "census --board 6x8 --closed --by crossings --format csv --checkpoint crossings",
        "census --board 5x5 --module ./middle.mjs",
      ),
    )
    .action(census);
}
