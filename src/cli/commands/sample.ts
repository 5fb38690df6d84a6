import type { Command } from "commander";
import { type Batch, KnightwiseError, type SearchOptions, sampleBatches } from "../../index.js";
import { gridIn, toInstance } from "../../problem/check.js";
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
  const options = { ...optionsOf(flags), limit, memoryLimitMb: memory, reuse: true };
  const begun = sampleBatches(problem, options);
  // A header must wait until it is known that there are tours, and that their tables fit.
  const first = begun.next().value;
  let isFresh = true;
  function* batches(overrides?: SearchOptions): Generator<Batch> {
    if (!first) return;
    if (!isFresh) return yield* sampleBatches(problem, { ...options, ...overrides });
    isFresh = false;
    yield first;
    yield* begun;
  }
  const count = !first ? 0 : flags.timeout === undefined ? limit : undefined;
  await output.print(gridIn(toInstance(problem)), { batches, count });
}

export function addSample(program: Command): void {
  const flags = [...PROBLEM_FLAGS, "seed", "memory", "engine", "timeout", "json", "output"] as const;
  const command = addCommand(program, "sample", "draw independent tours, each exactly as likely as any other", flags);
  addBulkOptions(command, "how many (default: no end)")
    .addHelpText(
      "after",
      examples("sample --closed -n 10", "sample --board 6x6 --start a1 --seed 7 -n 100000 --format npy -o sample.npy"),
    )
    .action(sample);
}
