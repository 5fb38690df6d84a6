// The script that each thread of a census runs. It is bundled by itself, and embedded as text.

import workerpool from "workerpool";
import type { TallyData } from "../../census/tally.js";
import type { CensusFunction, UserModule } from "./by-module.js";
import { loadModule } from "./by-module.js";
import type { ShardOptions, ShardTask } from "./shard-task.js";
import { tallyShard } from "./shard-task.js";

/** `module` comes from this process's own options, never from a task. With no task, it is only loaded. */
export interface ThreadCall extends ShardOptions {
  readonly module?: UserModule;
  readonly task?: ShardTask;
}

let classify: CensusFunction | undefined;

async function work({ module, task, ...options }: ThreadCall): Promise<TallyData | undefined> {
  classify ??= module && (await loadModule(module));
  return task && tallyShard(task, options, classify, workerpool.workerEmit);
}

workerpool.worker({ work });
