// Prints many tours, for the commands that list and sample them.
import { type Command, Option } from "commander";
import type { Grid } from "../board/grid.js";
import { type Batch, KnightwiseError } from "../index.js";
import type { BulkFormat, BulkFormatName, Encoded } from "../notation/bulk.js";
import { BULK_FORMATS, bulkFormat, encodeAll, firstOf } from "../notation/bulk.js";
import { grouped } from "../words.js";
import { numberParser } from "./flag-values.js";
import type { Flags } from "./flags.js";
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

/** Waiting for each write keeps a reused buffer whole, and lets a slow reader set the pace. False if it has gone. */
const printBytes = (bytes: Uint8Array): Promise<boolean> =>
  new Promise((written) => process.stdout.write(bytes, (failure) => written(!failure)));

/** Gives pieces that are already encoded to `write`, until that says false. */
type Producer = (write: (piece: Encoded) => Promise<boolean>) => Promise<void>;

export class BulkOutput {
  readonly name: BulkFormatName;
  readonly format: BulkFormat;
  private readonly flags: BulkFlags;

  constructor(flags: BulkFlags) {
    this.flags = flags;
    this.name = flags.format ?? (flags.json ? "jsonl" : "list");
    this.format = bulkFormat(this.name);
    if (!this.format.isText && process.stdout.isTTY) {
      throw new KnightwiseError("bad-option", "binary output is not for a terminal; send it to a file or a pipe");
    }
  }

  /** Prints up to `total` tours. */
  async print(grid: Grid, total: number, source: Iterable<Batch> | Producer): Promise<void> {
    const { format, flags } = this;
    const encoder = format.encoderFor(grid, { engine: flags.engine });
    await printBytes(encoder.head(total));

    // Without a total there is no bar. On a terminal the tours themselves show the progress.
    const bar = newBar(`${total === Infinity ? "" : "{bar} {percentage}% "}{tours} tours in {duration_formatted}`);
    if (!process.stdout.isTTY) bar.start(total === Infinity ? 1 : total, 0, { tours: 0 });
    let printed = 0;
    async function write(piece: Encoded): Promise<boolean> {
      const { count, bytes } = piece.count > total - printed ? firstOf(piece, total - printed, format) : piece;
      printed += count;
      if (bar.isActive) bar.update(printed, { tours: grouped(printed) });
      return (await printBytes(bytes)) && printed < total;
    }
    try {
      if (typeof source === "function") await source(write);
      else for (const piece of encodeAll(source, encoder)) if (!(await write(piece))) break;
    } finally {
      bar.stop();
    }
    if (printed === 0 && flags.limit !== 0 && process.stdout.isTTY) console.error("There is no such tour.");
  }
}
