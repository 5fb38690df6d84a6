import type { Command } from "commander";
import { enumerateBatches, type ListOptions } from "../../index.js";
import { streamEncoded } from "../../node/listing/stream.js";
import { toInstance } from "../../problem/check.js";
import type { BulkFlags } from "../bulk-output.js";
import { addBulkOptions, BulkOutput } from "../bulk-output.js";
import { addCommand, examples, flagOption, optionsOf, PROBLEM_FLAGS } from "../flags.js";
import { problemFrom } from "../input.js";

type ToursFlags = BulkFlags & Pick<ListOptions, "undirected" | "upToSymmetry">;

async function tours(words: string[], { format, ...flags }: ToursFlags): Promise<void> {
  const { limit = Infinity, undirected, upToSymmetry, shard, module, threads } = flags;
  const output = new BulkOutput({ ...flags, format });
  const problem = await problemFrom(words, flags);
  const options = { ...optionsOf(flags), limit, undirected, upToSymmetry, shard, reuse: true };
  // The call refuses bad input, for the threads too.
  enumerateBatches(problem, options);
  const instance = toInstance(problem);
  await output.print(instance, {
    tours: (overrides) =>
      module !== undefined || (threads ?? 1) > 1
        ? streamEncoded(instance, output.encoding, { ...options, ...overrides, module, threads })
        : enumerateBatches(problem, { ...options, ...overrides }),
  });
}

export function addTours(program: Command): void {
  const summary = "list tours, in an order that is no fair sample of them; for that, see `sample`";
  addBulkOptions(
    addCommand(program, "tours", summary, [...PROBLEM_FLAGS, "shard", "engine", "timeout", "json", "output"]),
    "stop after this many",
  )
    .option("--undirected", "leave out a tour whose reverse is listed")
    .option("--up-to-symmetry", "one tour of each class under reversal and symmetry")
    .addOption(flagOption("module", "keep the tours for which this file's default export gives neither null nor false"))
    .addOption(flagOption("threads", "list on this many threads, in no fixed order (default: 1, or all with --module)"))
    .addHelpText(
      "after",
      examples(
        "tours --board 5x5 --start c3",
        "tours --closed | head",
        "tours --board 10x10 --closed -n 1000000 --format npy --output tours.npy",
        "tours --board 6x6 --closed --format csv --measure crossings,turnCount",
        "tours --board 5x5 --module ./middle.mjs",
        "tours --closed --shard 3/1000000 --threads 2 --format binary --output part.bin",
      ),
    )
    .action(tours);
}
