// The sweep for a frontier of over 16 vertices, whose patterns are too many to tabulate. Only the states that are reached
// are kept, in one hash table a layer. It runs on one thread, in memory.

import type { Job } from "../../runtime/job.js";
import { MemoryBudget } from "../../runtime/memory.js";
import { toBigInt } from "./chunk.js";
import type { SweepOrder } from "./order.js";
import { Layer } from "./wide-layer.js";
import { advance, firstLayer, SLICE_STATES, stepsOf } from "./wide-steps.js";

/** From this many states on, they are taken to grow as this power of the patterns, which is low for dense graphs. */
const FORECAST = { leastStates: 200_000, power: 1.5 };

/** How many times as large as the layer after this step the largest will be, at the least; or 0, if it is too soon to tell. */
export function growthAhead({ patterns }: SweepOrder, at: number, before: Layer, after: Layer): number {
  if (after.count < FORECAST.leastStates || after.count <= before.count) return 0;
  const most = patterns.subarray(at).reduce((largest, count) => Math.max(largest, count));
  return (most / patterns[at]) ** FORECAST.power;
}

/** The loops, or the paths without direction. It throws `too-large` as soon as its states are seen not to fit. */
export function* countByWideSweep(order: SweepOrder, job: Job): Generator<void, bigint> {
  const { patterns } = order;
  const memory = new MemoryBudget(job.options.memoryLimitMb);
  let layer = firstLayer(order);
  const allPatterns = patterns.reduce((sum, count) => sum + count);
  let [total, at, done] = [0n, 0, 0];
  for (const step of stepsOf(order)) {
    const source = layer;
    const { records, keyWords, stride, count } = source;
    layer = new Layer(keyWords, source.finish(), (bytes) => memory.require(bytes + records.byteLength));
    for (let from = 0; from < count; from += SLICE_STATES) {
      advance(source, [from, Math.min(count, from + SLICE_STATES)], step, layer, false, (state) => {
        total += toBigInt(records.subarray(state * stride + keyWords, (state + 1) * stride));
      });
      yield;
    }
    memory.require(2 * layer.records.byteLength * growthAhead(order, at, source, layer));
    done += patterns[at++];
    job.report(done / allPatterns);
  }
  return total;
}
