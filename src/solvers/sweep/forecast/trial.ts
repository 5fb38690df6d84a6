// A store that lets a real sweep run for a moment, to see how fast this machine works on its states.

import type { MemoryBudget } from "../../../runtime/memory.js";
import type { Chunk } from "../staged/chunk.js";
import type { Plan, SweepRequest } from "../staged/course.js";
import { layoutOf } from "../staged/kernels.js";
import type { BucketContents, Cursor } from "../staged/state-store.js";
import { MemoryStore } from "../staged/state-store.js";
import type { LayerSize } from "./layers.js";

/** In the time of one state: a pattern, a byte, and the loading and sending on of a stage, in steps. */
const WEIGHT = { pattern: 8, byte: 1 / 100, stage: 2 };
/** The pace is that of this last share of the trial, when the code is warm and the layers are largest. */
const PACING_SHARE = 0.5;

/** The work that a stage of so many steps does on the layer before it, or on the one after. */
export const workOf = (steps: number, { patterns, states, bytes }: LayerSize): number =>
  (steps + WEIGHT.stage) * (states + WEIGHT.pattern * patterns + WEIGHT.byte * bytes);

export class Trial extends MemoryStore {
  request!: SweepRequest;
  plan!: Plan;
  /** The layer before each stage. Those up to `pass` are whole. */
  readonly made: LayerSize[] = [];
  pass = 0;
  /** The work done so far, on the way forward. */
  work = 0;
  private readonly ms: number;
  private readonly history: { time: number; work: number }[] = [];

  constructor(ms: number) {
    super();
    this.ms = ms;
  }

  /** Milliseconds for a unit of work. */
  get pace(): number {
    const [first, last] = [this.history[0], this.history[this.history.length - 1]];
    const since = last.time - PACING_SHARE * (last.time - first.time);
    const from = this.history.findLast(({ time, work }) => time <= since && work < last.work) ?? first;
    return (last.time - from.time) / (last.work - from.work);
  }

  watch(request: SweepRequest): void {
    this.request = request;
  }

  override async planFrom(newPlan: (usesMirror: boolean) => Promise<Plan>): Promise<Plan> {
    this.plan = await super.planFrom(newPlan);
    return this.plan;
  }

  override put(layer: string, bucket: number, chunk: Chunk): void {
    super.put(layer, bucket, chunk);
    if (!layer.startsWith("states")) return;
    const [at, size] = [this.made.length === 0 ? 0 : this.pass + 1, this.sizeOf(chunk)];
    this.made[at] ??= { patterns: 0, states: 0, bytes: 0 };
    for (const key of ["patterns", "states", "bytes"] as const) this.made[at][key] += size[key];
    if (at > 0) this.addWork(size);
  }

  override async take(layer: string, bucket: number, keeps: boolean): Promise<BucketContents> {
    const contents = await super.take(layer, bucket, keeps);
    if (this.pass < this.plan.stages.length) for (const chunk of contents.chunks) this.addWork(this.sizeOf(chunk));
    return contents;
  }

  /** Ends the sweep, by throwing the trial itself, when its time or its memory is spent. */
  override async settle({ pass }: Cursor, working: number, memory: MemoryBudget): Promise<void> {
    this.pass = pass;
    const time = performance.now();
    if (pass < this.plan.stages.length) this.history.push({ time, work: this.work });
    const isSpent = time - this.history[0].time > this.ms || this.bytes + working > memory.spare();
    if (isSpent && this.history[this.history.length - 1].work > 0) throw this;
  }

  private sizeOf(chunk: Chunk): LayerSize {
    return { ...layoutOf(this.plan.stages[0]).count(chunk), bytes: chunk.words.byteLength };
  }

  private addWork(size: LayerSize): void {
    this.work += workOf(this.plan.squares[this.pass].length, size);
  }
}
