// A wide sweep that is kept whole, as a decision diagram: its paths from the first state to the finish are the tours.
// With each state's number of ways to finish, it tallies the tours by their edges, and gives the tour of any ordinal.

import type { MemoryBudget } from "../../runtime/memory.js";
import type { SweepOrder } from "./order.js";
import type { Swept } from "./swept.js";
import { addTo, moveKey, newSwept } from "./swept.js";
import { growthAhead } from "./wide.js";
import { Layer } from "./wide-layer.js";
import type { Choice, WideStep } from "./wide-steps.js";
import { advance, ENDING, FINISHED, firstLayer, SLICE_STATES, stepsOf } from "./wide-steps.js";

interface Level {
  readonly step: WideStep;
  /** A state's arcs are those from `starts[state]` up to `starts[state + 1]`. */
  readonly starts: Int32Array;
  /** Two numbers an arc: its choice, and the state that it leads to. */
  readonly arcs: Int32Array;
  /** Each state's number of ways to finish. */
  backwardCounts: bigint[];
}

export interface Diagram {
  readonly order: SweepOrder;
  readonly levels: readonly Level[];
  readonly total: bigint;
}

/** A state's start, its counts and its share of the hash table; and a few arcs. */
const STATE_BYTES = 80;
/** The counts lie on V8's heap, which is smaller than the machine's memory. */
const MOST_STATES = 40_000_000;

const backwardCountOf = (levels: readonly Level[], at: number, state: number): bigint =>
  state === FINISHED ? 1n : (levels[at]?.backwardCounts[state] ?? 0n);

/** It throws `too-large` as soon as it is seen not to fit. */
export function* diagramOf(order: SweepOrder, memory: MemoryBudget): Generator<void, Diagram> {
  const levels: Level[] = [];
  let layer = firstLayer(order);
  let [states, arcBytes] = [0, 0];
  const makeRoom = (more: number): void =>
    memory.require(states + more > MOST_STATES ? Infinity : STATE_BYTES * (states + more) + arcBytes);
  for (const step of stepsOf(order)) {
    const source = layer;
    const starts = new Int32Array(source.count + 1);
    let arcs = new Int32Array(4 * source.count);
    let used = 0;
    // The layers' own counts are not needed, so they get no limbs.
    source.finish();
    layer = new Layer(source.keyWords, 0, () => makeRoom(2 * layer.count));
    for (let from = 0; from < source.count; from += SLICE_STATES) {
      advance(source, [from, Math.min(source.count, from + SLICE_STATES)], step, layer, true, (state, choice, next) => {
        if (used === arcs.length) {
          const full = arcs;
          arcs = new Int32Array(2 * used);
          arcs.set(full);
        }
        starts[state + 1]++;
        arcs[used++] = choice;
        arcs[used++] = next;
      });
      yield;
    }
    for (let state = 0; state < source.count; state++) starts[state + 1] += starts[state];
    states += source.count;
    arcBytes += 4 * used;
    makeRoom(layer.count * growthAhead(order, levels.length, source, layer));
    levels.push({ step, starts, arcs: arcs.slice(0, used), backwardCounts: [] });
  }

  for (let at = levels.length - 1; at >= 0; at--) {
    const { starts, arcs, backwardCounts } = levels[at];
    for (let state = 0; state + 1 < starts.length; state++) {
      let count = 0n;
      for (let arc = starts[state]; arc < starts[state + 1]; arc++) {
        const more = backwardCountOf(levels, at + 1, arcs[2 * arc + 1]);
        if (more > 0n) count = count > 0n ? count + more : more;
      }
      backwardCounts.push(count);
      if (state % SLICE_STATES === 0) yield;
    }
    memory.keep((backwardCounts.length * (backwardCounts[0] ?? 0n).toString(16).length) / 2);
  }
  return { order, levels, total: levels[0].backwardCounts[0] };
}

/** Tells `onChoice` how many tours make each choice of each vertex. */
export function* countChoices(
  { levels }: Diagram,
  onChoice: (vertex: number, choice: Choice, tours: bigint) => void,
): Generator<void, void> {
  let counts = [1n];
  for (const [at, { step, starts, arcs, backwardCounts }] of levels.entries()) {
    const later = new Array<bigint>(levels[at + 1]?.backwardCounts.length ?? 0).fill(0n);
    const tours = step.choices.map(() => 0n);
    for (const [state, count] of counts.entries()) {
      for (let arc = starts[state]; arc < starts[state + 1] && backwardCounts[state] > 0n; arc++) {
        const next = arcs[2 * arc + 1];
        const ways = backwardCountOf(levels, at + 1, next);
        if (ways === 0n) continue;
        tours[arcs[2 * arc]] += count * ways;
        if (next !== FINISHED) later[next] += count;
      }
      if (state % SLICE_STATES === 0) yield;
    }
    for (const [place, choice] of step.choices.entries()) onChoice(step.vertex, choice, tours[place]);
    counts = later;
  }
}

/** For a graph without parallel edges. */
export function* tallyOf(diagram: Diagram): Generator<void, Swept> {
  const { grid } = diagram.order.instance.graph;
  const swept = { ...newSwept(), total: diagram.total };
  yield* countChoices(diagram, (vertex, { edges }, tours) => {
    for (const [target] of edges) {
      if (target === ENDING) addTo(swept.byEnd, vertex, tours);
      else addTo(swept.byMove, moveKey(grid, vertex, target), tours);
    }
  });
  return swept;
}

/** Tells `onChoice` the choices of one tour. Each ordinal below the total has its own. */
export function followTour(
  { levels }: Diagram,
  ordinal: bigint,
  onChoice: (vertex: number, choice: Choice) => void,
): void {
  for (let at = 0, state = 0; state !== FINISHED; at++) {
    const { step, starts, arcs } = levels[at];
    let arc = starts[state];
    for (; ; arc++) {
      const ways = backwardCountOf(levels, at + 1, arcs[2 * arc + 1]);
      if (ordinal < ways) break;
      ordinal -= ways;
    }
    onChoice(step.vertex, step.choices[arcs[2 * arc]]);
    state = arcs[2 * arc + 1];
  }
}
