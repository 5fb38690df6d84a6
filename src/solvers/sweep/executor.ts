// Runs a spec on one thread, in memory. Only the states that are reached are kept, in one hash table a layer. The block
// kernel in kernel/ is a faster executor for narrow frontiers, which also has threads, a disk and checkpoints.

import type { Budget } from "../../runtime/budget.js";
import { Layer } from "./layer.js";
import type { Spec, Transition } from "./spec.js";
import { FINISHES, GOES_ON } from "./spec.js";

/** In place of a state: the answer is complete. */
export const FINISHED = -1;

/** Observes a sweep, to compute something from its arcs. An arc is one choice made in one state. */
export interface Evaluation {
  /** Whether each state holds the number of ways to reach it. If so, only the arcs that finish are reported. */
  readonly counts: boolean;
  /**
   * Called before each step. Returns the callback for the step's arcs, which come in the order of `source`'s states.
   */
  begin(transition: Transition, source: Layer): (state: number, choice: number, next: number) => void;
  /** Called after each step, with the states before and after it. */
  end(source: Layer, target: Layer): void;
  /** Throws unless a layer of this many states and bytes fits, beside `source`. */
  makeRoom(states: number, bytes: number, source: Layer): void;
}

/** How many states are taken between two looks at the clock. */
export const SLICE_STATES = 2 ** 13;

function advance(
  source: Layer,
  from: number,
  transition: Transition,
  target: Layer,
  tellsAll: boolean,
  onArc: ReturnType<Evaluation["begin"]>,
): void {
  const { records, keyWords, stride } = source;
  const { choices, firsts } = transition;
  const key = new Uint32Array(keyWords);
  const bytes = new Uint8Array(key.buffer);
  const to = Math.min(source.count, from + SLICE_STATES);
  for (let state = from, at = from * stride; state < to; state++, at += stride) {
    for (let word = 0; word < keyWords; word++) key[word] = records[at + word];
    const kind = transition.kindOf(bytes, key);
    for (let choice = firsts[kind]; choice < firsts[kind + 1]; choice++) {
      if (choice > firsts[kind]) for (let word = 0; word < keyWords; word++) key[word] = records[at + word];
      const outcome = transition.apply(bytes, choices[choice], key);
      if (outcome === GOES_ON) {
        const next = target.add(key, source, at);
        if (tellsAll) onArc(state, choice, next);
      } else if (outcome === FINISHES) {
        onArc(state, choice, FINISHED);
      }
    }
  }
}

/** Yields after each slice of work. */
export function* sweep(spec: Spec, evaluation: Evaluation): Generator<void, void> {
  // Before the first step there is one state, with no edges and a count of 1.
  const keyWords = Math.ceil(spec.stateBytes / 4);
  let layer = new Layer(keyWords, 1, () => {});
  layer.count = layer.records[keyWords] = 1;
  for (const transition of spec.transitions()) {
    const source = layer;
    const limbs = source.finish();
    layer = new Layer(keyWords, evaluation.counts ? limbs : 0, (bytes) =>
      evaluation.makeRoom(2 * layer.count, bytes, source),
    );
    const onArc = evaluation.begin(transition, source);
    for (let from = 0; from < source.count; from += SLICE_STATES) {
      advance(source, from, transition, layer, !evaluation.counts, onArc);
      yield;
    }
    evaluation.end(source, layer);
  }
}

/** Runs a generator to its end, and checks the budget whenever it yields. */
export function finish<Result>(work: Iterator<unknown, Result>, budget: Budget): Result {
  for (let step = work.next(); ; step = work.next()) {
    if (step.done) return step.value;
    budget.check();
  }
}
