// Groups the steps of a wide sweep into stages.
//
// The degrees of the slots that a stage does not touch cannot change during it. So states that differ there never merge,
// and a hash of those degrees parts the states into buckets that go through the whole stage by themselves.

import { TERMINAL } from "../../../engine/pairings.js";
import { DUMMY, terminalsOf } from "../../legs/terminals.js";
import type { SweepOrder } from "../order.js";
import type { Step } from "../schedule.js";
import { endRuleOf, Schedule } from "../schedule.js";
import type { Plan } from "../staged/course.js";
import { digitOf, FULL, flip, wordsFor } from "./patterns.js";
import { sizeAfter } from "./rough-size.js";

export interface WideStep extends Step {
  /** The bounds on the degrees after the step: the bits of a pattern that are `known` have these `values`. */
  readonly known: readonly number[];
  readonly values: readonly number[];
  /** With waypoints: the label of the vertex, then that of each outlet's target, and the dummy's; or 0 for no terminal. */
  readonly labels?: readonly number[];
}

/** Plain data, so that a stage can go to a thread or a checkpoint. */
export interface WideStage {
  readonly kernel: "wide";
  /** The dummy's slot. */
  readonly dummy: number;
  /** How many terminals the waypoints make, or 0. */
  readonly terminals: number;
  readonly steps: readonly WideStep[];
  /** The bits of a pattern that no step changes. */
  readonly untouched: readonly number[];
  readonly buckets: number;
  /** Without terminals, only a sweep's first step may lay a piece where there is none. Later, the loop has closed. */
  readonly isFirst: boolean;
  /** In a task: the patterns after the stage must be among its `feasible` ones. */
  readonly isPruned?: boolean;
}

/** A bucket sends a chunk to each of the next stage's. This many estimated states pay for the handling of one chunk. */
const STATES_A_CHUNK = 20_000;
/** The untouched slots must have this many patterns for each bucket, or the buckets would be uneven. */
const PATTERNS_A_BUCKET = 20;
const MOST_STEPS = 24;

/** A vertex's neighbours, and how many of them it is required to join: those that are taken, and those that are not. */
type Tally = Record<"behind" | "ahead" | "requiredBehind" | "requiredAhead", number>;

function* stepsOf({ instance, vertices, width: dummy }: SweepOrder, terminals: readonly number[]): Generator<WideStep> {
  const { graph, required } = instance;
  const endRule = endRuleOf(instance);
  const schedule = new Schedule(instance, endRule);
  const known = new Uint32Array(wordsFor(dummy)).fill(-1);
  const values = new Uint32Array(known.length);
  const tallies: Tally[] = [];
  function bound(slot: number, least: number, most: number): void {
    const ones = [0, 1, FULL][Math.min(2, Math.max(0, least))];
    flip(values, slot, digitOf(values, 0, slot) ^ ones);
    flip(known, slot, digitOf(known, 0, slot) ^ (ones | [FULL, 2, 0][Math.min(2, Math.max(0, most))]));
  }
  function pass(slot: number, isRequired: boolean): void {
    const tally = tallies[slot];
    tally.behind++;
    tally.ahead--;
    tally.requiredBehind += Number(isRequired);
    tally.requiredAhead -= Number(isRequired);
    bound(slot, Math.max(tally.requiredBehind, 2 - tally.ahead), Math.min(tally.behind, 2 - tally.requiredAhead));
  }
  const tallyOf = (rules: readonly (boolean | undefined)[]): Tally => ({
    behind: 0,
    ahead: rules.filter((rule) => rule !== undefined).length,
    requiredBehind: 0,
    requiredAhead: rules.filter(Boolean).length,
  });
  /** Whether a vertex is required to join the dummy; undefined if it may not. */
  const toDummy = (vertex: number): boolean | undefined =>
    ({ never: undefined, may: false, must: true })[endRule(vertex)];

  tallies[dummy] = tallyOf(vertices.map(toDummy));
  if (instance.voltages?.wantsOdd) flip(known, dummy + 1, 2);
  for (const vertex of vertices) {
    const step = schedule.take(vertex);
    delete tallies[step.slot];
    bound(step.slot, 0, 0);
    for (const { slot, target, isRequired } of step.outlets.filter(({ ordinal }) => ordinal === 0)) {
      tallies[slot] ??= tallyOf([
        ...graph.neighbours(target).map((next) => required.has(target, next)),
        toDummy(target),
      ]);
      pass(slot, isRequired);
    }
    if (step.end !== "never") pass(dummy, step.end === "must");
    if (vertex === vertices.at(-1)) {
      if (instance.anchor === undefined) bound(dummy, 2, 2);
      if (instance.voltages?.wantsOdd) for (const bits of [known, values]) flip(bits, dummy + 1, 2);
    }
    const labels = terminals.length > 0 && {
      labels: [vertex, ...step.outlets.map(({ target }) => target), DUMMY].map((met) =>
        terminals.includes(met) ? TERMINAL + terminals.indexOf(met) : 0,
      ),
    };
    yield { ...step, known: [...new Int32Array(known)], values: [...new Int32Array(values)], ...labels };
  }
}

function stageOf(
  steps: readonly WideStep[],
  { dummy, terminals, isFirst }: Pick<WideStage, "dummy" | "terminals" | "isFirst">,
): { stage: WideStage; isEven: boolean } {
  const touched = new Set(
    steps.flatMap(({ slot, outlets, end }) => [
      slot,
      ...outlets.map((outlet) => outlet.slot),
      ...(end === "never" ? [] : [dummy]),
    ]),
  );
  const untouched = new Uint32Array(wordsFor(dummy));
  for (let slot = 0; slot <= dummy; slot++) if (!touched.has(slot)) flip(untouched, slot, FULL);
  const states = Math.max(...steps.map((step) => sizeAfter(step, dummy).states));
  const buckets = Math.ceil(Math.sqrt(states / STATES_A_CHUNK));
  return {
    stage: { kernel: "wide", dummy, terminals, steps, untouched: [...new Int32Array(untouched)], buckets, isFirst },
    isEven: buckets === 1 || sizeAfter(steps[0], dummy, touched).patterns >= PATTERNS_A_BUCKET * buckets,
  };
}

export function* planWideSweep(order: SweepOrder): Generator<void, Plan<WideStage>> {
  const stages: WideStage[] = [];
  const terminals = order.instance.features.includes("through") ? terminalsOf(order.instance) : [];
  for (const step of stepsOf(order, terminals)) {
    const last = stages.at(-1);
    const longer = last && stageOf([...last.steps, step], last);
    if (longer?.isEven && longer.stage.steps.length <= MOST_STEPS) stages[stages.length - 1] = longer.stage;
    else {
      stages.push(stageOf([step], { dummy: order.width, terminals: terminals.length, isFirst: !last }).stage);
      yield;
    }
  }
  return { stages, squares: stages.map(({ steps }) => steps.map(({ vertex }) => vertex)) };
}
