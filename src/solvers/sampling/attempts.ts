// An attempt walks the layers from the first to the last, and chooses each step's edges by the weights, which draws a
// uniform 2-factor. It is abandoned as soon as a short cycle closes, so the attempts that finish are uniform tours.
//
// A round makes many attempts side by side. Their weights are then fetched from memory together, which is several times
// as fast as one after another.

import { lowest } from "../../graph/bits.js";
import type { Budget } from "../../runtime/budget.js";
import type { Random } from "../../runtime/random.js";
import { endsOf } from "../two-factor/network.js";
import type { Table } from "./layers.js";
import type { PairedTable, Pairer } from "./paired-layers.js";
import type { TablePlan } from "./plan.js";
import { NONE } from "./transitions.js";
import { cellsAUnit, cellsOf, chance } from "./weights.js";

/** A round has about this many vertices in all its attempts. */
const ROUND_VERTICES = 2 ** 17;
/** Successors' weights are fetched for this many attempts at once, few enough to stay in the nearest cache. */
const GROUP = 64;

// An attempt's record: the codes of its pattern's two halves, and the bits of its weight as a float. With pairings it
// also has the set of its paths' ends, and the rank of their pairing.
const FIRST = 0;
const SECOND = 1;
const WEIGHT = 2;
const ENDS = 3;
const RANK = 4;
const RECORD = 5;

export class Attempts {
  /** How many attempts a round has. */
  readonly size: number;
  private readonly plan: TablePlan;
  private readonly tableAt: (layer: number) => Table;
  /** The tables before and after the step at hand. */
  private before: Table;
  private after: Table;
  private readonly pairer: Pairer | undefined;
  private readonly vertices: number;
  /** For each step and option, the vertices of its edges, two by two; without the edge that closes the whole cycle. */
  private readonly joins: readonly (readonly (readonly number[])[])[];
  private readonly records: Int32Array;
  /** For each attempt and each end of a path, the path's other end. A vertex with no edge is its own far end. */
  private readonly farEnds: Uint16Array;
  private readonly choices: Uint16Array;
  private readonly live: Int32Array;
  /** The successors of a group of attempts: each one's index in the next layer's weights, its option and its weight. */
  private readonly states: Int32Array;
  private readonly options: Int32Array;
  private readonly weights: Float32Array;
  private readonly weightBits: Int32Array;
  private readonly groupEnds = new Int32Array(GROUP);

  /** With a `pairer`, `tableAt` must come from its `pair`. */
  constructor(plan: TablePlan, tableAt: (layer: number) => Table, pairer?: Pairer, size?: number) {
    const { network, steps } = plan;
    this.plan = plan;
    this.tableAt = tableAt;
    this.before = this.after = tableAt(0);
    this.pairer = pairer;
    this.vertices = network.degrees.length;
    this.size = size ?? Math.ceil(ROUND_VERTICES / Math.max(this.vertices, 64));
    this.joins = steps.map(({ options }) => options.map((edges) => edges.flatMap((edge) => endsOf(network, edge))));
    for (const ends of this.joins[steps.length - 1]) (ends as number[]).length -= 2;
    this.records = new Int32Array(RECORD * this.size);
    this.farEnds = new Uint16Array(this.vertices * this.size);
    this.choices = new Uint16Array(steps.length * this.size);
    this.live = new Int32Array(this.size);
    const room = GROUP * steps.reduce((most, { options }) => Math.max(most, options.length), 0) + 1;
    this.states = new Int32Array(room);
    this.options = new Int32Array(room);
    this.weights = new Float32Array(room);
    this.weightBits = new Int32Array(this.weights.buffer);
  }

  /** Returns the attempts that finished. They are valid until the next round. */
  round(random: Random, budget: Budget): Int32Array {
    const { live, records, farEnds, vertices, size } = this;
    this.after = this.tableAt(0);
    const [firstWeight] = new Int32Array(this.after.weights.buffer);
    for (let vertex = 0; vertex < vertices; vertex++) farEnds[vertex] = vertex;
    for (let filled = vertices; filled < farEnds.length; filled *= 2) farEnds.copyWithin(filled, 0, filled);
    records.fill(0);
    for (let attempt = 0; attempt < size; attempt++) {
      live[attempt] = attempt;
      records[RECORD * attempt + WEIGHT] = firstWeight;
    }
    let count = size;
    for (let step = 0; step < this.joins.length && count > 0; step++) {
      this.before = this.after;
      this.after = this.tableAt(step + 1);
      let kept = 0;
      for (let from = 0; from < count; from += GROUP) {
        const to = Math.min(count, from + GROUP);
        this.fetchWeights(this.listSuccessors(from, to));
        kept = this.choose(step, from, to, kept, random);
      }
      budget.tick(count);
      count = kept;
    }
    return live.subarray(0, count);
  }

  /** Writes each vertex's two edges in a finished attempt, from `2 * vertex` on. */
  writeLinks(attempt: number, links: Int32Array): void {
    const { steps, network } = this.plan;
    for (let step = 0; step < steps.length; step++) {
      for (const edge of steps[step].options[this.choices[step * this.size + attempt]]) {
        const a = 2 * network.near[edge];
        const b = a ^ (2 * network.across[edge]);
        links[a + 1] = links[a];
        links[b + 1] = links[b];
        links[a] = links[b] = edge;
      }
    }
  }

  /** Lists the successors of the live attempts from `from` up to `to`, and returns how many there are. */
  private listSuccessors(from: number, to: number): number {
    const { live, records, states, options, groupEnds } = this;
    const [one, other] = this.before.transitions;
    const { rows } = this.after.patterns;
    const { next: firsts, kindOf: firstKinds, allowed: firstAllows } = one;
    const { next: seconds, kindOf: secondKinds, allowed: secondAllows } = other;
    const words = (firstKinds.length + 31) >> 5;
    let count = 0;
    for (let at = from; at < to; at++) {
      const record = RECORD * live[at];
      const first = records[record + FIRST];
      const second = records[record + SECOND];
      const firstAt = first * one.kinds;
      const secondAt = second * other.kinds;
      const begin = count;
      for (let word = 0; word < words; word++) {
        for (
          let rest = firstAllows[first * words + word] & secondAllows[second * words + word];
          rest !== 0;
          rest &= rest - 1
        ) {
          const option = 32 * word + lowest(rest);
          options[count] = option;
          states[count++] = rows[firsts[firstAt + firstKinds[option]]] + seconds[secondAt + secondKinds[option]];
        }
      }
      if (this.pairer) count = this.withPairings(record, begin, count);
      groupEnds[at - from] = count;
    }
    return count;
  }

  /** Refines an attempt's successors from patterns to pairings. Drops those with a short cycle or no 2-factor. */
  private withPairings(record: number, from: number, to: number): number {
    const { records, states, options } = this;
    const { joins } = this.before as PairedTable;
    const { blocks } = this.after as PairedTable;
    let count = from;
    for (let at = from; at < to; at++) {
      const block = blocks[states[at]];
      if (block === blocks[states[at] + 1]) continue;
      const rank = (this.pairer as Pairer).follow(joins[options[at]], records[record + ENDS], records[record + RANK]);
      options[count] = options[at];
      states[count] = block + rank;
      if (rank !== NONE) count++;
    }
    return count;
  }

  private fetchWeights(count: number): void {
    const { states, weights } = this;
    const all = this.after.weights;
    for (let at = 0; at < count; at++) weights[at] = all[states[at]];
  }

  /** Takes a step in each attempt of a group. The survivors go in `live` from `kept` on. Returns the new `kept`. */
  private choose(step: number, from: number, to: number, kept: number, random: Random): number {
    const { live, records, weights, groupEnds } = this;
    const { scale } = this.before;
    for (let at = from, place = 0; at < to; place = groupEnds[at++ - from]) {
      const attempt = live[at];
      const weight = records[RECORD * attempt + WEIGHT];
      const cellsEach = scale * cellsAUnit(weight);
      const end = groupEnds[at - from];
      let cell = random.next() >>> 1;
      while (cell >= cellsOf(weight)) cell = random.next() >>> 1;
      let cells = 0;
      for (; place < end; place++) {
        cells = weights[place] * cellsEach;
        if (cell < cells) break;
        cell = (cell - Math.ceil(cells)) | 0;
      }
      const isChosen = place < end && (cell + 1 <= cells || chance(cells - cell, random));
      if (isChosen && this.advance(step, attempt, place)) live[kept++] = attempt;
    }
    return kept;
  }

  /** Moves an attempt to a successor. False if that closes a short cycle. */
  private advance(step: number, attempt: number, place: number): boolean {
    const { records, farEnds } = this;
    const layer = this.before;
    const one = layer.transitions[0];
    const other = layer.transitions[1];
    const option = this.options[place];
    const record = RECORD * attempt;
    records[record + FIRST] = one.next[records[record + FIRST] * one.kinds + one.kindOf[option]];
    records[record + SECOND] = other.next[records[record + SECOND] * other.kinds + other.kindOf[option]];
    records[record + WEIGHT] = this.weightBits[place];
    this.choices[step * this.size + attempt] = option;
    if (this.pairer) {
      const joins = (layer as PairedTable).joins[option];
      records[record + RANK] = this.pairer.follow(joins, records[record + ENDS], records[record + RANK]);
      for (let at = 0; at < joins.length; at++) records[record + ENDS] ^= joins[at];
      return true;
    }
    const joins = this.joins[step][option];
    for (let at = 0, first = attempt * this.vertices; at < joins.length; at += 2) {
      const farA = farEnds[first + joins[at]];
      const farB = farEnds[first + joins[at + 1]];
      if (farA === joins[at + 1]) return false;
      farEnds[first + farA] = farB;
      farEnds[first + farB] = farA;
    }
    return true;
  }
}
