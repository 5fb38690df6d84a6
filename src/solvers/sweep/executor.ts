// Runs a spec on one thread, in memory, for an evaluation that needs to see every arc: a diagram, a beam or an estimate.
// Only the states that are reached are kept, in one hash table a layer. Counts go to the kernels, through staged/.

import type { Budget } from "../../runtime/budget.js";
import { Layer } from "./layer.js";
import type { Spec, Transition } from "./spec.js";
import { DEAD, GOES_ON } from "./spec.js";

/** In place of a state: the answer is complete. */
export const FINISHED = -1;

/** Observes a sweep, to compute something from its arcs. An arc is one choice made in one state. */
export interface Evaluation {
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
  onArc: ReturnType<Evaluation["begin"]>,
): void {
  const { records, keyWords } = source;
  const { choices, firsts } = transition;
  const key = new Uint32Array(keyWords);
  const bytes = new Uint8Array(key.buffer);
  const to = Math.min(source.count, from + SLICE_STATES);
  for (let state = from, at = from * keyWords; state < to; state++, at += keyWords) {
    for (let word = 0; word < keyWords; word++) key[word] = records[at + word];
    const kind = transition.kindOf(bytes, key);
    for (let choice = firsts[kind]; choice < firsts[kind + 1]; choice++) {
      if (choice > firsts[kind]) for (let word = 0; word < keyWords; word++) key[word] = records[at + word];
      const outcome = transition.apply(bytes, choices[choice], key);
      if (outcome !== DEAD) onArc(state, choice, outcome === GOES_ON ? target.add(key) : FINISHED);
    }
  }
}

/** Yields after each slice of work. */
export function* sweep(spec: Spec, evaluation: Evaluation): Generator<void, void> {
  const keyWords = Math.ceil(spec.stateBytes / 4);
  let layer = new Layer(keyWords, 1);
  layer.add(new Uint32Array(keyWords));
  for (const transition of spec.transitions()) {
    const source = layer;
    source.finish();
    layer = new Layer(keyWords, 0, (bytes) => evaluation.makeRoom(2 * layer.count, bytes, source));
    const onArc = evaluation.begin(transition, source);
    for (let from = 0; from < source.count; from += SLICE_STATES) {
      advance(source, from, transition, layer, onArc);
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
