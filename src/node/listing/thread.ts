// The script that each thread of a listing runs. It is bundled by itself, and embedded as text.

import workerpool from "workerpool";
import type { Options } from "../../input/options.js";
import type { BulkFormatName, Encoded, Encoder } from "../../notation/bulk.js";
import { bulkFormat, encodeAll } from "../../notation/bulk.js";
import { checkProblem } from "../../problem/check.js";
import { startClock } from "../../runtime/budget.js";
import type { ShardTask } from "../census/shard-task.js";
import { listShard } from "../census/shard-task.js";

/** Asks for more of a shard. Every call to one thread is for the same listing. */
export interface ListingCall extends Options {
  readonly format: BulkFormatName;
  /** Given only to begin one. */
  readonly shard?: ShardTask;
  /** The buffer of an earlier reply, to fill again. A new one costs more in page faults than its tours do to list. */
  readonly spare?: ArrayBuffer;
}

/** A reply is sent once it is this large or this old. */
const REPLY = { bytes: 2 ** 20, ms: 50 };

let encoder: Encoder | undefined;
let pieces: Iterator<Encoded, void>;

/** Undefined once the shard has no more. */
function work({ engine, format, shard, spare }: ListingCall): object | undefined {
  if (shard) {
    encoder ??= bulkFormat(format).encoderFor(checkProblem(shard.problem).grid, { engine });
    pieces = encodeAll(listShard(shard, { engine }).slices, encoder);
  }
  const isDue = startClock(REPLY.ms);
  let piece = pieces.next().value;
  if (!piece) return undefined;
  const bytes = new Uint8Array(spare ?? new ArrayBuffer(2 * Math.max(REPLY.bytes, (encoder as Encoder).tourBytes)));
  let [count, used] = [0, 0];
  for (; piece; piece = used < REPLY.bytes && !isDue() ? pieces.next().value : undefined) {
    bytes.set(piece.bytes, used);
    used += piece.bytes.length;
    count += piece.count;
  }
  return new workerpool.Transfer({ count, bytes: bytes.subarray(0, used) } satisfies Encoded, [bytes.buffer]);
}

workerpool.worker({ work });
