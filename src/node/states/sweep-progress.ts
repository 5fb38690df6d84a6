// What a record holds of any sweep: its plan and its cursor. Each store adds where its states lie.

import type { Plan } from "../../solvers/sweep/staged/course.js";
import type { Cursor } from "../../solvers/sweep/staged/state-store.js";
import type { CountsData } from "../checkpoint/counts.js";
import { toCounts, toCountsData } from "../checkpoint/counts.js";
import type { CheckpointStore } from "../checkpoint/record.js";
import { dividedOtherwise } from "../checkpoint/record.js";
import { format1Plan } from "../format-1/sweep.js";

export interface SweepProgress extends Pick<Cursor, "pass" | "done" | "fraction">, CountsData {
  readonly plan?: PlanData;
  /** In format 1, a digest in place of the plan. */
  readonly layout?: string;
}

/** A plan as JSON. A long board's stages repeat, so each kind is written once. */
export interface PlanData extends Omit<Plan, "stages"> {
  readonly kinds: readonly object[];
  readonly stages: readonly number[];
}

export function toPlanData(plan: Plan): PlanData {
  const places = new Map([...new Set(plan.stages)].map((kind, place) => [kind, place]));
  return { ...plan, kinds: [...places.keys()], stages: plan.stages.map((stage) => places.get(stage) as number) };
}

/** The plan of the saved progress, or a new one if there is none. `states` is the key under which the store keeps those. */
export async function savedPlan(
  checkpoint: CheckpointStore,
  states: string,
  newPlan: (usesMirror: boolean) => Promise<Plan>,
): Promise<Plan> {
  const progress = checkpoint.saved.progress as SweepProgress | undefined;
  if (!progress) return newPlan(true);
  if (!(states in progress)) throw dividedOtherwise(checkpoint);
  if (progress.plan) {
    const { kinds, stages, ...rest } = progress.plan;
    return { ...rest, stages: stages.map((kind) => kinds[kind]) };
  }
  const plan = progress.layout && (await format1Plan(progress.layout, newPlan));
  if (!plan) throw dividedOtherwise(checkpoint);
  return plan;
}

export function toSweepProgress(plan: PlanData | undefined, place: Cursor): SweepProgress {
  return { plan, pass: place.pass, done: [...place.done], fraction: place.fraction, ...toCountsData(place) };
}

export function toCursor(progress: SweepProgress): Cursor {
  return { pass: progress.pass, done: [...progress.done], fraction: progress.fraction, ...toCounts(progress) };
}
