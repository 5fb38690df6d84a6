// A diagram of tours, with each state's number of ways to finish, which gives the tour of any ordinal.

import { KnightwiseError, unlessTooLarge } from "../../error.js";
import type { Edge } from "../../graph/edge-set.js";
import type { Drawing } from "../../instance/drawing.js";
import type { Instance } from "../../instance/instance.js";
import type { Budget } from "../../runtime/budget.js";
import type { MemoryBudget } from "../../runtime/memory.js";
import { grouped } from "../../words.js";
import type { Level } from "./diagram.js";
import { diagramOf, edgesOfChoice } from "./diagram.js";
import { FINISHED, finish, SLICE_STATES } from "./executor.js";
import { specOf } from "./leg-spec.js";
import type { SweepOrder } from "./order.js";
import { growthAhead, sweepOrderOf } from "./order.js";

/** Covers a state's entry in `starts`, its count, its share of the hash table, and a few arcs. */
const STATE_BYTES = 80;
/** The counts lie on V8's heap, which is smaller than the machine's memory. */
const MOST_STATES = 40_000_000;

/** An order's `cost` is rarely more than this many times the number of states that its sweep makes. */
const COST_A_STATE = 15;

export class CountedDiagram {
  private readonly instance: Instance;
  private readonly levels: readonly Level[];
  /** For each level and state, the number of ways to finish. */
  private readonly ways: bigint[][] = [];
  /** Caches `movesOf`, by level and choice. */
  private readonly moves: Edge[][][];

  private constructor(instance: Instance, levels: readonly Level[]) {
    this.instance = instance;
    this.levels = levels;
    this.moves = levels.map(() => []);
  }

  /** Throws `too-large` as soon as the diagram is seen to exceed the memory or `mostStates`. */
  static *of(
    order: SweepOrder,
    memory: MemoryBudget | undefined,
    mostStates = MOST_STATES,
  ): Generator<void, CountedDiagram> {
    const levels = yield* diagramOf(
      specOf(order),
      (states, arcBytes) => {
        if (states > mostStates)
          throw new KnightwiseError("too-large", `a decision diagram takes at most ${grouped(mostStates)} states`);
        memory?.require(STATE_BYTES * states + arcBytes);
      },
      (at, before, after) => growthAhead(order, at, before, after),
    );
    const diagram = new CountedDiagram(order.instance, levels);
    for (let at = levels.length - 1; at >= 0; at--) {
      const { starts, arcs } = levels[at];
      const counts: bigint[] = [];
      for (let state = 0; state + 1 < starts.length; state++) {
        let count = 0n;
        for (let arc = starts[state]; arc < starts[state + 1]; arc++) {
          const more = diagram.waysFrom(at + 1, arcs[2 * arc + 1]);
          if (more > 0n) count = count > 0n ? count + more : more;
        }
        counts.push(count);
        if (state % SLICE_STATES === 0) yield;
      }
      diagram.ways[at] = counts;
      memory?.keep((counts.length * (counts[0] ?? 0n).toString(16).length) / 2);
    }
    return diagram;
  }

  /** The number of loops, or of paths without direction. */
  get total(): bigint {
    return this.ways[0][0];
  }

  /** Puts one tour's moves in a drawing. Each ordinal below the total has a tour of its own. */
  draw(ordinal: bigint, drawing: Drawing): void {
    drawing.clear();
    for (let at = 0, state = 0; state !== FINISHED; at++) {
      const { starts, arcs } = this.levels[at];
      let arc = starts[state];
      for (; ; arc++) {
        const ways = this.waysFrom(at + 1, arcs[2 * arc + 1]);
        if (ordinal < ways) break;
        ordinal -= ways;
      }
      for (const [a, b] of this.movesOf(at, arcs[2 * arc])) drawing.add(a, b);
      state = arcs[2 * arc + 1];
    }
  }

  private waysFrom(at: number, state: number): bigint {
    return state === FINISHED ? 1n : (this.ways[at]?.[state] ?? 0n);
  }

  /** The board's moves that a choice stands for. */
  private movesOf(at: number, choice: number): Edge[] {
    const { vertex } = this.levels[at].transition.step;
    this.moves[at][choice] ??= edgesOfChoice(this.levels[at], choice).flatMap(
      ([target, ordinal]): Edge[] =>
        this.instance.voltages?.movesOf(vertex, target, ordinal) ?? (target === undefined ? [] : [[vertex, target]]),
    );
    return this.moves[at][choice];
  }
}

/** Undefined unless the instance has a narrow order, and its diagram has at most `mostStates` states. */
export function smallDiagramOf(
  instance: Instance,
  mostStates: number,
  budget: Budget,
  memory?: MemoryBudget,
): CountedDiagram | undefined {
  const order = sweepOrderOf(instance, () => true);
  if (!order || order.cost > COST_A_STATE * mostStates) return undefined;
  memory?.require(STATE_BYTES * Math.min(mostStates, order.cost));
  return unlessTooLarge(() => finish(CountedDiagram.of(order, undefined, mostStates), budget));
}
