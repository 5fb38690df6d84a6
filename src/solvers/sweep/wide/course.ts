// A wide sweep, as the executor takes it. Where the block kernel has a table of all the patterns that a few slots could
// have, this sweep keeps only the patterns that occur, so its frontier may be of any width. It counts what `specOf`
// describes, and the tests check that the two agree.

import { TERMINAL } from "../../../engine/pairings.js";
import type { Edge } from "../../../graph/edge-set.js";
import { addTo, moveKey } from "../counts.js";
import type { SweepOrder } from "../order.js";
import type { Course, Plan, SavedPatterns, SweepRequest } from "../staged/course.js";
import { findFeasiblePatterns } from "./feasible-patterns.js";
import type { WideStage } from "./plan.js";
import { planWideSweep } from "./plan.js";
import { sizeAfter } from "./rough-size.js";

export async function widePlan({ order, wanted, job }: SweepRequest): Promise<Plan<WideStage>> {
  const plan = await job.run(planWideSweep(order as SweepOrder));
  return wanted === "total" ? plan : { ...plan, firstKept: 0 };
}

export async function wideCourse(
  request: SweepRequest,
  { stages }: Plan<WideStage>,
  saved: SavedPatterns,
): Promise<Course> {
  const { instance, wanted } = request;
  const { graph, voltages } = instance;
  const feasible = await findFeasiblePatterns(stages, request, saved);
  const emptyPattern = stages[0].untouched.map(() => 0);
  const emptyPairing = [stages[0].terminals > 0 ? TERMINAL : 0, 0];
  return {
    first: { from: 0, to: 0, limbs: 1, words: Uint32Array.of(...emptyPattern, 1, ...emptyPairing, 1) },
    weights: stages.map(({ steps, dummy }) => steps.reduce((sum, step) => sum + sizeAfter(step, dummy).states, 0)),
    workOf: (at, bucket) => ({
      stage: { ...stages[at], isPruned: feasible[at] !== undefined },
      next: { ...(stages[at + 1] ?? { ...stages[at], buckets: 1 }), steps: [] },
      bucket,
      feasible: feasible[at]?.[bucket] ?? new Int32Array(0),
      wantsMoves: wanted === "moves",
    }),
    enter({ byEnd, byMove }, at, { sums }) {
      for (const [step, ofStep] of sums.entries()) {
        const { vertex, outlets } = stages[at].steps[step];
        addTo(byEnd, vertex, ofStep[outlets.length]);
        for (const [place, tours] of wanted === "moves" ? ofStep.entries() : []) {
          const { target, ordinal = 0 } = outlets[place] ?? {};
          if (tours === 0n) continue;
          const moves: Edge[] =
            voltages?.movesOf(vertex, target, ordinal) ?? (target === undefined ? [] : [[vertex, target]]);
          for (const [a, b] of moves) addTo(byMove, moveKey(graph.span, a, b), tours);
        }
      }
    },
    complete() {},
  };
}
