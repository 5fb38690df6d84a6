// Chooses the kernel for a sweep, a plan or a task.

import { BlockWorker } from "../kernel/bucket.js";
import { blockCourse, blockPlan } from "../kernel/course.js";
import type { Stage } from "../kernel/plan.js";
import { linesOf } from "../kernel/plan.js";
import type { Chunk } from "./chunk.js";
import { statesInRuns } from "./chunk.js";
import type { Course, Foresee, Plan, SweepRequest } from "./course.js";
import type { BucketResult, BucketTask } from "./task.js";

/** For each line of the board: the bytes that a plan and its forecast hold, and the garbage left by making them. */
const BYTES_A_LINE = { held: 700, garbage: 5000 };

export function planBytesOf({ instance, order }: SweepRequest): typeof BYTES_A_LINE {
  const lines = order ? order.vertices.length / 4 : linesOf(instance);
  return { held: lines * BYTES_A_LINE.held, garbage: lines * BYTES_A_LINE.garbage };
}

export const newPlan = (request: SweepRequest, usesMirror: boolean): Promise<Plan> => blockPlan(request, usesMirror);

export const courseOf = (request: SweepRequest, plan: Plan, foresee: Foresee): Promise<Course> =>
  blockCourse(request, plan as Plan<Stage>, foresee);

/** How many states a chunk holds, on the way forward. Only an estimate asks. */
export const statesIn = (_: Plan, chunk: Chunk): number => statesInRuns(chunk);

/** Works on one bucket at a time, and keeps its kernel from one to the next. */
export class BucketWorker {
  private readonly blocks = new BlockWorker();

  run(task: BucketTask): Generator<void, BucketResult> {
    return this.blocks.run(task as BucketTask<Stage>);
  }
}
