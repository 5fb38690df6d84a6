// The script that each thread of a listing or a sample runs. It is bundled by itself, and embedded as text.

import workerpool from "workerpool";
import type { SampleOptions } from "../../input/options.js";
import type { Encoded, Encoder } from "../../notation/bulk.js";
import { encodeAll } from "../../notation/bulk.js";
import { toInstance } from "../../problem/check.js";
import type { PlainProblem } from "../../problem/plain-problem.js";
import { Budget, startClock } from "../../runtime/budget.js";
import type { Batch, Slices } from "../../solvers/batch.js";
import { filterTours } from "../../solvers/batch.js";
import { roundsOf } from "../../tours/sample.js";
import type { UserModule } from "../census/by-module.js";
import { byModule, loadModule } from "../census/by-module.js";
import type { ShardTask } from "../census/shard-task.js";
import { listShard } from "../census/shard-task.js";
import type { Encoding } from "./encoding.js";
import { encoderOf } from "./encoding.js";

/** What every call to one thread has alike. */
export interface Setup {
  readonly problem: PlainProblem;
  readonly encoding: Encoding;
  /** For a listing: the module whose null or false drops a tour. */
  readonly module?: UserModule;
  readonly sample?: Pick<SampleOptions, "seed" | "memoryLimitMb">;
}

/** A shard of a listing, or the rounds of a sample from one ordinal up to another. */
export type Task = ShardTask | readonly [from: number, to: number];

/** Asks for more of a task's tours. */
export interface ThreadCall {
  /** Given only in the first call. */
  readonly setup?: Setup;
  /** Given only to begin one. */
  readonly task?: Task;
  /** The buffer of an earlier reply, to fill again. A new one costs more in page faults than its tours do to list. */
  readonly spare?: ArrayBuffer;
}

export interface Reply extends Encoded {
  /** Whether the task has no more. */
  readonly isDone: boolean;
}

/** A listing's reply is sent once it is this large or this old. */
const REPLY = { bytes: 2 ** 20, ms: 50 };

let encoder: Encoder;
let batchesOf: (task: Task) => Iterable<Batch>;
let pieces: Iterator<Encoded, void>;

function* passing(slices: Slices, valuesOf: (batch: Batch) => ArrayLike<unknown>): Slices {
  for (const slice of slices) {
    const values = slice.count > 0 ? valuesOf(slice) : [];
    yield* filterTours([slice], (_, from) => (values[from / slice.length] ?? false) !== false);
  }
}

async function prepare({ problem, encoding, module, sample }: Setup): Promise<void> {
  const [instance, { engine }] = [toInstance(problem), encoding];
  encoder = encoderOf(instance, encoding);
  const classifier = module && byModule(await loadModule(module), structuredClone(problem));
  const round = sample && roundsOf(instance, { ...sample, engine }, new Budget());
  batchesOf = function* (task) {
    if ("problem" in task) {
      const { slices } = listShard(task, { engine });
      yield* classifier ? passing(slices, (batch) => classifier.keysOf(batch, 1)) : slices;
    } else for (let ordinal = task[0]; round && ordinal < task[1]; ordinal++) yield round(ordinal);
  };
}

/** An empty piece after each batch lets a reply go out while tours are rare. */
function* piecesOf(task: Task): Generator<Encoded, void> {
  for (const batch of batchesOf(task)) {
    yield* encodeAll([batch], encoder);
    yield { count: 0, bytes: new Uint8Array(0) };
  }
}

async function work({ setup, task, spare }: ThreadCall): Promise<object> {
  if (setup) await prepare(setup);
  if (task) pieces = piecesOf(task);
  const isDue = startClock(REPLY.ms);
  const bytes = new Uint8Array(spare ?? new ArrayBuffer(2 * Math.max(REPLY.bytes, encoder.tourBytes)));
  let [count, used, isDone] = [0, 0, false];
  while (!isDone && used < REPLY.bytes && (count === 0 || !isDue())) {
    const piece = pieces.next().value;
    isDone = !piece;
    bytes.set(piece?.bytes ?? [], used);
    used += piece?.bytes.length ?? 0;
    count += piece?.count ?? 0;
  }
  return new workerpool.Transfer({ count, bytes: bytes.subarray(0, used), isDone } satisfies Reply, [bytes.buffer]);
}

workerpool.worker({ work });
