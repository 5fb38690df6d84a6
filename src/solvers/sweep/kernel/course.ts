// A sweep on the block kernel, as the executor takes it. The kernel counts what `tourSpec` describes, and the tests check
// that the two agree.

import { requireGrid } from "../../../board/board-graph.js";
import { ENDS_SUM } from "../../../engine/sweep.js";
import { addTo } from "../counts.js";
import type { Course, Plan, SweepRequest } from "../staged/course.js";
import type { FeasiblePatterns } from "./feasible-patterns.js";
import { findFeasiblePatterns } from "./feasible-patterns.js";
import { MoveTally } from "./move-tally.js";
import type { Stage } from "./plan.js";
import { innerCount, planSweep } from "./plan.js";

export async function blockPlan(
  { instance, order, wanted, job }: SweepRequest,
  usesMirror: boolean,
): Promise<Plan<Stage>> {
  const variant = wanted === "heights" ? wanted : wanted === "total" && usesMirror ? "mirrored" : undefined;
  const plan = await job.run(planSweep(instance, order, variant));
  if (wanted === "moves") return { ...plan, firstKept: new MoveTally(instance, plan).firstStage() };
  return wanted === "ends" ? { ...plan, firstKept: 0 } : plan;
}

/** Fitted to the times of stages on boards 7 and 8 across: the power of the patterns, and the share that a mirror leaves. */
const [TIME_EXPONENT, AFTER_MIRROR] = [0.7, 0.5];

/**
 * Each stage's relative time, which follows the number of patterns that are both reachable and feasible. Reachable
 * patterns are not counted, but are about as many as the feasible ones equally far from the sweep's other end.
 */
function weightsOf(stages: readonly Stage[], feasible: readonly FeasiblePatterns[]): number[] {
  const countAfter = (at: number): number => feasible[Math.max(0, at)].count;
  const mirrorAt = stages.findIndex(({ mirroredSlots }) => mirroredSlots);
  return stages.map((_, at) => {
    const patterns = 1 + Math.min(countAfter(stages.length - 2 - at), countAfter(at - 1));
    return patterns ** TIME_EXPONENT * (mirrorAt >= 0 && at > mirrorAt ? AFTER_MIRROR : 1);
  });
}

export async function blockCourse(request: SweepRequest, plan: Plan<Stage>): Promise<Course> {
  const { instance, wanted, job, memory } = request;
  const { stages, squares } = plan;
  const moves = wanted === "moves" ? new MoveTally(instance, plan) : undefined;
  const feasible = await findFeasiblePatterns(stages, job, memory);
  return {
    first: { from: 0, to: 0, limbs: 1, words: Uint32Array.of(0, 1, 0, 0, 1) },
    weights: weightsOf(stages, feasible),
    workOf(at, bucket) {
      const patterns = innerCount(stages[at]);
      return {
        stage: stages[at],
        next: stages[at + 1] ?? stages[at],
        bucket,
        feasible: feasible[at].bits.slice(bucket * patterns, (bucket + 1) * patterns),
        isRetraced: at >= (plan.firstKept ?? Infinity),
        wantsMoves: wanted === "moves",
      };
    },
    enter({ byEnd, byMove, byHeight }, at, { sums, finished }) {
      for (const [step, ofStep] of sums.entries()) {
        addTo(byEnd, squares[at][step], ofStep[ENDS_SUM]);
        moves?.add(byMove, at, step, ofStep);
      }
      if (finished) byHeight.set(1 + Math.floor(squares[at][0] / requireGrid(instance.graph).width), finished);
    },
    complete: ({ byMove }) => moves?.complete(byMove),
  };
}
