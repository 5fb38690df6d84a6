// The twin of assembly/attempts.ts. It can also follow tables with pairings, which that cannot.

import { lowest } from "../../graph/bits.js";
import { Random } from "../../runtime/random.js";
import type { AttemptPlan, AttemptStep, Attempts } from "../attempts.js";

/** Tables that know each attempt's pairing, and so never let a short cycle close. */
export interface Pairings {
  /** Moves on to a step, and gives the weights of the layer after it. */
  enter(step: number): Float32Array;
  /** The place among those weights that an option leads to, or -1. */
  stateAfter(attempt: number, option: number, pattern: number): number;
  advance(attempt: number, option: number): void;
}

/** How many cells a weight is divided into, from 2^30 up to 2^31. `bits` is the weight's bits as a float. */
const cellsOf = (bits: number): number => ((bits & 0x7fffff) | 0x800000) << 7;

const CELLS_A_UNIT = /* @__PURE__ */ Float64Array.from({ length: 256 }, (_, exponent) => 2 ** (157 - exponent));

/** How many of that weight's cells make up one unit of weight. */
const cellsAUnit = (bits: number): number => CELLS_A_UNIT[bits >>> 23];

/** True with exactly this probability. It settles a successor's last cell, which the successor only partly fills. */
export function chance(probability: number, random: Random): boolean {
  for (let rest = probability; rest > 0; ) {
    rest *= 2 ** 32;
    const [drawn, whole] = [random.next() >>> 0, Math.floor(rest)];
    if (drawn !== whole) return drawn < whole;
    rest -= whole;
  }
  return false;
}

// An attempt's record.
const FIRST = 0;
const SECOND = 1;
const WEIGHT = 2;
const CELL = 3;
const UNTRIED = 4;
const OPTION = 5;
const NEXT_WEIGHT = 6;
const RECORD = 8;

class TsAttempts implements Attempts {
  readonly weights: readonly Float32Array[];
  readonly choices: Uint16Array;
  readonly live: Int32Array;
  private readonly plan: AttemptPlan;
  private readonly pairings: Pairings | undefined;
  private readonly records: Int32Array;
  private readonly floats: Float32Array;
  private readonly farEnds: Uint16Array;
  private readonly undecided: Int32Array;
  private readonly states: Int32Array;
  private readonly fetched: Float32Array;
  private random = new Random(0);
  private ordinal = 0;
  private count = 0;

  constructor(plan: AttemptPlan, pairings: Pairings | undefined) {
    const { steps, vertices, size } = plan;
    this.plan = plan;
    this.pairings = pairings;
    this.weights = pairings ? [] : steps.map(({ patterns }) => new Float32Array(patterns));
    this.choices = new Uint16Array(steps.length * size);
    this.live = new Int32Array(size);
    this.records = new Int32Array(RECORD * size);
    this.floats = new Float32Array(this.records.buffer);
    this.farEnds = new Uint16Array(pairings ? 0 : vertices * size);
    this.undecided = new Int32Array(size);
    this.states = new Int32Array(size);
    this.fetched = new Float32Array(size);
  }

  begin(weight: number, random: readonly number[]): void {
    const { farEnds, live, floats } = this;
    const { vertices, size } = this.plan;
    for (let vertex = 0; vertex < vertices && vertex < farEnds.length; vertex++) farEnds[vertex] = vertex;
    for (let filled = vertices; filled < farEnds.length; filled *= 2) farEnds.copyWithin(filled, 0, filled);
    this.records.fill(0);
    for (let attempt = 0; attempt < size; attempt++) {
      live[attempt] = attempt;
      floats[RECORD * attempt + WEIGHT] = weight;
    }
    this.random = new Random(random);
    this.ordinal = 0;
    this.count = size;
  }

  step(scale: number): number {
    const { records, live, undecided, random, count } = this;
    const step = this.plan.steps[this.ordinal];
    const weights = this.pairings?.enter(this.ordinal) ?? this.weights[this.ordinal];
    const [one, other] = step.transitions;
    const words = (one.kindOf.length + 31) >> 5;
    for (let at = 0; at < count; at++) {
      const cells = cellsOf(records[RECORD * live[at] + WEIGHT]);
      let cell = random.next() >>> 1;
      while (cell >= cells) cell = random.next() >>> 1;
      records[RECORD * live[at] + CELL] = cell;
    }
    for (let word = 0; word < words; word++) {
      let left = 0;
      for (let at = 0; at < count; at++) {
        const record = RECORD * live[at];
        const allowed =
          one.allowed[records[record + FIRST] * words + word] & other.allowed[records[record + SECOND] * words + word];
        records[record + UNTRIED] = allowed;
        undecided[left] = live[at];
        left += ((allowed | -allowed) & ~records[record + CELL]) >>> 31;
      }
      while (left > 0) left = this.tryOptions(step, weights, scale, word, left);
    }
    this.count = this.advance(step, scale);
    this.ordinal++;
    return this.count;
  }

  private tryOptions(
    { transitions, rows }: AttemptStep,
    weights: Float32Array,
    scale: number,
    word: number,
    count: number,
  ): number {
    const { records, floats, undecided, states, fetched, pairings } = this;
    const { next: firsts, kindOf: firstKindOf, kinds: firstKinds } = transitions[0];
    const { next: seconds, kindOf: secondKindOf, kinds: secondKinds } = transitions[1];
    for (let at = 0; at < count; at++) {
      const record = RECORD * undecided[at];
      const untried = records[record + UNTRIED];
      const option = 32 * word + lowest(untried);
      records[record + UNTRIED] = untried & (untried - 1);
      records[record + OPTION] = option;
      const pattern =
        rows[firsts[records[record + FIRST] * firstKinds + firstKindOf[option]]] +
        seconds[records[record + SECOND] * secondKinds + secondKindOf[option]];
      states[at] = pairings ? pairings.stateAfter(undecided[at], option, pattern) : pattern;
    }
    for (let at = 0; at < count; at++) fetched[at] = states[at] < 0 ? 0 : weights[states[at]];
    let left = 0;
    for (let at = 0; at < count; at++) {
      const record = RECORD * undecided[at];
      const untried = records[record + UNTRIED];
      const cell = (records[record + CELL] - Math.ceil(fetched[at] * scale * cellsAUnit(records[record + WEIGHT]))) | 0;
      records[record + CELL] = cell;
      floats[record + NEXT_WEIGHT] = fetched[at];
      undecided[left] = undecided[at];
      left += ((untried | -untried) & ~cell) >>> 31;
    }
    return left;
  }

  private advance({ transitions, starts, joins }: AttemptStep, scale: number): number {
    const { records, floats, live, farEnds, choices, pairings, count } = this;
    const { vertices, size } = this.plan;
    const [one, other] = transitions;
    let kept = 0;
    for (let at = 0; at < count; at++) {
      const attempt = live[at];
      const record = RECORD * attempt;
      const option = records[record + OPTION];
      if (records[record + CELL] >= 0) continue;
      if (records[record + CELL] === -1) {
        const cells = floats[record + NEXT_WEIGHT] * scale * cellsAUnit(records[record + WEIGHT]);
        if (!chance(cells - (Math.ceil(cells) - 1), this.random)) continue;
      }
      records[record + FIRST] = one.next[records[record + FIRST] * one.kinds + one.kindOf[option]];
      records[record + SECOND] = other.next[records[record + SECOND] * other.kinds + other.kindOf[option]];
      records[record + WEIGHT] = records[record + NEXT_WEIGHT];
      choices[this.ordinal * size + attempt] = option;
      pairings?.advance(attempt, option);
      let isOpen = true;
      for (
        let end = starts[option], first = attempt * vertices;
        !pairings && isOpen && end < starts[option + 1];
        end += 2
      ) {
        const farA = farEnds[first + joins[end]];
        const farB = farEnds[first + joins[end + 1]];
        isOpen = farA !== joins[end + 1];
        farEnds[first + farA] = farB;
        farEnds[first + farB] = farA;
      }
      if (isOpen) live[kept++] = attempt;
    }
    return kept;
  }
}

export const tsAttempts = (plan: AttemptPlan, pairings?: Pairings): Attempts => new TsAttempts(plan, pairings);
