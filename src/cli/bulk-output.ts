// Prints many tours, for the commands that list and sample them.
import { type Command, Option } from "commander";
import type { Grid } from "../board/grid.js";
import { type Batch, KnightwiseError, type SearchOptions } from "../index.js";
import type { BulkFormat, BulkFormatName, Encoded, Encoder } from "../notation/bulk.js";
import { BULK_FORMATS, bulkFormat, encodeAll, firstOf } from "../notation/bulk.js";
import { grouped } from "../words.js";
import { isRewritable, isStream, isTerminal, keepOutput, rewriteStart } from "./destination.js";
import { numberParser } from "./flag-values.js";
import type { Flags } from "./flags.js";
import { send } from "./output.js";
import { newBar } from "./progress.js";

export type BulkFlags = Omit<Flags, "format"> & { format?: BulkFormatName; limit?: number };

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
    .addOption(formats.choices(Object.keys(BULK_FORMATS)).conflicts("json"));
}

/** Gives pieces that are already encoded to `write`, until that says false. */
type Producer = (write: (piece: Encoded) => Promise<boolean>) => Promise<void>;

/** The tours to print. */
interface Source {
  /** Begins them afresh. These options override the flags. */
  batches(options?: SearchOptions): Iterable<Batch>;
  /** The same from several threads, in place of `batches`. */
  onThreads?: ((options?: SearchOptions) => Producer) | undefined;
  /** How many there are, if that is known. */
  count?: number | undefined;
}

/** If time runs out, the reader still gets a whole file, of no tours. */
async function promisedCount(source: Source, encoder: Encoder): Promise<number> {
  if (source.count !== undefined) return source.count;
  let count = 0;
  try {
    for (const batch of source.batches()) count += batch.count;
  } catch (error) {
    if (!(error instanceof KnightwiseError) || error.code !== "timeout") throw error;
    await send(encoder.head(0));
    error.message += "; to keep the tours that were found by then, give a file with --output";
    throw error;
  }
  return count;
}

export class BulkOutput {
  readonly name: BulkFormatName;
  readonly format: BulkFormat;
  private readonly flags: BulkFlags;

  constructor(flags: BulkFlags) {
    this.flags = flags;
    this.name = flags.format ?? (flags.json ? "jsonl" : "list");
    this.format = bulkFormat(this.name);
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
  async print(grid: Grid, source: Source): Promise<void> {
    const { format, flags } = this;
    const encoder = format.encoderFor(grid, { engine: flags.engine });
    const isRewritten = format.needsCount && isRewritable();
    const isPromised = format.needsCount && !isRewritten;
    const total = isPromised ? await promisedCount(source, encoder) : (flags.limit ?? Infinity);
    const options = isPromised ? { timeoutMs: undefined } : {};
    const tours = source.onThreads?.(options) ?? source.batches(options);
    await send(encoder.head(isRewritten ? 0 : total));

    // Without a total there is no bar. The reader of a pipe may print to the terminal, where a bar would erase its lines.
    const bar = newBar(`${total === Infinity ? "" : "{bar} {percentage}% "}{tours} tours in {duration_formatted}`);
    if (!isStream()) bar.start(total === Infinity ? 1 : total, 0, { tours: 0 });
    let [taken, printed] = [0, 0];
    async function write(piece: Encoded): Promise<boolean> {
      const { count, bytes } = piece.count > total - taken ? firstOf(piece, total - taken, format) : piece;
      taken += count;
      // Waiting for the write also keeps a reused buffer whole.
      await send(bytes);
      printed += count;
      if (isRewritten) rewriteStart(encoder.head(printed));
      keepOutput();
      if (bar.isActive) bar.update(printed, { tours: grouped(printed) });
      return taken < total;
    }
    try {
      if (total === 0) return;
      if (typeof tours === "function") await tours(write);
      else for (const piece of encodeAll(tours, encoder)) if (!(await write(piece))) break;
    } finally {
      bar.stop();
    }
    if (printed === 0 && isTerminal()) console.error("There is no such tour.");
  }
}
