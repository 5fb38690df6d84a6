import { randomInt } from "node:crypto";
import type { Command } from "commander";
import { KnightwiseError, type SearchOptions, sampleBatches } from "../../index.js";
import { encoderOf } from "../../node/listing/encoding.js";
import { sampleOnThreads } from "../../node/listing/on-threads.js";
import type { Encoded } from "../../notation/bulk.js";
import { encodeAll } from "../../notation/bulk.js";
import { toInstance } from "../../problem/check.js";
import { Job } from "../../runtime/job.js";
import type { BulkFlags } from "../bulk-output.js";
import { addBulkOptions, BulkOutput } from "../bulk-output.js";
import { addCommand, examples, flagOption, optionsOf, PROBLEM_FLAGS } from "../flags.js";
import { problemFrom } from "../input.js";

async function sample(words: string[], { format, ...flags }: BulkFlags): Promise<void> {
  const { limit = Infinity, memory, threads = 1, seed = randomInt(2 ** 48 - 1) } = flags;
  const output = new BulkOutput({ ...flags, format });
  if (output.format.needsCount && limit === Infinity) {
    throw new KnightwiseError("bad-option", `a sample has no end, so the format ${format} needs a --limit`);
  }
  const problem = await problemFrom(words, flags);
  const options = { ...optionsOf(flags), seed, limit, memoryLimitMb: memory, reuse: true };
  // The call refuses bad input, for the threads too.
  sampleBatches(problem, options);
  const instance = toInstance(problem);
  const encoder = encoderOf(instance, output.encoding);
  async function* pieces(overrides?: SearchOptions): AsyncGenerator<Encoded, void> {
    const own = { ...options, ...overrides };
    if (threads > 1 && limit > 0) yield* sampleOnThreads(instance, output.encoding, seed, new Job({ ...own, threads }));
    else yield* encodeAll(sampleBatches(problem, own), encoder);
  }
  // A header must wait until it is known that there are tours, and that their tables fit.
  const begun = pieces();
  const { value: first } = await begun.next();
  let isFresh = true;
  async function* tours(overrides?: SearchOptions): AsyncGenerator<Encoded, void> {
    if (!first) return;
    if (!isFresh) return yield* pieces(overrides);
    isFresh = false;
    yield first;
    yield* begun;
  }
  const count = !first ? 0 : flags.timeout === undefined ? limit : undefined;
  await output.print(instance, { tours, count }).finally(() => begun.return());
}

export function addSample(program: Command): void {
  const flags = [...PROBLEM_FLAGS, "seed", "memory", "engine", "timeout", "json", "output"] as const;
  const command = addCommand(program, "sample", "draw independent tours, each exactly as likely as any other", flags);
  addBulkOptions(command, "how many (default: no end)")
    .addOption(flagOption("threads", "draw on this many threads, each with its own tables (default: 1)"))
    .addHelpText(
      "after",
      examples("sample --closed -n 10", "sample --board 6x6 --start a1 --seed 7 -n 100000 --format npy -o sample.npy"),
    )
    .action(sample);
}
