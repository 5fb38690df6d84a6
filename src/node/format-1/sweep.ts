// Format 1 stored a digest of a sweep's plan, and not the plan. So the plan is made again, and must match.

import { bucketCount } from "../../solvers/sweep/kernel/patterns.js";
import type { Stage } from "../../solvers/sweep/kernel/plan.js";
import type { Plan } from "../../solvers/sweep/staged/course.js";
import { digestOf } from "../checkpoint/identity.js";

function digestOfPlan({ stages, squares }: Plan): string {
  const kinds = [...new Set(stages)];
  return digestOf([kinds, (kinds as Stage[]).map(bucketCount), stages.map((stage) => kinds.indexOf(stage)), squares]);
}

/** Undefined if the digest is of no plan for this count. Version 0.1.0 used no mirror. */
export async function format1Plan(
  digest: string,
  newPlan: (usesMirror: boolean) => Promise<Plan>,
): Promise<Plan | undefined> {
  for (const usesMirror of [true, false]) {
    const plan = await newPlan(usesMirror);
    if (digestOfPlan(plan) === digest) return plan;
  }
  return undefined;
}
