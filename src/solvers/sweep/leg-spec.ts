// The sweep's spec for tours through waypoints (legs/terminals.ts). It is that of spec.ts, except that a piece of path
// stops at a terminal, and its other end then remembers which. Two pieces from terminals may meet only if those are next
// to each other in the order. An end of the tour leads to the dummy, which is terminal 0.
//
// Every terminal gets two legs, so either each leg is made once, or every other leg is made twice. The state's last byte
// counts the ends, and its top bit tells whether leg 0 has been made.

import { DUMMY, legBetween, terminalsOf } from "../legs/terminals.js";
import type { SweepOrder } from "./order.js";
import type { Choice, Step } from "./schedule.js";
import { choicesOf, ENDING, endRuleOf, Schedule } from "./schedule.js";
import type { Needs, Spec, Transition } from "./spec.js";
import { DEAD, END, FINISHES, FULL, GOES_ON, MATE, needsAfter, StepTransition, tourSpec, UNTOUCHED } from "./spec.js";

/** A slot's byte is `TERMINAL + n` if its piece leads to terminal n. A terminal's own slot has `END` after one edge. */
const TERMINAL = 64;
const HAS_FIRST_LEG = 128;

class LegTransition extends StepTransition {
  /** The code of the terminal that is the step's vertex, and of the one in each slot after the step; or 0. */
  private readonly own: number;
  private readonly terminalIn = new Uint8Array(TERMINAL);
  private readonly count: number;
  /** The number of ends that a tour has, if this is the last step. */
  private readonly lastEnds: number | undefined;

  constructor(step: Step, needs: Needs, codeOf: ReadonlyMap<number, number>, lastEnds: number | undefined) {
    super(step, choicesOf(step.outlets, step.end), needs);
    this.own = codeOf.get(step.vertex) ?? 0;
    for (const { slot, target } of this.step.outlets) this.terminalIn[slot] = codeOf.get(target) ?? 0;
    this.count = codeOf.size;
    this.lastEnds = lastEnds;
  }

  apply(codes: Uint8Array, { slots }: Choice): number {
    const { own, terminalIn, lastEnds } = this;
    const last = codes.length - 1;
    let near = own || codes[this.step.slot];
    codes[this.step.slot] = UNTOUCHED;
    for (let at = 0; at < slots.length; at++) {
      const slot = slots[at];
      let far = TERMINAL;
      if (slot === ENDING) {
        if (codes[last]++ & 2) return DEAD;
      } else {
        const code = codes[slot];
        if (code === FULL || near === MATE + slot) return DEAD;
        far = terminalIn[slot] || code || MATE + slot;
        codes[slot] = terminalIn[slot] !== 0 && code === UNTOUCHED ? END : FULL;
      }
      if (near === UNTOUCHED) near = far;
      else if (!this.link(codes, near, far)) return DEAD;
    }
    if (!this.meetsNeeds(codes)) return DEAD;
    if (lastEnds === undefined) return GOES_ON;
    return codes[last] === HAS_FIRST_LEG + lastEnds ? FINISHES : DEAD;
  }

  /** Makes two far ends the ends of one piece. False if they are terminals that no leg joins. */
  private link(codes: Uint8Array, one: number, other: number): boolean {
    if (one < TERMINAL) codes[one - MATE] = other;
    if (other < TERMINAL) codes[other - MATE] = one;
    if (one < TERMINAL || other < TERMINAL) return true;
    const leg = legBetween(one - TERMINAL, other - TERMINAL, this.count);
    if (leg !== 0) return leg > 0;
    codes[codes.length - 1] ^= HAS_FIRST_LEG;
    return codes[codes.length - 1] >= HAS_FIRST_LEG;
  }
}

/** The drawings whose waypoints are in order. Each is one directed tour. */
function legSpec({ instance, vertices, width }: SweepOrder): Spec {
  const codeOf = new Map(terminalsOf(instance).map((square, at) => [square, TERMINAL + at]));
  const ends = codeOf.has(DUMMY) ? 2 : 0;
  function* transitions(): Generator<Transition> {
    const endRule = endRuleOf(instance);
    const schedule = new Schedule(instance, endRule);
    for (const vertex of vertices) {
      const step = schedule.take(vertex);
      yield new LegTransition(
        step,
        needsAfter(step, schedule, endRule),
        codeOf,
        vertex === vertices.at(-1) ? ends : undefined,
      );
    }
  }
  return { stateBytes: width + 1, transitions };
}

/** The spec of an instance's drawings, with waypoints or without. */
export const specOf = (order: SweepOrder): Spec =>
  order.instance.features.includes("through") ? legSpec(order) : tourSpec(order);
