// Chooses the kernel for a sweep, a plan or a task.

import { pairingWords } from "../../../engine/pairings.js";
import { BlockWorker } from "../kernel/bucket.js";
import { blockCourse, blockPlan } from "../kernel/course.js";
import { bucketCount } from "../kernel/patterns.js";
import type { Stage } from "../kernel/plan.js";
import { fitsPlan, linesOf } from "../kernel/plan.js";
import { WideWorker } from "../wide/bucket.js";
import { wideCourse, widePlan } from "../wide/course.js";
import type { WideStage } from "../wide/plan.js";
import { countWideRuns } from "../wide/states.js";
import type { Chunk, RunCounts } from "./chunk.js";
import { countRuns, PAIRING_WORDS, RUN_HEAD_WORDS } from "./chunk.js";
import type { Course, Plan, SavedPatterns, SweepRequest } from "./course.js";
import type { BucketResult, BucketTask } from "./task.js";

/** For each line of the board: the bytes that a plan and its course hold, and the garbage left by making them. */
const BYTES_A_LINE = { held: 700, garbage: 5000 };

export function planBytesOf({ instance, order }: SweepRequest): typeof BYTES_A_LINE {
  const lines = order ? order.vertices.length / 4 : linesOf(instance);
  return { held: lines * BYTES_A_LINE.held, garbage: lines * BYTES_A_LINE.garbage };
}

/** The block kernel knows no waypoints. It does not tell parallel edges apart, so it cannot count a quotient's moves. */
const suitsBlocks = ({ instance, order, wanted }: SweepRequest): boolean =>
  !order || (fitsPlan(order) && !instance.features.includes("through") && !(wanted === "moves" && instance.voltages));

const isWide = (stage: object): stage is WideStage => "kernel" in stage;

export const newPlan = (request: SweepRequest, usesMirror: boolean): Promise<Plan> =>
  suitsBlocks(request) ? blockPlan(request, usesMirror) : widePlan(request);

export const courseOf = (request: SweepRequest, plan: Plan, saved: SavedPatterns): Promise<Course> =>
  isWide(plan.stages[0])
    ? wideCourse(request, plan as Plan<WideStage>, saved)
    : blockCourse(request, plan as Plan<Stage>);

/**
 * The work on a bucket takes up to this many times the bytes of a mean bucket, and no more than this many times those of
 * the layer. However many buckets the block kernel has, its few blocks with the most ports take this share of the layer.
 */
const WORKING = { ofMean: 12, ofAll: 2.5, ofBlocks: 0.3 };

/** What a forecast must know of the layer before a stage. */
export interface Layout {
  /** The memory for the work on the largest bucket, as a share of the larger of the layers before and after the stage. */
  readonly workingShare: number;
  /** The words at the head of a pattern's run, and those of a state beside its count. */
  readonly headWords: number;
  pairingWords(ports: number): number;
  /** What a chunk holds, on the way forward. */
  count(chunk: Chunk): RunCounts;
}

export const layoutOf = (stage: object): Layout =>
  isWide(stage)
    ? {
        workingShare: Math.min(WORKING.ofAll, WORKING.ofMean / stage.buckets),
        headWords: stage.untouched.length + 1,
        pairingWords: (ports) => pairingWords(ports, stage.terminals),
        count: (chunk) => countWideRuns(stage, chunk),
      }
    : {
        workingShare: Math.min(WORKING.ofAll, Math.max(WORKING.ofMean / bucketCount(stage as Stage), WORKING.ofBlocks)),
        headWords: RUN_HEAD_WORDS,
        pairingWords: () => PAIRING_WORDS,
        count: countRuns,
      };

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
