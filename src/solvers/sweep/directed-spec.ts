// Gives the paths of a `pathSpec` a direction, for one-way moves. After the inner spec's slots, a state has another byte
// for each slot, which says whether a port's edge arrives there or leaves.

import type { Choice } from "./schedule.js";
import { ENDING } from "./schedule.js";
import type { Spec, Transition } from "./spec.js";
import { DEAD } from "./spec.js";

const [NO_PORT, ARRIVES, LEAVES] = [0, 1, 2];

/** `from` is undefined where the path begins on `to`, and `to` where it finishes on `from`. */
export type MayMove = (from: number | undefined, to: number | undefined) => boolean;

interface DirectedChoice extends Choice {
  /** Whether the first of its edges leaves the step's vertex. A second edge goes the other way. */
  readonly leaves: boolean;
}

export function directedSpec(inner: Spec, width: number, mayMove: MayMove): Spec {
  function directed(transition: Transition): Transition {
    const { step, firsts } = transition;
    const isLegal = ({ places, leaves }: DirectedChoice): boolean =>
      places.every((place, at) => {
        const other = step.outlets[place]?.target;
        return leaves === (at === 0) ? mayMove(step.vertex, other) : mayMove(other, step.vertex);
      });
    const lists = transition.choices.map((choice) =>
      (choice.places.length > 0 ? [true, false] : [true]).map((leaves) => ({ ...choice, leaves })).filter(isLegal),
    );
    return {
      step,
      choices: lists.flat(),
      firsts: firsts.map((first) => lists.slice(0, first).flat().length),
      kindOf: (state, words) => transition.kindOf(state, words),
      apply(state, choice: DirectedChoice, words) {
        const { slots, leaves } = choice;
        if (state[width + step.slot] === (leaves ? LEAVES : ARRIVES)) return DEAD;
        state[width + step.slot] = NO_PORT;
        for (let at = 0; at < slots.length && slots[at] !== ENDING; at++) {
          const way = leaves === (at === 0) ? ARRIVES : LEAVES;
          if (state[width + slots[at]] === way) return DEAD;
          state[width + slots[at]] = state[width + slots[at]] === NO_PORT ? way : NO_PORT;
        }
        return transition.apply(state, choice, words);
      },
    };
  }
  function* transitions(): Generator<Transition> {
    for (const transition of inner.transitions()) yield directed(transition);
  }
  return { stateBytes: inner.stateBytes + width, transitions };
}
