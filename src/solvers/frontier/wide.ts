// The sweep for a frontier of over 16 vertices, whose patterns are too many to tabulate. Only the states that are reached
// are kept, in one hash table a layer. It runs on one thread, in memory.
//
// A state is a byte for each slot of the frontier, one for the tour's ends so far, and then a count in 32-bit limbs.

import type { Job } from "../../runtime/job.js";
import { MemoryBudget } from "../../runtime/memory.js";
import { toBigInt } from "./chunk.js";
import type { SweepOrder } from "./order.js";
import { endRuleOf } from "./plan.js";

/** What a slot's vertex has: no edge, two, or one that leads to an end of the tour or to slot `code - MATE`. */
const [UNTOUCHED, FULL, END, MATE] = [0, 1, 2, 3];
/** Among a choice's slots: the tour ends here. */
const ENDING = -1;

interface Step {
  readonly own: number;
  /** By how many edges the vertex still needs, the slots to which it may give them. */
  readonly choices: readonly (readonly (readonly number[])[])[];
  /** Slots whose vertices have so few moves left that they must now have an edge, or both. */
  readonly needOne: readonly number[];
  readonly needBoth: readonly number[];
  /** If every vertex left is on the frontier after this step, and may have had both its edges: their slots. */
  readonly lastSlots?: readonly number[];
}

function* stepsOf({ instance, vertices }: SweepOrder): Generator<Step> {
  const { graph, required } = instance;
  const endRule = endRuleOf(instance) ?? (() => "never");
  const taken = new Set<number>();
  const slots = new Map<number, number>();
  const freeSlots: number[] = [];
  function slotOf(vertex: number): number {
    if (!slots.has(vertex)) slots.set(vertex, freeSlots.pop() ?? slots.size);
    return slots.get(vertex) as number;
  }
  const ahead = (some: readonly number[]): number[] => some.filter((next) => !taken.has(next));
  for (const vertex of vertices) {
    taken.add(vertex);
    const own = slotOf(vertex);
    const onward = ahead(graph.neighbours(vertex));
    const options = [...onward.map(slotOf), ...(endRule(vertex) === "never" ? [] : [ENDING])];
    const musts = [...ahead(required.at(vertex)).map(slotOf), ...(endRule(vertex) === "must" ? [ENDING] : [])];
    const pairs = options.flatMap((a, at) => options.slice(at + 1).map((b) => [a, b]));
    const choices = [[[]], options.map((slot) => [slot]), pairs].map((sets: number[][]) =>
      sets.filter((set) => musts.every((slot) => set.includes(slot))),
    );
    const withLeft = (left: number): number[] =>
      onward
        .filter((next) => ahead(graph.neighbours(next)).length + Number(endRule(next) !== "never") === left)
        .map(slotOf);
    slots.delete(vertex);
    freeSlots.push(own);
    const canBeFull = (next: number): boolean => endRule(next) !== "must" && ahead(required.at(next)).length === 0;
    const isLast = taken.size + slots.size === vertices.length && [...slots.keys()].every(canBeFull);
    yield {
      own,
      choices,
      needOne: withLeft(1),
      needBoth: withLeft(0),
      lastSlots: isLast ? [...slots.values()] : undefined,
    };
  }
}

/** A state is reached in fewer than 2^20 ways, so a step cannot overflow a top limb that is below this. */
const SAFE_TOP_LIMB = 2 ** 12;
const FIRST_ROOM = 64;

class Layer {
  readonly keyWords: number;
  readonly stride: number;
  records: Uint32Array;
  count = 0;
  /** One more than each state's ordinal, by its hash. It is at most half full. */
  private table = new Int32Array(2 * FIRST_ROOM);
  private readonly makeRoom: (bytes: number) => void;

  constructor(keyWords: number, limbs: number, makeRoom: (bytes: number) => void) {
    this.keyWords = keyWords;
    this.stride = keyWords + limbs;
    this.records = new Uint32Array(FIRST_ROOM * this.stride);
    this.makeRoom = makeRoom;
  }

  /** Adds the count of a record of an earlier layer to a state's. */
  add(key: Uint32Array, source: Layer, from: number): void {
    if (2 * this.count === this.table.length) this.grow();
    const { records, table, keyWords, stride } = this;
    let place = this.placeOf(key, 0);
    let at = 0;
    for (; ; place = (place + 1) & (table.length - 1)) {
      if (table[place] === 0) {
        at = this.count * stride;
        table[place] = ++this.count;
        for (let word = 0; word < keyWords; word++) records[at + word] = key[word];
        break;
      }
      at = (table[place] - 1) * stride;
      let word = 0;
      while (word < keyWords && records[at + word] === key[word]) word++;
      if (word === keyWords) break;
    }
    for (let word = keyWords, carry = 0; word < stride; word++) {
      const sum = records[at + word] + (word < source.stride ? source.records[from + word] : 0) + carry;
      records[at + word] = sum;
      carry = sum > 0xffffffff ? 1 : 0;
    }
  }

  /** How many limbs the next layer needs. It also frees the table. */
  finish(): number {
    const { records, stride } = this;
    this.table = new Int32Array(0);
    let top = 0;
    for (let at = stride - 1; at < this.count * stride; at += stride) top |= records[at];
    return stride - this.keyWords + Number(top >>> 0 >= SAFE_TOP_LIMB);
  }

  private placeOf(words: Uint32Array, from: number): number {
    let hash = 0;
    for (let word = 0; word < this.keyWords; word++) {
      hash = Math.imul(hash ^ words[from + word], 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    return hash & (this.table.length - 1);
  }

  private grow(): void {
    this.makeRoom(3 * this.records.byteLength + 3 * this.table.byteLength);
    const records = new Uint32Array(2 * this.records.length);
    records.set(this.records);
    const table = new Int32Array(2 * this.table.length);
    [this.records, this.table] = [records, table];
    for (let state = 0; state < this.count; state++) {
      let place = this.placeOf(records, state * this.stride);
      while (table[place] !== 0) place = (place + 1) & (table.length - 1);
      table[place] = state + 1;
    }
  }
}

const [ILLEGAL, GOES_ON, CLOSES_LOOP, JOINS_ENDS] = [0, 1, 2, 3];

/** Gives the step's vertex the edges of a choice, in `codes`, whose last byte counts the ends. */
function apply(codes: Uint8Array, own: number, choice: readonly number[]): number {
  // The far ends of the two pieces that meet on the vertex.
  let a = codes[own];
  let b = UNTOUCHED;
  codes[own] = UNTOUCHED;
  if (choice.length === 0) return GOES_ON;
  let outcome = GOES_ON;
  for (let at = 0; at < choice.length; at++) {
    const slot = choice[at];
    if (slot === ENDING ? codes[codes.length - 1]++ === 2 : codes[slot] === FULL) return ILLEGAL;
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

function canGoOn(codes: Uint8Array, { needOne, needBoth }: Step): boolean {
  for (let at = 0; at < needOne.length; at++) if (codes[needOne[at]] === UNTOUCHED) return false;
  for (let at = 0; at < needBoth.length; at++) if (codes[needBoth[at]] !== FULL) return false;
  return true;
}

/** Takes a stretch of a layer's states through a step. Returns the tours that this finishes. */
function advance(source: Layer, from: number, to: number, step: Step, finishing: number, target: Layer): bigint {
  const { records, keyWords, stride } = source;
  const key = new Uint32Array(keyWords);
  const codes = new Uint8Array(key.buffer);
  let tours = 0n;
  for (let at = from * stride; at < to * stride; at += stride) {
    key[step.own >> 2] = records[at + (step.own >> 2)];
    const code = codes[step.own];
    const choices = step.choices[code === UNTOUCHED ? 2 : code === FULL ? 0 : 1];
    for (let choice = 0; choice < choices.length; choice++) {
      for (let word = 0; word < keyWords; word++) key[word] = records[at + word];
      const outcome = apply(codes, step.own, choices[choice]);
      if (outcome === GOES_ON && canGoOn(codes, step)) target.add(key, source, at);
      if (outcome === finishing && step.lastSlots?.every((slot) => codes[slot] === FULL))
        tours += toBigInt(records.subarray(at + keyWords, at + stride));
    }
  }
  return tours;
}

const SLICE_STATES = 2 ** 13;
/** From this many states on, they are taken to grow as this power of the patterns, which is low for dense graphs. */
const FORECAST = { leastStates: 200_000, power: 1.5 };

/** The loops, or the paths without direction. It throws `too-large` as soon as its states are seen not to fit. */
export function* countByWideSweep(order: SweepOrder, job: Job): Generator<void, bigint> {
  const { instance, width, patterns } = order;
  const memory = new MemoryBudget(job.options.memoryLimitMb);
  const finishing = instance.anchor === undefined ? JOINS_ENDS : CLOSES_LOOP;
  // A slot is not reused within a step, so there is one more of them; and then the ends.
  const keyWords = Math.ceil((width + 2) / 4);
  let layer = new Layer(keyWords, 1, () => {});
  layer.count = layer.records[keyWords] = 1;
  const allPatterns = patterns.reduce((sum, count) => sum + count);
  let [total, at, done] = [0n, 0, 0];
  for (const step of stepsOf(order)) {
    const source = layer;
    layer = new Layer(keyWords, source.finish(), (bytes) => memory.require(bytes + source.records.byteLength));
    for (let from = 0; from < source.count; from += SLICE_STATES) {
      total += advance(source, from, Math.min(source.count, from + SLICE_STATES), step, finishing, layer);
      yield;
    }
    if (layer.count >= FORECAST.leastStates && layer.count > source.count) {
      const most = patterns.subarray(at).reduce((largest, count) => Math.max(largest, count));
      memory.require(2 * layer.records.byteLength * (most / patterns[at]) ** FORECAST.power);
    }
    done += patterns[at++];
    job.report(done / allPatterns);
  }
  return total;
}
