// Runs a sweep stage by stage, within the memory allowed. A stage's states fall into independent buckets, which are handed
// out to this thread or to others.

import type { Instance } from "../../../instance/instance.js";
import type { Job } from "../../../runtime/job.js";
import { MemoryBudget } from "../../../runtime/memory.js";
import type { Counts, Wanted } from "../counts.js";
import { newCounts } from "../counts.js";
import type { SweepOrder } from "../order.js";
import { toBigInt } from "./chunk.js";
import type { Course, Plan } from "./course.js";
import { BucketWorker, courseOf, newPlan, planBytesOf } from "./kernels.js";
import type { Cursor, StateLender, StateStore } from "./state-store.js";
import type { BucketResult, BucketTask } from "./task.js";
import { buffersOf } from "./task.js";
import { WorkerPool } from "./worker-pool.js";

/** V8 frees spent chunks only once about this much has piled up. */
const MOST_GARBAGE = 90 * 2 ** 20;
/** On the way back a bucket keeps every layer, and a record of each step. Room for that is left from the start. */
const RECORDING_COST = 2.5;

/** Going back repeats the way forward, and then retraces it. */
export const BACKWARD_COST = 1.7;

/** The fraction of the sweep that is done after each pass. The way back goes as far as the stage `firstKept`. */
function milestonesOf(weights: readonly number[], firstKept: number): number[] {
  const back = weights.slice(firstKept).map((weight) => BACKWARD_COST * weight);
  const passes = [...weights, ...back.reverse()];
  const total = passes.reduce((sum, weight) => sum + weight);
  let done = 0;
  return passes.map((weight) => {
    done += weight;
    return done / total;
  });
}

/** The store's names for the layers before a stage. Checkpoints use them as file names. */
const statesAt = (at: number): string => `states-${at}`;
const backwardCountsAt = (at: number): string => `futures-${at}`;

class Sweeper {
  private readonly instance: Instance;
  private readonly order: SweepOrder | undefined;
  private readonly wanted: Wanted;
  private readonly job: Job;
  private readonly store: StateStore;
  private readonly memory: MemoryBudget;
  private readonly pool: WorkerPool;
  private readonly worker = new BucketWorker();
  private garbage = 0;
  private plan: Plan = { stages: [], squares: [] };
  private course!: Course;
  private milestones: number[] = [];
  private place: Cursor = { pass: 0, done: [], fraction: 0, ...newCounts() };
  private firstKept = Infinity;

  constructor(instance: Instance, order: SweepOrder | undefined, wanted: Wanted, job: Job, store: StateStore) {
    this.instance = instance;
    this.order = order;
    this.wanted = wanted;
    this.job = job;
    this.store = store;
    this.memory = new MemoryBudget(job.options.memoryLimitMb);
    this.pool = new WorkerPool(job.options.threads, this.memory);
  }

  async count(): Promise<Counts> {
    await this.prepare();
    const { place, store } = this;
    const { length } = this.plan.stages;
    const passes = length + Math.max(0, length - this.firstKept);
    while (place.pass < passes) {
      const isBackward = place.pass >= length;
      await this.pass(isBackward ? 2 * length - 1 - place.pass : place.pass, isBackward);
      if (place.pass === length - 1) {
        const [finished] = (await store.take(statesAt(length), 0, true)).chunks;
        if (!finished) break;
        place.total = toBigInt(finished.words.subarray(-finished.limbs));
        store.put(backwardCountsAt(length), finished.from, { ...finished, limbs: 1, words: Uint32Array.of(1) });
      }
      place.pass++;
      place.done = [];
    }
    this.course.complete(place);
    return place;
  }

  close(): Promise<void> {
    return this.pool.stop();
  }

  private async prepare(): Promise<void> {
    const { instance, job, memory, store } = this;
    const request = { instance, order: this.order, wanted: this.wanted, job, memory };
    const { held, garbage } = planBytesOf(request);
    memory.keep(held);
    this.allowForGarbage(garbage);
    this.plan = await store.planFrom((usesMirror) => newPlan(request, usesMirror));
    this.firstKept = this.plan.firstKept ?? Infinity;
    const earlier = await store.open(this.plan);
    this.course = await courseOf(request, this.plan, async (bytes) => {
      if (!earlier) await store.foresee(bytes, memory);
    });
    if (earlier) this.place = earlier;
    else store.put(statesAt(0), 0, this.course.first);
    this.milestones = milestonesOf(this.course.weights, this.firstKept);
    job.begin(this.place.fraction);
  }

  private allowForGarbage(bytes: number): void {
    const more = Math.min(bytes, MOST_GARBAGE - this.garbage);
    this.garbage += more;
    this.memory.keep(more);
  }

  /** Takes every bucket that is left through one stage. The fullest go first, so that threads finish together. */
  private async pass(at: number, isBackward: boolean): Promise<void> {
    const { job, memory, store, pool, place } = this;
    const waiting = [...store.sizes(statesAt(at))]
      .filter(([bucket]) => !place.done.includes(bucket))
      .sort((a, b) => b[1] - a[1]);
    const bytes = waiting.reduce((sum, [, size]) => sum + size, 0);
    this.allowForGarbage(bytes);
    if (!isBackward) await store.foresee(this.course.leastGrowth(at, bytes), memory);
    const weightOfByte = (this.milestones[place.pass] - place.fraction) / bytes;

    await pool.share(waiting, bytes, async ([bucket, size]) => {
      await store.settle(place, pool.bytes, memory);
      const result = await this.work(at, bucket, isBackward);
      this.deliver(at, bucket, isBackward, result);
      place.fraction += weightOfByte * size;
      job.report(place.fraction);
      return at >= this.firstKept && !isBackward ? RECORDING_COST * result.bytes : result.bytes;
    });
  }

  private async work(at: number, bucket: number, isBackward: boolean): Promise<BucketResult> {
    const { job, store } = this;
    const { threads } = this.pool;
    const states = await store.take(statesAt(at), bucket, at >= this.firstKept && !isBackward);
    const backwardCounts = isBackward ? await store.take(backwardCountsAt(at + 1), bucket, false) : undefined;
    const task: BucketTask = {
      engine: job.options.engine,
      ...this.course.workOf(at, bucket),
      chunks: states.chunks,
      backwardCounts: backwardCounts?.chunks,
    };
    if (!threads) return job.run(this.worker.run(task));
    return job.wait(
      threads.run<BucketResult>(task, buffersOf([...states.transferable, ...(backwardCounts?.transferable ?? [])])),
    );
  }

  /** Swaps a bucket's chunks for their results in one step, so that no checkpoint sees half of it. */
  private deliver(at: number, bucket: number, isBackward: boolean, result: BucketResult): void {
    const { store, place } = this;
    this.course.enter(place, at, result);
    if (isBackward) {
      for (const chunk of result.chunks) store.put(backwardCountsAt(at), chunk.from, chunk);
      store.drop(backwardCountsAt(at + 1), bucket);
    } else {
      for (const chunk of result.chunks) store.put(statesAt(at + 1), chunk.to, chunk);
    }
    if (isBackward || at < this.firstKept) store.drop(statesAt(at), bucket);
    place.done.push(bucket);
  }
}

/**
 * `order` must pass `fitsPlan`; without one, the instance must pass `goesByLines`. "heights" needs the squares to come
 * rank by rank, and "moves" needs an instance without voltages.
 */
export function countByKernel(
  instance: Instance,
  order: SweepOrder | undefined,
  wanted: Wanted,
  job: Job,
  lender: StateLender,
): Promise<Counts> {
  return lender.lend((store) => {
    const sweeper = new Sweeper(instance, order, wanted, job, store);
    return sweeper.count().finally(() => sweeper.close());
  });
}
