// The script that each thread of a worker runs for a shared count. It is bundled by itself, and embedded as text.

import { accessSync, constants } from "node:fs";
import { join } from "node:path";
import workerpool from "workerpool";
import type { Options } from "../../input/options.js";
import type { Chunk } from "../../solvers/sweep/staged/chunk.js";
import { BucketWorker } from "../../solvers/sweep/staged/kernels.js";
import { readerOf, resultOf } from "../../solvers/sweep/staged/task.js";
import { writeLayerFile } from "./layer-file.js";
import type { BucketShard, BucketShardResult } from "./shard.js";
import { formatOutcomes, inputBytesOf, readTasks } from "./shard.js";

/** `shared` comes from the worker's own options, never from a shard. */
export interface ThreadCall extends Options {
  readonly shared: string;
  readonly shard: BucketShard;
}

export interface ThreadResult extends BucketShardResult {
  /** The memory that the work took. */
  readonly bytes: number;
}

const worker = new BucketWorker();
/** Every shard is read into this, since fresh memory costs more than the reading. */
let input = new Uint32Array(0);

function work({ shared, shard, engine }: ThreadCall): ThreadResult {
  const target = join(shared, shard.target);
  accessSync(target, constants.W_OK);
  if (input.byteLength < inputBytesOf(shard)) input = new Uint32Array(inputBytesOf(shard) / 4);
  const byReader = new Map<number, Chunk[]>();
  let heaviest = 0;
  const outcomes = readTasks(shared, shard, input).map((task) => {
    const { chunks, bytes, ...outcome } = resultOf(worker.run({ ...task, engine }));
    heaviest = Math.max(heaviest, bytes);
    for (const chunk of chunks) {
      const reader = readerOf(chunk, shard.backwardCounts !== undefined);
      if (!byReader.get(reader)?.push(chunk)) byReader.set(reader, [chunk]);
    }
    return outcome;
  });
  const written = writeLayerFile(target, byReader);
  const besides = outcomes.length > 1 ? input.byteLength + written.file[2] : 0;
  return { ...written, outcomes: formatOutcomes(outcomes), bytes: heaviest + besides };
}

workerpool.worker({ work });
