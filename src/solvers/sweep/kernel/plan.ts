// Groups the steps of a sweep into stages, for the block kernel.
//
// A stage is a few consecutive steps that touch only about half of the frontier's slots. The degrees of the untouched
// slots, the outer pattern, cannot change during the stage. So states with different outer patterns never merge, and
// the states of each outer pattern, a block, go through the whole stage by themselves. The degrees of the touched slots
// are the inner pattern.

import { plainKnightsGrid, requireGrid } from "../../../board/board-graph.js";
import { movesFrom } from "../../../board/moves.js";
import type { Symmetry } from "../../../graph/types.js";
import type { Instance } from "../../../instance/instance.js";
import { automorphisms } from "../../../instance/instance.js";
import type { SweepOrder } from "../order.js";
import type { EndRule, Step } from "../schedule.js";
import { endRuleOf, Schedule } from "../schedule.js";
import type { Plan } from "../staged/course.js";
import { Heights } from "./heights.js";

/** A pairing has a nibble for each slot of the frontier. */
const MOST_SLOTS = 16;
/** A stage touches at most this many slots, so that an inner pattern, with its digit for the ends, fits 16 bits. */
const MOST_TOUCHED = 9;
/** Measured on the king and the wazir. */
const FASTEST_TOUCHED = 7;
const MOST_BLOCKS = 3 ** (MOST_SLOTS / 2);
/** The knight's frontier is two lines of squares. */
const WIDEST_SWEEP = MOST_SLOTS / 2;

/**
 * One square gets its remaining edges. `own`, `onward` and `required` hold digits: indices in the stage's `touched`.
 */
export interface StageStep {
  readonly own: number;
  /** The digit of each later neighbour, repeated for each parallel edge. */
  readonly onward: readonly number[];
  /** The places in `onward` of the odd edges, if there are any. */
  readonly odd?: readonly number[];
  /** The digits that the square must be joined to, if there are any. */
  readonly required?: readonly number[];
  readonly end: EndRule;
  /** If every square left is on the frontier after this step: their slots, as a set. Otherwise -1. */
  readonly lastSlots: number;
  /** In a sweep of every height, the same for each lower board on which a tour could finish here. */
  readonly lowerLastSlots?: readonly number[];
}

/** Plain data, so that a stage can go to a thread or a checkpoint, and so that equal stages have the same JSON. */
export interface Stage {
  /** The slots whose degrees are the base-3 digits of an inner pattern. The untouched slots make the outer pattern. */
  readonly touched: readonly number[];
  readonly untouched: readonly number[];
  /** For each untouched slot, one more than the most edges that it can have by now. By default every radix is 3. */
  readonly radices?: number[];
  /** Whether an inner pattern has one more digit on top: how many ends the tour has, or twice a cycle's parity. */
  readonly hasEnds: boolean;
  readonly steps: readonly StageStep[];
  /** In a sweep of every height: the stage finishes a rank, so the empty frontier counts the tours of a lower board. */
  readonly endsRank?: true;
  /** If given, the slots that a mirror swaps after this stage: see mirror.ts. */
  readonly mirroredSlots?: readonly (readonly [number, number])[];
}

export const innerCount = ({ touched, hasEnds }: Stage): number => 3 ** (touched.length + Number(hasEnds));

/** How a sweep goes over the board. */
interface Destination {
  readonly slotCount: number;
  /** The squares that have slots from the start. */
  readonly firsts: readonly number[];
  /** The squares in order. A stage ends with each run, if not before. */
  readonly runs: Iterable<readonly number[]>;
  /** The squares that need slots once `square` is taken. By default, its neighbours. */
  reach?(square: number): number[];
  /** The most slots that a stage should touch. */
  readonly mostTouched: number;
  /** A symmetry of the problem that maps the squares of the first `runs` runs onto themselves. */
  readonly mirror?: { readonly image: Symmetry; readonly runs: number };
}

export function goesByLines({ graph }: Instance): boolean {
  const grid = plainKnightsGrid(graph);
  return grid !== undefined && Math.min(grid.width, grid.height) <= WIDEST_SWEEP;
}

export function linesOf({ graph }: Instance): number {
  const { width, height } = requireGrid(graph);
  return Math.max(width, height);
}

/**
 * For the plain knight: a stage is one line's squares of one colour. Holes keep their slots as if they were squares, so
 * that the frontier's shape repeats down the board.
 */
function routeByLines(instance: Instance): Destination {
  const grid = requireGrid(instance.graph);
  const { width, height } = grid;
  const [across, along] = width <= height ? [width, height] : [height, width];
  const squareAt = (line: number, place: number): number =>
    width <= height ? line * width + place : place * width + line;
  const places = Array.from({ length: across }, (_, place) => place);
  const halves = [places.filter((place) => place % 2 === 0), places.filter((place) => place % 2 === 1).reverse()];
  function* runs(): Generator<number[]> {
    for (let half = 0; half < 2 * along; half++) yield halves[half % 2].map((place) => squareAt(half >> 1, place));
  }
  const firsts = [0, 1].slice(0, along).flatMap((line) => places.map((place) => squareAt(line, place)));
  const image = automorphisms(instance, instance.anchor === undefined ? undefined : []).find(
    ({ kind }) => kind === (width <= height ? 1 : 2),
  );
  return {
    mirror: image && { image, runs: 2 * (along >> 1) },
    slotCount: 2 * across,
    firsts,
    runs: runs(),
    reach: (square) => movesFrom(grid, square),
    mostTouched: Infinity,
  };
}

export const fitsPlan = ({ width, mostOnward }: SweepOrder): boolean =>
  width <= MOST_SLOTS && mostOnward < MOST_TOUCHED;

const routeAlong = ({ vertices, width }: SweepOrder): Destination => ({
  slotCount: width,
  firsts: [],
  runs: [vertices],
  mostTouched: FASTEST_TOUCHED,
});

/** Going back through a stage multiplies a count by at most the product of its choices, which must fit one limb. */
function fitsStage(steps: readonly StageStep[], mostTouched: number): boolean {
  const touched = new Set(steps.flatMap(({ own, onward }) => [own, ...onward]));
  const choices = steps.reduce(
    (product, { onward: { length } }) => product * Math.max(1, (length * (length + 1)) / 2, length + 1),
    1,
  );
  return touched.size <= mostTouched && choices < 2 ** 32;
}

/**
 * `order` must pass `fitsPlan`; without one, the instance must pass `goesByLines`. For "heights", the squares must come
 * rank by rank. A format-1 checkpoint has only a digest of its plan, and resumes only if this makes the same plan.
 */
export function* planSweep(
  given: Instance,
  order?: SweepOrder,
  variant?: "mirrored" | "heights",
): Generator<void, Plan<Stage>> {
  const instance = order?.instance ?? given;
  const isEveryHeight = variant === "heights";
  const { graph } = instance;
  const { slotCount, firsts, runs, reach, mostTouched, mirror } = order ? routeAlong(order) : routeByLines(instance);
  // The colours of a tour's ends differ from one height to another.
  const endRule = isEveryHeight && instance.anchor === undefined ? (): EndRule => "may" : endRuleOf(instance);
  const hasEnds = instance.anchor === undefined || instance.voltages?.wantsOdd === true;
  const heights = isEveryHeight ? new Heights(graph) : undefined;
  const slots = Array.from({ length: slotCount }, (_, slot) => slot);
  const schedule = new Schedule(instance, endRule, (square) => heights?.admit(square));
  const slotOf = schedule.slots.held;
  const slotsBelow = (bound: number): number =>
    [...slotOf].reduce((set, [at, slot]) => (at < bound && graph.has(at) ? set | (1 << slot) : set), 0);

  function toStageStep({ vertex, slot, outlets, end }: Step): StageStep {
    const required = instance.required.at(vertex).flatMap((next) => slotOf.get(next) ?? []);
    const odd = outlets.flatMap(({ isOdd }, place) => (isOdd ? [place] : []));
    return {
      own: slot,
      onward: outlets.map((outlet) => outlet.slot),
      end,
      lastSlots: schedule.unseen > 0 ? -1 : slotsBelow(Infinity),
      ...(required.length > 0 && { required }),
      ...(odd.length > 0 && { odd }),
      ...(heights && { lowerLastSlots: heights.take(vertex).map(slotsBelow) }),
    };
  }

  const stages: Stage[] = [];
  const squares: number[][] = [];
  const radices = slots.map(() => 1);
  const known = new Map<string, Stage>();
  let [steps, taken]: [StageStep[], number[]] = [[], []];
  function* endStage(marks: Partial<Stage> = {}): Generator<void> {
    if (steps.length === 0) return;
    const stage = { ...toStage(steps, slots, hasEnds, order && radices), ...marks };
    for (const { own, onward } of steps) {
      radices[own] = 1;
      for (const slot of onward) radices[slot] = Math.min(3, radices[slot] + 1);
    }
    const key = JSON.stringify(stage);
    if (!known.has(key)) known.set(key, stage);
    stages.push(known.get(key) as Stage);
    squares.push(taken);
    [steps, taken] = [[], []];
    yield;
  }

  for (const square of firsts) schedule.admit(square);
  let runsDone = 0;
  for (const run of runs) {
    for (const square of run) {
      const scheduled = schedule.take(square, reach?.(square));
      if (!graph.has(square)) continue;
      const step = toStageStep(scheduled);
      if (!fitsStage([...steps, step], mostTouched)) yield* endStage();
      steps.push(step);
      taken.push(square);
      if (heights?.endsRank(square)) yield* endStage({ endsRank: true });
    }
    if (++runsDone !== mirror?.runs || variant !== "mirrored") yield* endStage();
    else {
      const lower = [...slotOf].filter(([square]) => square < mirror.image(square));
      yield* endStage({
        mirroredSlots: lower.map(([square, slot]) => [slot, slotOf.get(mirror.image(square)) as number]),
      });
    }
  }
  return { stages, squares };
}

/** Turns the steps' slots into digits. If there would be too many blocks, some unused slots count as touched too. */
function toStage(
  steps: readonly StageStep[],
  slots: readonly number[],
  hasEnds: boolean,
  radices?: readonly number[],
): Stage {
  const used = new Set(steps.flatMap(({ own, onward }) => [own, ...onward]));
  const blocks = (): number =>
    slots.reduce((count, slot) => (used.has(slot) ? count : count * (radices?.[slot] ?? 3)), 1);
  for (const slot of slots) if (radices ? blocks() > MOST_BLOCKS : 2 * used.size < slots.length) used.add(slot);
  const touched = slots.filter((slot) => used.has(slot));
  const untouched = slots.filter((slot) => !used.has(slot));
  return {
    touched,
    untouched,
    ...(radices && { radices: untouched.map((slot) => radices[slot]) }),
    hasEnds,
    steps: steps.map((step) => ({
      ...step,
      own: touched.indexOf(step.own),
      onward: step.onward.map((slot) => touched.indexOf(slot)),
      required: step.required?.map((slot) => touched.indexOf(slot)),
    })),
  };
}
