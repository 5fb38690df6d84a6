import type { Command } from "commander";
import { type Batch, KnightwiseError, sampleBatches } from "../../index.js";
import { toInstance } from "../../problem/instance.js";
import type { BulkFlags } from "../bulk-output.js";
import { addBulkOptions, BulkOutput } from "../bulk-output.js";
import { addCommand, examples, optionsOf, PROBLEM_FLAGS } from "../flags.js";
import { problemFrom } from "../input.js";

async function sample(words: string[], { format, ...flags }: BulkFlags): Promise<void> {
  const { limit = Infinity, memory } = flags;
  const output = new BulkOutput({ ...flags, format });
  if (output.format.needsCount && limit === Infinity) {
    throw new KnightwiseError("bad-option", `a sample has no end, so the format ${output.name} needs a --limit`);
  }
  const problem = await problemFrom(words, flags);
  const batches = sampleBatches(problem, { ...optionsOf(flags), limit, memoryLimitMb: memory });
  // A header must wait until it is known that there are tours, and that their tables fit.
  const first = batches.next().value;
  function* all(): Generator<Batch> {
    if (first) yield first;
    yield* batches;
  }
  await output.print(toInstance(problem).problem.grid, first ? limit : 0, all());
}

export function addSample(program: Command): void {
  const flags = [...PROBLEM_FLAGS, "seed", "memory", "engine", "timeout", "json"] as const;
  const command = addCommand(program, "sample", "draw independent tours, each exactly as likely as any other", flags);
  addBulkOptions(command, "how many (default: no end)")
    .addHelpText(
      "after",
      examples("sample --closed -n 10", "sample --board 6x6 --start a1 --seed 7 -n 100000 --format npy > sample.npy"),
    )
    .action(sample);
}
