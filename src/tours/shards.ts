// The one scheme of shards. A lister splits a listing into tasks, and can list any part of a task. A caller's shard is
// several such parts, and a census deals parts out one at a time.
import { refuse, requireObject } from "../error.js";
import type { Shard } from "../input/options.js";
import { integerFrom } from "../input/rules.js";
import type { Instance } from "../problem/instance.js";
import type { Budget } from "../runtime/budget.js";
import { hash32 } from "../runtime/random.js";
import type { Slices } from "../solvers/batch.js";
import { NO_TOURS } from "../solvers/batch.js";
import type { Lister, ListRequest, Task } from "../solvers/solver.js";

export const MOST_SHARDS = 1_000_000;

export function checkShard(shard: Shard): void {
  requireObject("bad-option", "shard", shard);
  const { index, count, ...others } = shard;
  for (const key in others) refuse("bad-option", "each key of a shard", "index or count", key);
  if (!integerFrom(count, 1, MOST_SHARDS))
    refuse("bad-option", "a shard's count", "an integer from 1 to 1,000,000", count);
  if (!integerFrom(index, 0, count - 1))
    refuse("bad-option", "a shard's index", `an integer from 0 to ${count - 1}`, index);
}

/** One part of a task, as a task of its own. */
function partAsTask(task: Task, { index, count }: Shard, partsNest: boolean): Task {
  return {
    *list(budget, part = { index: 0, count: 1 }) {
      if (partsNest) yield* task.list(budget, { index: index * part.count + part.index, count: count * part.count });
      else if (part.index === 0) yield* task.list(budget, { index, count });
    },
    survey() {
      const { tours, fingerprint } = task.survey();
      return { tours: tours && tours / count, fingerprint };
    },
  };
}

/**
 * The tasks of a listing, or of one shard of it. A shard takes several parts of each task, far apart, so that errors in
 * the estimate of their sizes average out. Each part has a cost of its own, so the smaller the shards the fewer they take.
 */
export function tasksOf(lister: Lister, instance: Instance, request: ListRequest, shard?: Shard): Iterable<Task> {
  if (!shard || shard.count === 1) return lister.tasks(instance, request);
  const { index, count } = shard;
  const tasks = [...lister.tasks(instance, request)];
  const each = Math.ceil((count <= 1000 ? 24 : 3) / tasks.length);
  return tasks.flatMap((task, ordinal) =>
    Array.from({ length: each }, (_, at) => {
      const part = at * count + ((index + hash32(ordinal * each + at)) % count);
      return partAsTask(task, { index: part, count: each * count }, lister.partsNest);
    }),
  );
}

export function* listTasks(tasks: Iterable<Task>, budget: Budget): Slices {
  for (const task of tasks) {
    yield NO_TOURS;
    yield* task.list(budget);
  }
}
