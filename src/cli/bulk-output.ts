// Prints many tours, for the commands that list and sample them.
import { type Command, InvalidArgumentError, Option } from "commander";
import { BATCH_MEASURES } from "../census/measure-batch.js";
import { type Batch, type BatchMeasure, KnightwiseError, type SearchOptions } from "../index.js";
import type { Instance } from "../instance/instance.js";
import type { Encoding } from "../node/listing/encoding.js";
import { encoderOf } from "../node/listing/encoding.js";
import type { BulkFormat, BulkFormatName, Encoded, Encoder } from "../notation/bulk.js";
import { BULK_FORMATS, bulkFormat, encodeAll, firstOf } from "../notation/bulk.js";
import { grouped } from "../words.js";
import { isRewritable, isStream, isTerminal, keepOutput, rewriteStart } from "./destination.js";
import { numberParser } from "./flag-values.js";
import type { Flags } from "./flags.js";
import { send } from "./output.js";
import { newBar } from "./progress.js";

export type BulkFlags = Omit<Flags, "format"> & { format?: BulkFormatName; limit?: number; measure?: BatchMeasure[] };

function addMeasures(text: string, earlier: BatchMeasure[] = []): BatchMeasure[] {
  const names = text.split(",").map((name) => name.trim()) as BatchMeasure[];
  if (!names.every((name) => BATCH_MEASURES.includes(name)))
    throw new InvalidArgumentError(`Give ${BATCH_MEASURES.join(" or ")}, or both with a comma between.`);
  return [...new Set([...earlier, ...names])];
}

export function addBulkOptions(command: Command, limitHelp: string): Command {
  const formats = new Option(
    "--format <form>",
    "move lists, JSON Lines (as --json), CSV, raw indices or a NumPy array",
  );
  return command
    .option(
      "-n, --limit <n>",
      limitHelp,
      numberParser("an integer, 0 or more", (n) => Number.isInteger(n) && n >= 0),
    )
    .addOption(formats.choices(Object.keys(BULK_FORMATS)).conflicts("json"))
    .option("--measure <names>", "add columns to CSV or JSON Lines: crossings,turnCount", addMeasures);
}

/** The tours to print. */
interface Source {
  /** Begins them afresh, as batches or as pieces that threads have encoded. These options override the flags. */
  tours(options?: SearchOptions): Iterable<Batch> | AsyncIterable<Encoded>;
  /** How many there are, if that is known. */
  count?: number | undefined;
}

/** If time runs out, the reader still gets a whole file, of no tours. */
async function promisedCount(source: Source, encoder: Encoder, limit: number): Promise<number> {
  if (source.count !== undefined) return source.count;
  let count = 0;
  try {
    for await (const some of source.tours()) {
      count += some.count;
      if (count >= limit) return limit;
    }
  } catch (error) {
    if (!(error instanceof KnightwiseError) || error.code !== "timeout") throw error;
    await send(encoder.head(0));
    error.message += "; to keep the tours that were found by then, give a file with --output";
    throw error;
  }
  return count;
}

export class BulkOutput {
  readonly encoding: Encoding;
  readonly format: BulkFormat;
  private readonly flags: BulkFlags;

  constructor(flags: BulkFlags) {
    this.flags = flags;
    this.encoding = {
      format: flags.format ?? (flags.json ? "jsonl" : "list"),
      measures: flags.measure,
      engine: flags.engine,
    };
    this.format = bulkFormat(this.encoding.format);
    if (!this.format.isText && isTerminal()) {
      throw new KnightwiseError(
        "bad-option",
        "binary output is not for a terminal; send it to a pipe, or to a file with --output",
      );
    }
  }

  /**
   * A header with the number of tours stays true however the run is stopped. In a file it is brought up to date after
   * each write. A pipe cannot be rewound, so there the tours are counted first, and only the counting can time out.
   */
  async print(instance: Instance, source: Source): Promise<void> {
    const { format, flags } = this;
    const encoder = encoderOf(instance, this.encoding);
    const isRewritten = format.needsCount && isRewritable();
    const isPromised = format.needsCount && !isRewritten;
    const { limit = Infinity } = flags;
    const total = isPromised ? await promisedCount(source, encoder, limit) : limit;
    const options = isPromised ? { timeoutMs: undefined } : {};
    const tours = source.tours(options);
    const pieces = Symbol.asyncIterator in tours ? tours : encodeAll(tours, encoder);
    await send(encoder.head(isRewritten ? 0 : total));

    // Without a total there is no bar. The reader of a pipe may print to the terminal, where a bar would erase its lines.
    const bar = newBar(`${total === Infinity ? "" : "{bar} {percentage}% "}{tours} tours in {duration_formatted}`);
    if (!isStream()) bar.start(total === Infinity ? 1 : total, 0, { tours: 0 });
    let printed = 0;
    try {
      if (total === 0) return;
      for await (const piece of pieces) {
        const { count, bytes } = piece.count > total - printed ? firstOf(piece, total - printed, format) : piece;
        // Waiting for the write also keeps a reused buffer whole.
        await send(bytes);
        printed += count;
        if (isRewritten) rewriteStart(encoder.head(printed));
        keepOutput();
        if (bar.isActive) bar.update(printed, { tours: grouped(printed) });
        if (printed === total) break;
      }
    } finally {
      bar.stop();
    }
    if (printed === 0 && isTerminal()) console.error("There is no such tour.");
  }
}
