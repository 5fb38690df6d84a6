// What a sweep takes, from a trial of its start and a forecast of its later layers.

import type { MemoryBudget } from "../../../runtime/memory.js";
import { THREAD_BYTES } from "../../../runtime/threads.js";
import { BACKWARD_COST } from "../staged/executor.js";
import { layoutOf } from "../staged/kernels.js";
import { RECORDING_COST } from "../staged/local-passes.js";
import { THREADED_BYTES } from "../staged/worker-pool.js";
import type { LayerSize } from "./layers.js";
import { mostHeld } from "./layers.js";
import type { Trial } from "./trial.js";
import { workOf } from "./trial.js";

/** All sizes are in bytes. */
export interface SweepCost {
  /** The time that the trial left undone, on so many threads. */
  readonly ms: number;
  readonly threads: number;
  /** In the largest layer. */
  readonly states: number;
  /** The sweep's budget, from which its tables have taken their share. */
  readonly memory: MemoryBudget;
  /** For the work on the largest bucket, and for that of all the threads. */
  readonly bucket: number;
  readonly working: number;
  /** For states: the most at any time, the most in a checkpoint, and all that are written and read between stages. */
  readonly held: number;
  readonly saved: number;
  readonly traffic: number;
}

/** Each thread after the first adds this much of one thread's speed. */
const GAIN_A_THREAD = 0.7;

/** The cost on this many threads. `forecast` is undefined if the trial has run to the end of the sweep. */
export function costOfSweep(trial: Trial, forecast: readonly LayerSize[] | undefined, threads: number): SweepCost {
  const { plan, pass } = trial;
  const { stages, squares, firstKept = Infinity } = plan;
  const layers = forecast?.map((size, at) => (at <= pass ? trial.made[at] : size)) ?? trial.made;
  let [forward, backward, states, traffic, largest, bucket] = [0, 0, 1, 0, 0, 0];
  for (const [at, after] of layers.slice(1).entries()) {
    const work = workOf(squares[at].length, layers[at]) + workOf(squares[at].length, after);
    forward += work;
    if (at >= firstKept && 2 * stages.length - 1 - at >= pass) backward += BACKWARD_COST * work;
    const bytes = Math.max(layers[at].bytes, after.bytes);
    bucket = Math.max(bucket, (at >= firstKept ? RECORDING_COST : 1) * layoutOf(stages[at]).workingShare * bytes);
    // The way back reads a layer again, and writes and reads its backward counts, which take about half as much.
    traffic += (at >= firstKept ? 4 : 2) * after.bytes;
    [states, largest] = [Math.max(states, after.states), Math.max(largest, bytes)];
  }
  const used = forecast && largest > THREADED_BYTES ? threads : 1;
  const left = Math.max(0, forward - trial.work) + backward;
  return {
    ms: forecast ? (left * trial.pace) / (1 + GAIN_A_THREAD * (used - 1)) : 0,
    threads: used,
    states,
    memory: trial.request.memory,
    bucket,
    working: used > 1 ? used * (bucket + THREAD_BYTES) : bucket,
    held: mostHeld(plan, layers),
    saved: mostHeld(plan, layers, true),
    traffic,
  };
}
