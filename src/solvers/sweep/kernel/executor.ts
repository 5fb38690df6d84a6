// Runs a sweep on the block kernel, within the memory allowed. A stage's states fall into independent blocks (plan.ts),
// which are handed out in buckets, to this thread or to others. The kernel counts what `tourSpec` describes, and the
// tests check that it agrees with the plain executor.

import { requireGrid } from "../../../board/board-graph.js";
import { ENDS_SUM } from "../../../engine/types.js";
import type { Instance } from "../../../instance/instance.js";
import type { Job } from "../../../runtime/job.js";
import { MemoryBudget } from "../../../runtime/memory.js";
import type { Counts, Wanted } from "../counts.js";
import { addTo, newCounts } from "../counts.js";
import type { SweepOrder } from "../order.js";
import type { BucketResult, BucketTask } from "./bucket.js";
import { BucketWorker, buffersOf } from "./bucket.js";
import { PAIRING_WORDS, RUN_HEAD_WORDS, toBigInt } from "./chunk.js";
import type { FeasiblePatterns } from "./feasible-patterns.js";
import { findFeasiblePatterns } from "./feasible-patterns.js";
import { leastGrowth, leastLayer, milestonesOf, weightsOf } from "./forecast.js";
import { MoveTally } from "./move-tally.js";
import type { Plan } from "./plan.js";
import { innerCount, planSweep } from "./plan.js";
import type { Cursor, StateStore } from "./state-store.js";
import { WorkerPool } from "./worker-pool.js";

/** For each line of the board: the bytes that a plan and its forecast hold, and the garbage left by making them. */
const BYTES_A_LINE = { held: 700, garbage: 5000 };
/** V8 frees spent chunks only once about this much has piled up. */
const MOST_GARBAGE = 90 * 2 ** 20;
/** On the way back a bucket keeps every layer, and a record of each step. Room for that is left from the start. */
const RECORDING_COST = 2.5;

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
  private feasible: FeasiblePatterns[] = [];
  private weights: number[] = [];
  private milestones: number[] = [];
  private place: Cursor = { pass: 0, done: [], fraction: 0, ...newCounts() };
  private moves: MoveTally | undefined;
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
        place.total = toBigInt(finished.words.subarray(RUN_HEAD_WORDS + PAIRING_WORDS));
        store.put(backwardCountsAt(length), finished.from, { ...finished, limbs: 1, words: Uint32Array.of(1) });
      }
      place.pass++;
      place.done = [];
    }
    this.moves?.complete(place.byMove);
    return place;
  }

  close(): Promise<void> {
    return this.pool.stop();
  }

  private async prepare(): Promise<void> {
    const { instance, job, memory, store } = this;
    const { vertexCount, span } = instance.graph;
    const grid = this.order ? undefined : requireGrid(instance.graph);
    const lines = grid ? span / Math.min(grid.width, grid.height) : vertexCount / 4;
    memory.keep(lines * BYTES_A_LINE.held);
    this.allowForGarbage(lines * BYTES_A_LINE.garbage);
    this.plan = await store.planFrom((usesMirror) => this.newPlan(usesMirror));
    if (this.wanted === "moves") this.moves = new MoveTally(instance, this.plan);
    this.firstKept = this.plan.firstKept ?? Infinity;
    const earlier = await store.open(this.plan);
    if (earlier) {
      this.place = earlier;
    } else {
      // Before the first stage there is one state, with no edges and a count of 1.
      store.put(statesAt(0), 0, { from: 0, to: 0, limbs: 1, words: Uint32Array.of(0, 1, 0, 0, 1) });
    }
    const { stages } = this.plan;
    this.feasible = await findFeasiblePatterns(stages, this.worker.tables, job, async (at, after) => {
      memory.keep(after.bits.byteLength);
      if (!earlier) await store.foresee(leastLayer(instance, stages, at, after), memory);
    });
    this.weights = weightsOf(this.feasible);
    this.milestones = milestonesOf(this.weights, this.firstKept);
    job.begin(this.place.fraction);
  }

  private async newPlan(usesMirror: boolean): Promise<Plan> {
    const { instance, wanted } = this;
    const variant = wanted === "heights" ? wanted : wanted === "total" && usesMirror ? "mirrored" : undefined;
    const plan = await this.job.run(planSweep(instance, this.order, variant));
    if (wanted === "moves") return { ...plan, firstKept: new MoveTally(instance, plan).firstStage() };
    return wanted === "ends" ? { ...plan, firstKept: 0 } : plan;
  }

  private allowForGarbage(bytes: number): void {
    const more = Math.min(bytes, MOST_GARBAGE - this.garbage);
    this.garbage += more;
    this.memory.keep(more);
  }

  /** Takes every bucket that is left through one stage. The fullest go first, so that threads finish together. */
  private async pass(at: number, isBackward: boolean): Promise<void> {
    const { job, memory, store, pool, place, weights } = this;
    const waiting = [...store.sizes(statesAt(at))]
      .filter(([bucket]) => !place.done.includes(bucket))
      .sort((a, b) => b[1] - a[1]);
    const bytes = waiting.reduce((sum, [, size]) => sum + size, 0);
    this.allowForGarbage(bytes);
    if (!isBackward) await store.foresee(leastGrowth(this.instance, weights, at, bytes), memory);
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
    const { stages } = this.plan;
    const patterns = innerCount(stages[at]);
    const states = await store.take(statesAt(at), bucket, at >= this.firstKept && !isBackward);
    const backwardCounts = isBackward ? await store.take(backwardCountsAt(at + 1), bucket, false) : undefined;
    const task: BucketTask = {
      engine: job.options.engine,
      stage: stages[at],
      next: stages[at + 1] ?? stages[at],
      bucket,
      feasible: this.feasible[at].bits.slice(bucket * patterns, (bucket + 1) * patterns),
      chunks: states.chunks,
      backwardCounts: backwardCounts?.chunks,
      wantsMoves: this.wanted === "moves",
    };
    if (!threads) return job.run(this.worker.run(task));
    return job.wait(
      threads.run<BucketResult>(task, buffersOf([...states.transferable, ...(backwardCounts?.transferable ?? [])])),
    );
  }

  /** Swaps a bucket's chunks for their results in one step, so that no checkpoint sees half of it. */
  private deliver(at: number, bucket: number, isBackward: boolean, { chunks, sums, finished }: BucketResult): void {
    const { store, place } = this;
    if (isBackward) {
      for (const chunk of chunks) store.put(backwardCountsAt(at), chunk.from, chunk);
      for (const [step, square] of this.plan.squares[at].entries()) {
        addTo(place.byEnd, square, sums[step][ENDS_SUM]);
        this.moves?.add(place.byMove, at, step, sums[step]);
      }
      store.drop(backwardCountsAt(at + 1), bucket);
    } else {
      for (const chunk of chunks) store.put(statesAt(at + 1), chunk.to, chunk);
      if (finished)
        place.byHeight.set(1 + Math.floor(this.plan.squares[at][0] / requireGrid(this.instance.graph).width), finished);
    }
    if (isBackward || at < this.firstKept) store.drop(statesAt(at), bucket);
    place.done.push(bucket);
  }
}

/**
 * `order` must pass `fitsPlan`; without one, the instance must pass `goesByLines`. "heights" needs the squares to come
 * rank by rank, and "moves" needs an instance without voltages.
 */
export async function countByKernel(
  instance: Instance,
  order: SweepOrder | undefined,
  wanted: Wanted,
  job: Job,
  store: StateStore,
): Promise<Counts> {
  const sweeper = new Sweeper(instance, order, wanted, job, store);
  try {
    return await sweeper.count();
  } finally {
    await sweeper.close();
  }
}
