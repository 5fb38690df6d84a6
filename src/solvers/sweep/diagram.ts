// A sweep that keeps every layer and arc is a decision diagram. Each walk from the first state to the finish is one
// tour, or one path of a `pathSpec`.

import { sweep } from "./executor.js";
import type { Spec, Transition } from "./spec.js";

export interface Level {
  readonly transition: Transition;
  /** A state's arcs are those from `starts[state]` up to `starts[state + 1]`. */
  readonly starts: Int32Array;
  /** Two numbers an arc: its choice, and the state of the next level that it leads to, or `FINISHED`. */
  readonly arcs: Int32Array;
}

/** Throws unless a diagram of this many states, and this many bytes of arcs, fits. */
export type RoomCheck = (states: number, arcBytes: number) => void;

/** `growth` forecasts the ratio of the largest layer to the current one, so that `makeRoom` can refuse early. */
export function* diagramOf(
  spec: Spec,
  makeRoom: RoomCheck,
  growth: (at: number, before: number, after: number) => number = () => 0,
): Generator<void, Level[]> {
  const levels: Level[] = [];
  let level: Level;
  let [states, arcBytes, used] = [0, 0, 0];
  yield* sweep(spec, {
    begin(transition, { count }) {
      const starts = new Int32Array(count + 1);
      let arcs = new Int32Array(4 * count);
      [level, used] = [{ transition, starts, arcs }, 0];
      return (state, choice, next) => {
        if (used === arcs.length) {
          arcs = new Int32Array(2 * used);
          arcs.set(level.arcs);
          level = { transition, starts, arcs };
        }
        starts[state + 1]++;
        arcs[used++] = choice;
        arcs[used++] = next;
      };
    },
    end(source, target) {
      for (let state = 0; state < source.count; state++) level.starts[state + 1] += level.starts[state];
      states += source.count;
      arcBytes += 4 * used;
      makeRoom(states + target.count * growth(levels.length, source.count, target.count), arcBytes);
      levels.push({ ...level, arcs: level.arcs.slice(0, used) });
    },
    makeRoom: (more) => makeRoom(states + more, arcBytes),
  });
  return levels;
}

/** The edges of one of a level's choices, each as its target and ordinal. An ending has no target. */
export function edgesOfChoice({ transition }: Level, choice: number): [target: number | undefined, ordinal: number][] {
  const { outlets } = transition.step;
  return transition.choices[choice].places.map((place) => [outlets[place]?.target, outlets[place]?.ordinal ?? 0]);
}
