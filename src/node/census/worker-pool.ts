// The threads that do a census's shards. Even one shard gets a thread, so that no module can block the caller.

import threadScript from "../../../build/census-thread.txt";
import type { TallyData } from "../../census/tally.js";
import { ROWS_SHARE } from "../../census/tally.js";
import { KnightwiseError } from "../../error.js";
import type { Job } from "../../runtime/job.js";
import { MemoryBudget } from "../../runtime/memory.js";
import { startThreads, THREAD_BYTES } from "../../runtime/threads.js";
import type { UserModule } from "./by-module.js";
import { asModulesFault } from "./by-module.js";
import type { ShardTask } from "./shard-task.js";
import type { ThreadCall } from "./thread.js";

export interface CensusPool {
  readonly size: number;
  /** The signal ends this shard alone. `onTally` is told its tally so far, a few times a second. */
  run(task: ShardTask, signal?: AbortSignal, onTally?: (soFar: TallyData) => void): Promise<TallyData>;
}

/** Lends at most `most` threads, each with the module loaded. */
export async function withPool<Result>(
  module: UserModule | undefined,
  most: number,
  job: Job,
  work: (pool: CensusPool) => Promise<Result>,
): Promise<Result> {
  const { engine, threads: wanted, memoryLimitMb } = job.options;
  const memory = new MemoryBudget(memoryLimitMb);
  memory.require(THREAD_BYTES);
  const bytes = (1 - 2 * ROWS_SHARE) * memory.spare();
  const threads = await startThreads(threadScript, { wanted, bytes, tasks: most, isolates: true });
  if (!threads) throw new KnightwiseError("bad-option", "a census needs a thread, and none can be started here");

  const room = (ROWS_SHARE * memory.room()) / threads.count;
  const run = (task?: ShardTask, signal?: AbortSignal, onTally?: (soFar: TallyData) => void): Promise<TallyData> =>
    job
      .wait(threads.run<TallyData>({ engine, room, module, task } satisfies ThreadCall, [], signal, onTally))
      .catch(asModulesFault(module));
  try {
    // A module that does not load is reported before any work is taken on.
    if (module) await Promise.all(Array.from({ length: threads.count }, () => run()));
    return await work({ size: threads.count, run });
  } finally {
    await threads.stop();
  }
}
