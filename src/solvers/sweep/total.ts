// Counts the tours of a sweep, keeping only one layer at a time.

import type { Job } from "../../runtime/job.js";
import { MemoryBudget } from "../../runtime/memory.js";
import { sweep } from "./executor.js";
import { specOf } from "./leg-spec.js";
import type { SweepOrder } from "./order.js";
import { growthAhead } from "./order.js";
import { toBigInt } from "./staged/chunk.js";

/** Counts the loops, or the paths without direction. Throws `too-large` as soon as the states are seen not to fit. */
export function* totalOf(order: SweepOrder, job: Job): Generator<void, bigint> {
  const { patterns } = order;
  const memory = new MemoryBudget(job.options.memoryLimitMb);
  const allPatterns = patterns.reduce((sum, count) => sum + count);
  let [total, at, done] = [0n, 0, 0];
  yield* sweep(specOf(order), {
    counts: true,
    begin:
      (_, { records, keyWords, stride }) =>
      (state) => {
        total += toBigInt(records.subarray(state * stride + keyWords, (state + 1) * stride));
      },
    end(source, target) {
      memory.require(2 * target.records.byteLength * growthAhead(order, at, source.count, target.count));
      done += patterns[at++];
      job.report(done / allPatterns);
    },
    makeRoom: (_, bytes, source) => memory.require(bytes + source.records.byteLength),
  });
  return total;
}
