// The walk with the most edges through two specs at once: an exact one, and a relaxation whose diagram is known.
//
// The diagram tells how many edges can still be added after each of its states, which bounds the exact states that share
// that state. The sweep keeps only a beam of the exact states, those with the highest bounds. If no state that it drops
// has a bound above the best walk that it finds, then that walk is proved best.

import type { Edge } from "../../graph/edge-set.js";
import type { Level } from "./diagram.js";
import { FINISHED, SLICE_STATES, sweep } from "./executor.js";
import type { Choice } from "./schedule.js";
import { ENDING } from "./schedule.js";
import type { Spec, Transition } from "./spec.js";
import { DEAD, FINISHES } from "./spec.js";

const UNREACHABLE = -(2 ** 15);

/** A diagram with, for each state of each level, the most edges that a walk from there adds. */
export interface Relaxation {
  readonly levels: readonly Level[];
  readonly futures: readonly Int16Array[];
}

const sizeOf = ({ slots }: Choice): number => slots.length - Number(slots.includes(ENDING));

/** No walk may have as many as 32,768 edges. */
export function* relaxationOf(levels: readonly Level[]): Generator<void, Relaxation> {
  const futures = levels.map(({ starts }) => new Int16Array(starts.length));
  for (let at = levels.length - 1; at >= 0; at--) {
    const sizes = levels[at].transition.choices.map(sizeOf);
    for (let from = 0; from < futures[at].length; from += 16 * SLICE_STATES) {
      fillFutures(levels[at], sizes, futures[at].subarray(from, from + 16 * SLICE_STATES), from, futures[at + 1]);
      yield;
    }
  }
  return { levels, futures };
}

function fillFutures(
  { starts, arcs }: Level,
  sizes: number[],
  part: Int16Array,
  from: number,
  after: Int16Array,
): void {
  for (let at = 0; at < part.length && from + at + 1 < starts.length; at++) {
    let most = UNREACHABLE;
    for (let arc = starts[from + at]; arc < starts[from + at + 1]; arc++) {
      const next = arcs[2 * arc + 1];
      most = Math.max(most, sizes[arcs[2 * arc]] + (next === FINISHED ? 0 : after[next]));
    }
    part[at] = most;
  }
}

/** The outlets of a choice, as one number that is the same in both specs. It is 0 for none. */
const outletsOf = (choice: Choice): number =>
  choice.places.slice(0, sizeOf(choice)).reduce((code, place) => 256 * code + place + 1, 0);

/** A state is the exact spec's, with the relaxation's state in the word `nodeWord`, which the exact spec leaves alone. */
function intersection(exact: Spec, { levels, futures }: Relaxation, nodeWord: number): Spec {
  const outlets = levels.map(({ transition }) => transition.choices.map(outletsOf));
  /** Where a choice of outlets leads from a state of the relaxation, if it leads anywhere. */
  function follow(at: number, node: number, chosen: number): number | undefined {
    const { starts, arcs } = levels[at];
    for (let arc = starts[node]; arc < starts[node + 1]; arc++)
      if (outlets[at][arcs[2 * arc]] === chosen) return arcs[2 * arc + 1];
    return undefined;
  }
  function canIdle(from: number, first: number): boolean {
    let node: number | undefined = first;
    for (let at = from; node !== undefined && node !== FINISHED; at++) node = follow(at, node, 0);
    return node === FINISHED;
  }
  function* transitions(): Generator<Transition> {
    let next = 0;
    for (const inner of exact.transitions()) {
      const at = next++;
      const choices = inner.choices.map((choice) => ({ ...choice, outlets: outletsOf(choice) }));
      yield {
        step: inner.step,
        choices,
        firsts: inner.firsts,
        kindOf: (state, words) => inner.kindOf(state, words),
        apply(state, choice: (typeof choices)[number], words) {
          const node = follow(at, words[nodeWord], choice.outlets);
          if (node === undefined || (node !== FINISHED && futures[at + 1][node] < 0)) return DEAD;
          words[nodeWord] = node;
          const outcome = inner.apply(state, choice, words);
          if (outcome === FINISHES) return canIdle(at + 1, node) ? FINISHES : DEAD;
          return node === FINISHED ? DEAD : outcome;
        },
      };
    }
  }
  return { stateBytes: 4 * nodeWord + 5, transitions };
}

export interface BestWalk {
  /** Empty unless a walk was found with more edges than the floor. */
  readonly edges: Edge[];
  /** No walk has more edges than this. */
  readonly most: number;
}

/** Sweeps with at most `width` states in a layer, for a walk of more than `floor` edges. */
export function* bestWalk(
  exact: Spec,
  relaxation: Relaxation,
  floor: number,
  width: number,
  makeRoom: (bytes: number) => void,
): Generator<void, BestWalk> {
  const nodeWord = Math.ceil(exact.stateBytes / 4);
  /** For each step, two numbers for each state after it: the state before, and the choice, of the best walk there. */
  const ways: { transition: Transition; back: Int32Array }[] = [];
  let finish: { at: number; state: number; choice: number } | undefined;
  let [best, most, bytes] = [floor, floor, 0];
  let values: number[] = [0];
  let [reached, back]: number[][] = [];
  yield* sweep(intersection(exact, relaxation, nodeWord), {
    begin(transition) {
      const at = ways.push({ transition, back: new Int32Array(0) }) - 1;
      const sizes = transition.choices.map(sizeOf);
      [reached, back] = [[], []];
      return (state, choice, next) => {
        const value = values[state] + sizes[choice];
        if (next === FINISHED) {
          if (value > best) [best, finish] = [value, { at, state, choice }];
        } else if (next === reached.length || value > reached[next]) {
          reached[next] = value;
          back[2 * next] = state;
          back[2 * next + 1] = choice;
        }
      };
    },
    end(_, target) {
      const futures = relaxation.futures[ways.length];
      const bounds = Int32Array.from(reached).map(
        (value, state) => value + futures[target.records[state * target.keyWords + nodeWord]],
      );
      const sorted = bounds.toSorted();
      const beam = sorted.subarray(-width);
      const lowest = beam[0];
      let ties = beam.lastIndexOf(lowest) + 1;
      most = Math.max(most, sorted.at(-width - 1) ?? most);
      const kept = target.retain(
        (state) => bounds[state] > best && (bounds[state] > lowest || (bounds[state] === lowest && ties-- > 0)),
      );
      values = kept.map((state) => reached[state]);
      ways[ways.length - 1].back = new Int32Array(2 * kept.length).map((_, at) => back[2 * kept[at >> 1] + (at & 1)]);
      bytes += 8 * kept.length;
    },
    makeRoom: (states, more) => makeRoom(bytes + more + 40 * states),
  });

  const edges: Edge[] = [];
  for (let { at = -1, state = 0, choice = 0 } = finish ?? {}; at >= 0; at--) {
    const { step, choices } = ways[at].transition;
    for (const place of choices[choice].places.slice(0, sizeOf(choices[choice])))
      edges.push([step.vertex, step.outlets[place].target]);
    if (at > 0) [state, choice] = ways[at - 1].back.subarray(2 * state);
  }
  return { edges, most: Math.max(most, best) };
}
