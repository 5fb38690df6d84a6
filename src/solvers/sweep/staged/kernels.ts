// Chooses the kernel for a sweep, a plan or a task.

import { BlockWorker } from "../kernel/bucket.js";
import { blockCourse, blockPlan } from "../kernel/course.js";
import type { Stage } from "../kernel/plan.js";
import { fitsPlan, linesOf } from "../kernel/plan.js";
import { WideWorker } from "../wide/bucket.js";
import { wideCourse, widePlan } from "../wide/course.js";
import type { WideStage } from "../wide/plan.js";
import { statesInWideRuns } from "../wide/states.js";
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

/** The block kernel does not tell parallel edges apart, so it cannot count the moves of a quotient. */
const suitsBlocks = ({ instance, order, wanted }: SweepRequest): boolean =>
  !order || (fitsPlan(order) && !(wanted === "moves" && instance.voltages));

const isWide = (stage: object): stage is WideStage => "kernel" in stage;

export const newPlan = (request: SweepRequest, usesMirror: boolean): Promise<Plan> =>
  suitsBlocks(request) ? blockPlan(request, usesMirror) : widePlan(request);

export const courseOf = (request: SweepRequest, plan: Plan, foresee: Foresee): Promise<Course> =>
  isWide(plan.stages[0])
    ? wideCourse(request, plan as Plan<WideStage>, foresee)
    : blockCourse(request, plan as Plan<Stage>, foresee);

/** How many states a chunk holds, on the way forward. Only an estimate asks. */
export const statesIn = ({ stages: [stage] }: Plan, chunk: Chunk): number =>
  isWide(stage) ? statesInWideRuns(stage, chunk) : statesInRuns(chunk);

/** Works on one bucket at a time, and keeps its kernels from one to the next. */
export class BucketWorker {
  private readonly blocks = new BlockWorker();
  private readonly wide = new WideWorker();

  run(task: BucketTask): Generator<void, BucketResult> {
    return isWide(task.stage)
      ? this.wide.run(task as BucketTask<WideStage>)
      : this.blocks.run(task as BucketTask<Stage>);
  }
}
