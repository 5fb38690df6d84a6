// Runs a sweep stage by stage, within the memory allowed. A stage's states fall into independent buckets, which are handed
// out to this process's threads or to other machines.

import type { Instance } from "../../../instance/instance.js";
import type { Job } from "../../../runtime/job.js";
import { MemoryBudget } from "../../../runtime/memory.js";
import type { Counts, Wanted } from "../counts.js";
import { newCounts } from "../counts.js";
import { refuseEarly } from "../forecast/refusal.js";
import type { SweepOrder } from "../order.js";
import { bytesOf, toBigInt } from "./chunk.js";
import type { Course, Plan, SavedPatterns } from "./course.js";
import { courseOf, newPlan, planBytesOf } from "./kernels.js";
import { LocalPasses } from "./local-passes.js";
import type { Cursor, Pass, SharedLayers, StateLender, StateStore } from "./state-store.js";

/** V8 frees spent chunks only once about this much has piled up. */
const MOST_GARBAGE = 90 * 2 ** 20;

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
const patternsAt = (at: number): string => `patterns-${at}`;

class Sweeper {
  private readonly instance: Instance;
  private readonly order: SweepOrder | undefined;
  private readonly wanted: Wanted;
  private readonly job: Job;
  private readonly store: StateStore | SharedLayers;
  private readonly memory: MemoryBudget;
  private readonly passes: { run(pass: Pass): Promise<void>; stop?(): Promise<void> };
  private garbage = 0;
  private plan: Plan = { stages: [], squares: [] };
  private course!: Course;
  private milestones: number[] = [];
  private place: Cursor = { pass: 0, done: [], fraction: 0, ...newCounts() };
  private firstKept = Infinity;

  constructor(
    instance: Instance,
    order: SweepOrder | undefined,
    wanted: Wanted,
    job: Job,
    store: StateStore | SharedLayers,
  ) {
    this.instance = instance;
    this.order = order;
    this.wanted = wanted;
    this.job = job;
    this.store = store;
    this.memory = new MemoryBudget(job.options.memoryLimitMb);
    this.passes = "run" in store ? store : new LocalPasses(store, job, this.memory);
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

  async close(): Promise<void> {
    await this.passes.stop?.();
  }

  private async prepare(): Promise<void> {
    const { instance, job, memory, store } = this;
    const request = {
      instance,
      order: this.order,
      wanted: this.wanted,
      job,
      memory,
      isTrial: store.watch !== undefined,
    };
    store.watch?.(request);
    const { held, garbage } = planBytesOf(request);
    memory.keep(held);
    this.allowForGarbage(garbage);
    this.plan = await store.planFrom((usesMirror) => newPlan(request, usesMirror));
    this.firstKept = this.plan.firstKept ?? Infinity;
    const earlier = await store.open(this.plan);
    if (!earlier && !request.isTrial) await refuseEarly(request, this.plan, (bytes) => store.foresee(bytes, memory));
    this.place = earlier ?? this.place;
    const hasBegun = this.place.pass > 0 || this.place.done.length > 0 || store.sizes(statesAt(0)).size > 0;
    this.course = await courseOf(request, this.plan, await this.savedPatterns(hasBegun));
    if (!hasBegun) store.put(statesAt(0), 0, this.course.first);
    this.milestones = milestonesOf(this.course.weights, this.firstKept);
    job.begin(this.place.fraction);
  }

  /** A stage's patterns are a layer of their own, whose bucket 0 has a chunk for each of the stage's buckets. */
  private async savedPatterns(areFinal: boolean): Promise<SavedPatterns> {
    const { memory, store, place } = this;
    const found: Int32Array[][] = [];
    for (const at of this.plan.stages.keys()) {
      if (store.sizes(patternsAt(at)).size === 0) continue;
      const { chunks } = await store.take(patternsAt(at), 0, true);
      memory.keep(bytesOf(chunks));
      found[at] = [];
      for (const { to, words } of chunks) found[at][to] = new Int32Array(words);
    }
    async function add(at: number, patterns: readonly Int32Array[]): Promise<void> {
      const chunks = patterns.flatMap(({ buffer, byteOffset, length }, to) =>
        length > 0 ? { from: 0, to, limbs: 0, words: new Uint32Array(buffer, byteOffset, length) } : [],
      );
      memory.keep(bytesOf(chunks));
      await store.note?.(patternsAt(at), chunks, place);
    }
    return { found, areFinal, add };
  }

  private allowForGarbage(bytes: number): void {
    const more = Math.min(bytes, MOST_GARBAGE - this.garbage);
    this.garbage += more;
    this.memory.keep(more);
  }

  /** Takes every bucket that is left through one stage. The fullest go first, so that threads finish together. */
  private async pass(at: number, isBackward: boolean): Promise<void> {
    const { store, course, place } = this;
    const done = new Set(place.done);
    const waiting = [...store.sizes(statesAt(at))].filter(([bucket]) => !done.has(bucket)).sort((a, b) => b[1] - a[1]);
    const bytes = waiting.reduce((sum, [, size]) => sum + size, 0);
    this.allowForGarbage(bytes);
    const weightOfByte = (this.milestones[place.pass] - place.fraction) / bytes;
    await this.passes.run({
      place,
      states: statesAt(at),
      backwardCounts: isBackward ? backwardCountsAt(at + 1) : undefined,
      target: isBackward ? backwardCountsAt(at) : statesAt(at + 1),
      keeps: at >= this.firstKept && !isBackward,
      waiting,
      workOf: (bucket) => course.workOf(at, bucket),
      enter([bucket, size], outcome) {
        course.enter(place, at, outcome);
        place.done.push(bucket);
        place.fraction += weightOfByte * size;
      },
    });
  }
}

/**
 * Without an `order`, the instance must pass `goesByLines`. "heights" needs the squares to come rank by rank, in an order
 * that passes `fitsPlan`.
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
