import type { Command } from "commander";
import { type Batch, enumerateBatches, type ListOptions, type SearchOptions } from "../../index.js";
import { listOnThreads } from "../../node/listing/on-threads.js";
import { gridIn, toInstance } from "../../problem/check.js";
import { toPlainProblem } from "../../problem/plain-problem.js";
import { Job } from "../../runtime/job.js";
import type { BulkFlags } from "../bulk-output.js";
import { addBulkOptions, BulkOutput } from "../bulk-output.js";
import { addCommand, examples, flagOption, optionsOf, PROBLEM_FLAGS } from "../flags.js";
import { problemFrom } from "../input.js";

type ToursFlags = BulkFlags & Pick<ListOptions, "undirected" | "upToSymmetry">;

async function tours(words: string[], { format, ...flags }: ToursFlags): Promise<void> {
  const { limit = Infinity, undirected, upToSymmetry, shard, threads = 1 } = flags;
  const output = new BulkOutput({ ...flags, format });
  const problem = await problemFrom(words, flags);
  const options = { ...optionsOf(flags), limit, undirected, upToSymmetry, shard, reuse: true };
  const instance = toInstance(problem);
  const kind = upToSymmetry ? "up-to-symmetry" : undirected ? "undirected" : "directed";
  const question = { problem: toPlainProblem(instance), tours: kind, shard } as const;
  const batches = (overrides?: SearchOptions): Iterable<Batch> =>
    enumerateBatches(problem, { ...options, ...overrides });
  // The call refuses bad input, for the threads too.
  batches();
  await output.print(gridIn(instance), {
    batches,
    ...(threads > 1 && {
      onThreads: (overrides) => (write) =>
        listOnThreads(question, output.name, new Job({ ...options, ...overrides, threads }), write),
    }),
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
    .addOption(
      Object.assign(flagOption("threads"), {
        description: "list on this many threads, in no fixed order (default: 1)",
      }),
    )
    .addHelpText(
      "after",
      examples(
        "tours --board 5x5 --start c3",
        "tours --closed | head",
        "tours --board 10x10 --closed -n 1000000 --format npy --output tours.npy",
        "tours --closed --shard 3/1000000 --threads 2 --format binary --output part.bin",
      ),
    )
    .action(tours);
}
