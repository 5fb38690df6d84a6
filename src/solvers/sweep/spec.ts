// A sweep counts tours without making them. It takes the vertices in order (schedule.ts) and gives each its two edges.
// The edges chosen so far form pieces of path, and the rest of the graph sees only how those meet the frontier. So
// partial tours that look alike there are merged into one state, and only their number is kept. These two, on a plain
// grid, have the same state: the frontier a b c d has degrees 1 0 0 1, and one piece joins a to d.
//
//   a  b  c  d      a  b  c  d
//   |        |      |        |
//   o  o--o  o      o  o--o--o
//   |  |  |  |      |  |
//   o  o  o  o      o  o--o--o
//   |  |  |  |      |        |
//   o--o  o--o      o--o--o--o
//
// This file says what a state is, and what each choice of edges does to it. A state has a byte for each slot: how many
// edges the slot's vertex has and, if it has one, where the other end of its piece is. A last byte counts the ends that
// the tour has been given, or for a cycle of a quotient holds the parity of its odd edges.

import { NO_EDGES } from "../../graph/edge-set.js";
import type { Graph } from "../../graph/graph.js";
import type { SweepOrder } from "./order.js";
import type { Choice, EndRule, Step } from "./schedule.js";
import { choicesOf, ENDING, endRuleOf, Schedule } from "./schedule.js";

/**
 * A slot's byte: no edge; two edges; one edge, on a piece that leads to an end of the tour or to slot `code - MATE`.
 */
export const [UNTOUCHED, FULL, END, MATE] = [0, 1, 2, 3];

/** The outcomes of making a choice in a state. */
export const [DEAD, GOES_ON, FINISHES] = [0, 1, 2];

/** A step as an executor takes it. */
export interface Transition {
  readonly step: Step;
  readonly choices: readonly Choice[];
  /**
   * The choices that suit a state are those from `firsts[kind]` up to `firsts[kind + 1]`, where `kindOf` gives `kind`.
   */
  readonly firsts: readonly number[];
  kindOf(state: Uint8Array, words: Uint32Array): number;
  /** Changes a state in place, and returns `DEAD`, `GOES_ON` or `FINISHES`. `words` is another view of the state. */
  apply(state: Uint8Array, choice: Choice, words: Uint32Array): number;
}

export interface Spec {
  /** The least size of a state. An executor may pad it. The first state is all zeros. */
  readonly stateBytes: number;
  transitions(): Iterable<Transition>;
}

const [CLOSES_LOOP, JOINS_ENDS] = [3, 4];

/** Gives the vertex in slot `own` its edges to some slots, and so joins up to two pieces. */
function join(codes: Uint8Array, own: number, slots: readonly number[]): number {
  // The far ends of the two pieces that meet on the vertex.
  let a = codes[own];
  let b = UNTOUCHED;
  codes[own] = UNTOUCHED;
  if (slots.length === 0) return GOES_ON;
  let outcome = GOES_ON;
  for (let at = 0; at < slots.length; at++) {
    const slot = slots[at];
    if (slot === ENDING ? codes[codes.length - 1]++ === 2 : codes[slot] === FULL) return DEAD;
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

/** Slots whose vertices have so few moves left after a step that they must now have an edge, or both. */
export interface Needs {
  readonly needOne: readonly number[];
  readonly needBoth: readonly number[];
}

export function needsAfter(step: Step, schedule: Schedule, endRule: (vertex: number) => EndRule): Needs {
  const withLeft = (left: number): number[] =>
    step.outlets
      .filter(({ target }) => schedule.ahead(target).length + Number(endRule(target) !== "never") === left)
      .map(({ slot }) => slot);
  return { needOne: withLeft(1), needBoth: withLeft(0) };
}

/** A step whose choices go by how many edges its vertex still needs. */
export abstract class StepTransition implements Transition {
  readonly step: Step;
  readonly choices: readonly Choice[];
  readonly firsts: readonly number[];
  private readonly needs: Needs;

  constructor(step: Step, byNeed: readonly Choice[][], needs: Needs) {
    this.step = step;
    this.choices = byNeed.flat();
    this.firsts = [0, 1, 2, 3].map((need) => byNeed.slice(0, need).flat().length);
    this.needs = needs;
  }

  kindOf(codes: Uint8Array): number {
    const code = codes[this.step.slot];
    return code === UNTOUCHED ? 2 : code === FULL ? 0 : 1;
  }

  abstract apply(codes: Uint8Array, choice: Choice): number;

  protected meetsNeeds(codes: Uint8Array): boolean {
    const { needOne, needBoth } = this.needs;
    for (let at = 0; at < needOne.length; at++) if (codes[needOne[at]] === UNTOUCHED) return false;
    for (let at = 0; at < needBoth.length; at++) if (codes[needBoth[at]] !== FULL) return false;
    return true;
  }
}

interface Bounds extends Needs {
  /** Whether a state whose last piece has just been completed is a whole answer. */
  isWhole(codes: Uint8Array, outcome: number): boolean;
}

class PairingTransition extends StepTransition {
  private readonly bounds: Bounds;

  constructor(step: Step, byNeed: readonly Choice[][], bounds: Bounds) {
    super(step, byNeed, bounds);
    this.bounds = bounds;
  }

  apply(codes: Uint8Array, { slots, isOdd }: Choice): number {
    const outcome = join(codes, this.step.slot, slots);
    if (outcome === DEAD) return DEAD;
    if (isOdd) codes[codes.length - 1] ^= 1;
    if (outcome !== GOES_ON) return this.bounds.isWhole(codes, outcome) ? FINISHES : DEAD;
    return this.meetsNeeds(codes) ? GOES_ON : DEAD;
  }
}

/** The Hamiltonian cycles or paths of an instance, without direction. */
export function tourSpec({ instance, vertices, width }: SweepOrder, endRule = endRuleOf(instance)): Spec {
  const [finishing, lastByte] =
    instance.anchor === undefined ? [JOINS_ENDS, 2] : [CLOSES_LOOP, Number(instance.voltages?.wantsOdd === true)];
  function* transitions(): Generator<Transition> {
    const schedule = new Schedule(instance, endRule);
    const canBeFull = (vertex: number): boolean =>
      endRule(vertex) !== "must" && !schedule.ahead(vertex).some((next) => instance.required.has(vertex, next));
    for (const vertex of vertices) {
      const step = schedule.take(vertex);
      const { held } = schedule.slots;
      // A tour can finish here only if every vertex that is left is on the frontier, and may have had both its edges.
      const lastSlots = schedule.unseen === 0 && [...held.keys()].every(canBeFull) && [...held.values()];
      yield new PairingTransition(step, choicesOf(step.outlets, step.end), {
        ...needsAfter(step, schedule, endRule),
        isWhole: (codes, outcome) =>
          outcome === finishing &&
          codes[codes.length - 1] === lastByte &&
          lastSlots !== false &&
          lastSlots.every((slot) => codes[slot] === FULL),
      });
    }
  }
  return { stateBytes: width + 1, transitions };
}

/**
 * The paths of at least one edge among `vertices`, or the loops, which need not visit them all. `width` is the most slots
 * in use. The bytes between the slots and the last byte are left alone.
 */
export function pathSpec(graph: Graph, vertices: readonly number[], width: number, closed = false): Spec {
  const isWhole = (codes: Uint8Array, outcome: number): boolean =>
    outcome === (closed ? CLOSES_LOOP : JOINS_ENDS) && codes.every((code, slot) => code < END || slot >= width);
  function* transitions(): Generator<Transition> {
    const schedule = new Schedule({ graph, required: NO_EDGES }, () => (closed ? "never" : "may"));
    for (const vertex of vertices) {
      const step = schedule.take(vertex);
      const [none, ones, twos] = choicesOf(step.outlets, step.end);
      yield new PairingTransition(step, [none, ones, [...none, ...twos]], { needOne: [], needBoth: [], isWhole });
    }
  }
  return { stateBytes: width + 1, transitions };
}
