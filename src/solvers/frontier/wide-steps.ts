// The steps of a wide sweep. A state's key is a byte for each slot of the frontier, and then one for the tour's ends so far
// or for a cycle's parity.

import type { SweepOrder } from "./order.js";
import { edgesTo, endRuleOf } from "./plan.js";
import { Layer } from "./wide-layer.js";

/** What a slot's vertex has: no edge, two, or one that leads to an end of the tour or to slot `code - MATE`. */
const [UNTOUCHED, FULL, END, MATE] = [0, 1, 2, 3];
/** In place of a slot or a vertex: the tour ends here. */
export const ENDING = -1;

/** One way for a vertex to get the edges that it still needs. */
export interface Choice {
  readonly slots: readonly number[];
  /** Where each edge leads, and which of the parallel edges to there it is. */
  readonly edges: readonly (readonly [target: number, ordinal: number])[];
  readonly isOdd: boolean;
}

export interface WideStep {
  readonly vertex: number;
  readonly own: number;
  /** Those for a vertex that needs no edge, then one, then two. `firsts` has where each kind begins, and the last's end. */
  readonly choices: readonly Choice[];
  readonly firsts: readonly number[];
  /** Slots whose vertices have so few moves left that they must now have an edge, or both. */
  readonly needOne: readonly number[];
  readonly needBoth: readonly number[];
  /** If every vertex left is on the frontier after this step, and may have had both its edges: their slots. */
  readonly lastSlots?: readonly number[];
  /** What must happen for a tour to be finished, and the last byte that it must leave. */
  readonly finishing: number;
  readonly lastByte: number;
}

export function* stepsOf({ instance, vertices }: SweepOrder): Generator<WideStep> {
  const { graph, required } = instance;
  const endRule = endRuleOf(instance) ?? (() => "never");
  const [finishing, lastByte] =
    instance.anchor === undefined ? [JOINS_ENDS, 2] : [CLOSES_LOOP, Number(instance.voltages?.wantsOdd === true)];
  const taken = new Set<number>();
  const slots = new Map<number, number>();
  const freeSlots: number[] = [];
  function slotOf(vertex: number): number {
    if (!slots.has(vertex)) slots.set(vertex, freeSlots.pop() ?? slots.size);
    return slots.get(vertex) as number;
  }
  const ahead = (some: readonly number[]): number[] => some.filter((next) => !taken.has(next));
  for (const vertex of vertices) {
    taken.add(vertex);
    const own = slotOf(vertex);
    const onward = ahead(graph.neighbours(vertex));
    const singles = onward.flatMap((next) =>
      edgesTo(instance, vertex, [next]).map(
        ([, isOdd], ordinal): Choice => ({ slots: [slotOf(next)], edges: [[next, ordinal]], isOdd }),
      ),
    );
    if (endRule(vertex) !== "never") singles.push({ slots: [ENDING], edges: [[ENDING, 0]], isOdd: false });
    const pairs = singles.flatMap((a, at) =>
      singles
        .slice(at + 1)
        .filter((b) => a.slots[0] !== b.slots[0])
        .map((b) => ({ slots: [...a.slots, ...b.slots], edges: [...a.edges, ...b.edges], isOdd: a.isOdd !== b.isOdd })),
    );
    const musts = [...ahead(required.at(vertex)).map(slotOf), ...(endRule(vertex) === "must" ? [ENDING] : [])];
    const kinds = [[{ slots: [], edges: [], isOdd: false }], singles, pairs].map((choices: Choice[]) =>
      choices.filter((choice) => musts.every((slot) => choice.slots.includes(slot))),
    );
    const withLeft = (left: number): number[] =>
      onward
        .filter((next) => ahead(graph.neighbours(next)).length + Number(endRule(next) !== "never") === left)
        .map(slotOf);
    slots.delete(vertex);
    freeSlots.push(own);
    const canBeFull = (next: number): boolean => endRule(next) !== "must" && ahead(required.at(next)).length === 0;
    const isLast = taken.size + slots.size === vertices.length && [...slots.keys()].every(canBeFull);
    yield {
      vertex,
      own,
      choices: kinds.flat(),
      firsts: [0, 1, 2, 3].map((needed) => kinds.slice(0, needed).flat().length),
      needOne: withLeft(1),
      needBoth: withLeft(0),
      lastSlots: isLast ? [...slots.values()] : undefined,
      finishing,
      lastByte,
    };
  }
}

/** Before the first step there is one state: no edge yet, in one way. */
export function firstLayer({ width }: SweepOrder): Layer {
  // A slot is not reused within a step, so there is one more of them; and then the last byte.
  const keyWords = Math.ceil((width + 2) / 4);
  const layer = new Layer(keyWords, 1, () => {});
  layer.count = layer.records[keyWords] = 1;
  return layer;
}

const [ILLEGAL, GOES_ON, CLOSES_LOOP, JOINS_ENDS] = [0, 1, 2, 3];

/** Gives the step's vertex the edges of a choice, in `codes`, whose last byte counts the ends. */
function apply(codes: Uint8Array, own: number, choice: readonly number[]): number {
  // The far ends of the two pieces that meet on the vertex.
  let a = codes[own];
  let b = UNTOUCHED;
  codes[own] = UNTOUCHED;
  if (choice.length === 0) return GOES_ON;
  let outcome = GOES_ON;
  for (let at = 0; at < choice.length; at++) {
    const slot = choice[at];
    if (slot === ENDING ? codes[codes.length - 1]++ === 2 : codes[slot] === FULL) return ILLEGAL;
    if (slot !== ENDING && a === MATE + slot) outcome = CLOSES_LOOP;
    const far = slot === ENDING ? END : codes[slot] || MATE + slot;
    if (slot !== ENDING) codes[slot] = FULL;
    if (a === UNTOUCHED) a = far;
    else b = far;
  }
  if (outcome === CLOSES_LOOP) return outcome;
  if (a >= MATE) codes[a - MATE] = b;
  if (b >= MATE) codes[b - MATE] = a;
  return a === END && b === END ? JOINS_ENDS : GOES_ON;
}

function canGoOn(codes: Uint8Array, { needOne, needBoth }: WideStep): boolean {
  for (let at = 0; at < needOne.length; at++) if (codes[needOne[at]] === UNTOUCHED) return false;
  for (let at = 0; at < needBoth.length; at++) if (codes[needBoth[at]] !== FULL) return false;
  return true;
}

/** In place of a state: the tour is complete. */
export const FINISHED = -1;

/** Takes a stretch of a layer's states through a step. `onArc` is told each choice that finishes a tour, or else all. */
export function advance(
  source: Layer,
  [from, to]: readonly [number, number],
  step: WideStep,
  target: Layer,
  wantsAll: boolean,
  onArc: (state: number, choice: number, next: number) => void,
): void {
  const { records, keyWords, stride } = source;
  const { own, choices, firsts, lastSlots } = step;
  const key = new Uint32Array(keyWords);
  const codes = new Uint8Array(key.buffer);
  const last = codes.length - 1;
  for (let state = from, at = from * stride; state < to; state++, at += stride) {
    key[own >> 2] = records[at + (own >> 2)];
    const needed = codes[own] === UNTOUCHED ? 2 : codes[own] === FULL ? 0 : 1;
    for (let choice = firsts[needed]; choice < firsts[needed + 1]; choice++) {
      for (let word = 0; word < keyWords; word++) key[word] = records[at + word];
      const outcome = apply(codes, own, choices[choice].slots);
      if (choices[choice].isOdd) codes[last] ^= 1;
      if (outcome === GOES_ON && canGoOn(codes, step)) {
        const next = target.add(key, source, at);
        if (wantsAll) onArc(state, choice, next);
      } else if (
        outcome === step.finishing &&
        codes[last] === step.lastByte &&
        lastSlots?.every((slot) => codes[slot] === FULL)
      ) {
        onArc(state, choice, FINISHED);
      }
    }
  }
}

/** How many states a caller takes between two looks at the clock. */
export const SLICE_STATES = 2 ** 13;
