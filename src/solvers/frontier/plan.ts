// Lays out a sweep: the order of the squares, the frontier slot of each, and the stages that they are taken in.
//
// A stage is one line's squares of one colour. They touch only about half of the frontier, so the states fall into
// blocks, one for each degree pattern on the other half, and each block goes through the whole stage by itself.
import { leapsFrom } from "../../board/leaper.js";
import type { Instance } from "../../problem/instance.js";
import { fixedEnds } from "../../problem/instance.js";
import { coloursAllowEnd } from "../../problem/parity.js";

/** The frontier is two lines of squares, and a pairing has a nibble for each. */
export const WIDEST_SWEEP = 8;

/** Whether a tour may end on a square. */
export type EndRule = "never" | "may" | "must";

/** A square gets its remaining edges. Digits are places in the stage's `touched`. */
export interface Step {
  readonly own: number;
  readonly onward: readonly number[];
  /** Those of `onward` that it must be joined to, if there are any. */
  readonly required?: readonly number[];
  readonly end: EndRule;
  /** If every square left is on the frontier after this step: their slots, as a set. Otherwise -1. */
  readonly lastSlots: number;
}

/** Plain data, so that it can go to a thread, and so that like stages have the same JSON. Checkpoints depend on it. */
export interface Stage {
  /** The slots whose degrees are the digits, in base 3, of a block's inner patterns. The rest make its outer one. */
  readonly touched: readonly number[];
  readonly untouched: readonly number[];
  /** If so, an inner pattern has one more digit on top: how many ends the tour has. */
  readonly hasEnds: boolean;
  readonly steps: readonly Step[];
}

export interface Plan {
  readonly stages: readonly Stage[];
  /** The square of each step of each stage. */
  readonly squares: readonly (readonly number[])[];
}

export const innerCount = ({ touched, hasEnds }: Stage): number => 3 ** (touched.length + Number(hasEnds));

/** Undefined for a cycle. Colour would rule an end out later anyway, but only after it had multiplied the states. */
function endRuleOf(instance: Instance): ((square: number) => EndRule) | undefined {
  const { graph, anchor, lasts } = instance;
  if (anchor !== undefined) return undefined;
  const fixed = fixedEnds(instance);
  const candidates = instance.first === undefined ? undefined : lasts;
  return (square) => {
    if (fixed.includes(square)) return "must";
    const isAllowed = fixed.length < 2 && (candidates?.includes(square) ?? true);
    return isAllowed && coloursAllowEnd(graph, square, fixed[0]) ? "may" : "never";
  };
}

/** Holes keep their slots as if they were squares, so that the frontier's shape repeats down the board. */
export function* planSweep(instance: Instance): Generator<void, Plan> {
  const { graph } = instance;
  const { grid } = graph;
  const endRule = endRuleOf(instance);
  const { width, height, holes } = grid;
  const [across, along] = width <= height ? [width, height] : [height, width];
  const squareAt = (line: number, place: number): number =>
    width <= height ? line * width + place : place * width + line;
  const slots = Array.from({ length: 2 * across }, (_, slot) => slot);
  const slotOf = new Map<number, number>();
  const freeSlots: number[] = [];
  const done = new Uint8Array(width * height);
  let unseen = width * height - holes.size;
  const admit = (square: number, slot: number): void => {
    slotOf.set(square, slot);
    if (!holes.has(square)) unseen--;
  };
  for (const slot of slots.slice(0, along * across)) admit(squareAt(Math.floor(slot / across), slot % across), slot);

  const evens = slots.slice(0, across).filter((place) => place % 2 === 0);
  const odds = slots
    .slice(0, across)
    .filter((place) => place % 2 === 1)
    .reverse();
  const stages: Stage[] = [];
  const squares: number[][] = [];
  const known = new Map<string, Stage>();
  for (let half = 0; half < 2 * along; half++) {
    const steps: Step[] = [];
    const taken: number[] = [];
    for (const square of (half % 2 === 0 ? evens : odds).map((place) => squareAt(half >> 1, place))) {
      if (!slotOf.has(square)) admit(square, freeSlots.pop() as number);
      const own = slotOf.get(square) as number;
      slotOf.delete(square);
      freeSlots.push(own);
      done[square] = 1;
      const ahead = leapsFrom(grid, square).filter((next) => !done[next]);
      for (const next of ahead) if (!slotOf.has(next)) admit(next, freeSlots.pop() as number);
      if (holes.has(square)) continue;
      const slotsOf = (some: readonly number[]): number[] =>
        some.filter((next) => !done[next]).map((next) => slotOf.get(next) as number);
      const onward = slotsOf(graph.neighbours(square));
      const required = slotsOf(instance.required.at(square));
      const lastSlots =
        unseen > 0 ? -1 : [...slotOf].reduce((set, [at, slot]) => (holes.has(at) ? set : set | (1 << slot)), 0);
      steps.push({
        own,
        onward,
        end: endRule?.(square) ?? "never",
        lastSlots,
        ...(required.length > 0 && { required }),
      });
      taken.push(square);
    }
    if (steps.length === 0) continue;
    const stage = toStage(steps, slots, endRule !== undefined);
    const key = JSON.stringify(stage);
    if (!known.has(key)) known.set(key, stage);
    stages.push(known.get(key) as Stage);
    squares.push(taken);
    yield;
  }
  return { stages, squares };
}

/** Turns the steps' slots into digits. Half the slots at least are inner ones, to keep the blocks few. */
function toStage(steps: readonly Step[], slots: readonly number[], hasEnds: boolean): Stage {
  const used = new Set(steps.flatMap(({ own, onward }) => [own, ...onward]));
  for (const slot of slots) if (2 * used.size < slots.length) used.add(slot);
  const touched = slots.filter((slot) => used.has(slot));
  return {
    touched,
    untouched: slots.filter((slot) => !used.has(slot)),
    hasEnds,
    steps: steps.map((step) => ({
      ...step,
      own: touched.indexOf(step.own),
      onward: step.onward.map((slot) => touched.indexOf(slot)),
      required: step.required?.map((slot) => touched.indexOf(slot)),
    })),
  };
}
