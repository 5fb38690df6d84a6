import { type Command, InvalidArgumentError, Option } from "commander";
import {
  type Batch,
  enumerateBatches,
  KnightwiseError,
  type ListOptions,
  type Problem,
  type Shard,
} from "../../index.js";
import { jsonLines, listLines } from "../../notation/batch-text.js";
import { grouped } from "../../words.js";
import type { Flags } from "../flags.js";
import { addCommand, examples, numberParser, optionsOf, PROBLEM_FLAGS } from "../flags.js";
import { problemFrom } from "../input.js";
import { newBar } from "../progress.js";

const ENCODERS = {
  list: listLines,
  jsonl: jsonLines,
  binary:
    () =>
    ({ indices }: Batch) =>
      new Uint8Array(indices.buffer, indices.byteOffset, indices.byteLength),
} satisfies Record<string, (problem: Problem) => (batch: Batch) => Uint8Array>;

type ToursFlags = Omit<Flags, "format"> & Omit<ListOptions, "timeoutMs"> & { format?: keyof typeof ENCODERS };

function parseShard(text: string): Shard {
  const [, index, count] = /^(\d+)\/(\d+)$/.exec(text) ?? [];
  if (!count) throw new InvalidArgumentError("Give index/count, with the index from 0, such as 3/100.");
  return { index: Number(index), count: Number(count) };
}

async function tours(words: string[], { format, ...flags }: ToursFlags): Promise<void> {
  const { limit, undirected, upToSymmetry, shard } = flags;
  if (format === "binary" && process.stdout.isTTY) {
    throw new KnightwiseError("bad-option", "binary output is not for a terminal; send it to a file or a pipe");
  }
  const problem = await problemFrom(words, flags);
  const batches = enumerateBatches(problem, { ...optionsOf(flags), limit, undirected, upToSymmetry, shard });
  const encode = ENCODERS[format ?? (flags.json ? "jsonl" : "list")](problem);

  // Without a limit the total is not known. On a terminal the tours themselves show the progress.
  const bar = newBar(`${limit === undefined ? "" : "{bar} {percentage}% "}{tours} tours in {duration_formatted}`);
  if (!process.stdout.isTTY) bar.start(limit ?? 1, 0, { tours: 0 });
  let listed = 0;
  try {
    for (const batch of batches) {
      // Waiting for each write keeps a reused buffer whole, and lets a slow reader set the pace.
      const failure = await new Promise((written) => process.stdout.write(encode(batch), written));
      if (failure) break;
      listed += batch.count;
      if (bar.isActive) bar.update(listed, { tours: grouped(listed) });
    }
  } finally {
    bar.stop();
  }
  if (listed === 0 && limit !== 0 && process.stdout.isTTY) console.error("There is no such tour.");
}

export function addTours(program: Command): void {
  addCommand(program, "tours", "list tours", [...PROBLEM_FLAGS, "engine", "timeout", "json"])
    .option(
      "-n, --limit <n>",
      "stop after this many",
      numberParser("an integer, 0 or more", (n) => Number.isInteger(n) && n >= 0),
    )
    .option("--undirected", "leave out a tour whose reverse is listed")
    .option("--up-to-symmetry", "one tour of each class under reversal and symmetry")
    .option("--shard <index/count>", "one of up to a million parts, counted from 0", parseShard)
    .addOption(
      new Option("--format <form>", "move lists, JSON Lines (as --json) or raw indices")
        .choices(Object.keys(ENCODERS))
        .conflicts("json"),
    )
    .addHelpText(
      "after",
      examples(
        "tours --board 5x5 --start c3",
        "tours --closed | head",
        "tours --closed --shard 3/1000000 --format binary > part.bin",
      ),
    )
    .action(tours);
}
