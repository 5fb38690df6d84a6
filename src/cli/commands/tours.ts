import { type Command, Option } from "commander";
import { enumerateBatches, KnightwiseError, type ListOptions, type Problem } from "../../index.js";
import { listOnThreads } from "../../node/listing/on-threads.js";
import type { BulkFormatName, Encoded } from "../../notation/bulk.js";
import { BULK_FORMATS, bulkFormat, encodeAll, firstOf } from "../../notation/bulk.js";
import { toInstance } from "../../problem/instance.js";
import { toPlainProblem } from "../../problem/plain-problem.js";
import { Job } from "../../runtime/job.js";
import { grouped } from "../../words.js";
import type { Flags } from "../flags.js";
import { addCommand, examples, flagOption, numberParser, optionsOf, PROBLEM_FLAGS } from "../flags.js";
import { problemFrom } from "../input.js";
import { newBar } from "../progress.js";

type ToursFlags = Omit<Flags, "format"> &
  Pick<ListOptions, "limit" | "undirected" | "upToSymmetry"> & { format?: BulkFormatName };

/** Waiting for each write keeps a reused buffer whole, and lets a slow reader set the pace. False if it has gone. */
const print = (bytes: Uint8Array): Promise<boolean> =>
  new Promise((written) => process.stdout.write(bytes, (failure) => written(!failure)));

function countOf(problem: Problem, options: ListOptions): number {
  let count = 0;
  for (const batch of enumerateBatches(problem, options)) count += batch.count;
  return count;
}

async function tours(words: string[], { format: given, ...flags }: ToursFlags): Promise<void> {
  const { limit = Infinity, undirected, upToSymmetry, shard, threads = 1 } = flags;
  const name = given ?? (flags.json ? "jsonl" : "list");
  const format = bulkFormat(name);
  if (!format.isText && process.stdout.isTTY) {
    throw new KnightwiseError("bad-option", "binary output is not for a terminal; send it to a file or a pipe");
  }
  const problem = await problemFrom(words, flags);
  const options = { ...optionsOf(flags), limit, undirected, upToSymmetry, shard };
  const batches = enumerateBatches(problem, options);
  const instance = toInstance(problem);
  const encoder = format.encoderFor(instance.problem.grid, options);
  // A pipe cannot be rewound to fill in a header, and listing is quicker than writing, so the tours are listed twice.
  const total = format.needsCount ? countOf(problem, options) : limit;
  await print(encoder.head(total));

  // Without a total there is no bar. On a terminal the tours themselves show the progress.
  const bar = newBar(`${total === Infinity ? "" : "{bar} {percentage}% "}{tours} tours in {duration_formatted}`);
  if (!process.stdout.isTTY) bar.start(total === Infinity ? 1 : total, 0, { tours: 0 });
  let listed = 0;
  async function write(piece: Encoded): Promise<boolean> {
    const { count, bytes } = piece.count > total - listed ? firstOf(piece, total - listed, format) : piece;
    listed += count;
    if (bar.isActive) bar.update(listed, { tours: grouped(listed) });
    return (await print(bytes)) && listed < total;
  }
  try {
    if (threads > 1 && total > 0) {
      const kind = upToSymmetry ? "up-to-symmetry" : undirected ? "undirected" : "directed";
      await listOnThreads(
        { problem: toPlainProblem(instance), tours: kind, shard },
        name,
        new Job({ ...options, threads }),
        write,
      );
    } else {
      for (const piece of encodeAll(batches, encoder)) if (!(await write(piece))) break;
    }
  } finally {
    bar.stop();
  }
  if (listed === 0 && limit !== 0 && process.stdout.isTTY) console.error("There is no such tour.");
}

export function addTours(program: Command): void {
  addCommand(program, "tours", "list tours, in an order that is no fair sample of them", [
    ...PROBLEM_FLAGS,
    "shard",
    "engine",
    "timeout",
    "json",
  ])
    .option(
      "-n, --limit <n>",
      "stop after this many",
      numberParser("an integer, 0 or more", (n) => Number.isInteger(n) && n >= 0),
    )
    .option("--undirected", "leave out a tour whose reverse is listed")
    .option("--up-to-symmetry", "one tour of each class under reversal and symmetry")
    .addOption(
      Object.assign(flagOption("threads"), {
        description: "list on this many threads, in no fixed order (default: 1)",
      }),
    )
    .addOption(
      new Option("--format <form>", "move lists, JSON Lines (as --json), CSV, raw indices or a NumPy array")
        .choices(Object.keys(BULK_FORMATS))
        .conflicts("json"),
    )
    .addHelpText(
      "after",
      examples(
        "tours --board 5x5 --start c3",
        "tours --closed | head",
        "tours --board 10x10 --closed -n 1000000 --format npy > tours.npy",
        "tours --closed --shard 3/1000000 --threads 2 --format binary > part.bin",
      ),
    )
    .action(tours);
}
