// The twin of assembly/longest-path/propagator.ts. The names in capitals are places in `state`.

import type { VertexSet } from "../../../graph/bitboard.js";
import { highHalf, lowHalf, members, only } from "../../../graph/bitboard.js";
import {
  add,
  has,
  highBit,
  lowBit,
  lowest,
  lowestAt,
  lowestOf,
  remove,
  sizeAt,
  withoutLowest,
} from "../../../graph/bits.js";
import { adjacency } from "./tables.js";

export const OPEN = 0;
const KEPT = 128;
export const FLOW = 256;
const NEED = 384;
const MATE = 448;
/** How many edges of the flow each vertex has: cheaper to keep than to count without a popcount instruction. */
export const LOAD = 512;
export const ACTIVE = 576;
export const REQUIRED = 578;
export const SPARE = 580;
const KEPT_COUNT = 582;
const FLOW_COUNT = 583;
const TOUCHED = 584;
export const NEAR = 586;
export const FIRST = 588;
export const EXIT = 589;
export const GOAL = 590;
export const STATE_LENGTH = 591;

export const state = /* @__PURE__ */ new Int32Array(STATE_LENGTH);

export function surplus(): number {
  return state[KEPT_COUNT] + (state[FLOW_COUNT] >> 1) - state[GOAL];
}

export function isSettled(): boolean {
  return (state[TOUCHED] | state[TOUCHED + 1]) === 0;
}

function join(a: number, b: number): void {
  state[MATE + a] = b;
  state[MATE + b] = a;
}

export function reset(all: VertexSet, own: VertexSet, first: number, lasts: VertexSet, length: number): void {
  const allLow = lowHalf(all);
  const allHigh = highHalf(all);
  const exit = lowestOf(~allLow, ~allHigh);
  lasts &= all & (length & 1 ? own : ~own) & ~only(first);
  state.fill(0);
  state[FIRST] = first;
  state[EXIT] = exit;
  state[GOAL] = length;
  state[NEAR] = lowHalf(own);
  state[NEAR + 1] = highHalf(own);
  if ((length & 1) === 0) add(state, NEAR, exit);
  state[OPEN + 2 * exit] = lowHalf(lasts);
  state[OPEN + 2 * exit + 1] = highHalf(lasts);
  for (const vertex of members(all)) {
    state[OPEN + 2 * vertex] = adjacency[2 * vertex] & allLow;
    state[OPEN + 2 * vertex + 1] = adjacency[2 * vertex + 1] & allHigh;
    if (has(state, OPEN + 2 * exit, vertex)) add(state, OPEN + 2 * vertex, exit);
    state[NEED + vertex] = 2;
    join(vertex, vertex);
  }
  state[NEED + first] = state[NEED + exit] = 1;
  join(first, exit);
  state[TOUCHED] = state[ACTIVE] = state[SPARE] = allLow | lowBit(exit);
  state[TOUCHED + 1] = state[ACTIVE + 1] = state[SPARE + 1] = allHigh | highBit(exit);
  add(state, REQUIRED, first);
  add(state, REQUIRED, exit);
}

function noteRoom(vertex: number): void {
  if (state[LOAD + vertex] < state[NEED + vertex]) add(state, SPARE, vertex);
  else remove(state, SPARE, vertex);
}

/** Adds an open edge to the flow, or takes it out. */
export function toggle(a: number, b: number): void {
  const change = has(state, FLOW + 2 * a, b) ? -1 : 1;
  state[FLOW + 2 * a + (b >> 5)] ^= 1 << b;
  state[FLOW + 2 * b + (a >> 5)] ^= 1 << a;
  state[LOAD + a] += change;
  state[LOAD + b] += change;
  state[FLOW_COUNT] += 2 * change;
  noteRoom(a);
  noteRoom(b);
}

export function forbid(a: number, b: number): void {
  remove(state, OPEN + 2 * a, b);
  remove(state, OPEN + 2 * b, a);
  add(state, TOUCHED, a);
  add(state, TOUCHED, b);
  if (has(state, FLOW + 2 * a, b)) toggle(a, b);
}

export function forbidAll(vertex: number, low: number, high: number): void {
  for (; low !== 0; low = withoutLowest(low)) forbid(vertex, lowest(low));
  for (; high !== 0; high = withoutLowest(high)) forbid(vertex, 32 + lowest(high));
}

export function markRequired(low: number, high: number): void {
  state[TOUCHED] |= low & ~state[REQUIRED];
  state[TOUCHED + 1] |= high & ~state[REQUIRED + 1];
  state[REQUIRED] |= low;
  state[REQUIRED + 1] |= high;
}

export function close(vertex: number): void {
  state[NEED + vertex] = 0;
  forbidAll(vertex, state[OPEN + 2 * vertex], state[OPEN + 2 * vertex + 1]);
  add(state, TOUCHED, vertex);
  remove(state, ACTIVE, vertex);
  remove(state, SPARE, vertex);
}

function attach(vertex: number, other: number): void {
  add(state, KEPT + 2 * vertex, other);
  if (state[NEED + vertex] === 1) {
    close(vertex);
    return;
  }
  state[NEED + vertex] = 1;
  if (state[LOAD + vertex] === 2) toggle(vertex, lowestAt(state, FLOW + 2 * vertex));
  else noteRoom(vertex);
}

export function keep(a: number, b: number): void {
  forbid(a, b);
  markRequired(lowBit(a) | lowBit(b), highBit(a) | highBit(b));
  attach(a, b);
  attach(b, a);
  const kept = ++state[KEPT_COUNT];
  const head = state[MATE + a];
  const tail = state[MATE + b];
  join(head, tail);
  if (kept + 1 < state[GOAL] && has(state, OPEN + 2 * head, tail)) forbid(head, tail);
}

export function propagate(): boolean {
  while (true) {
    state[TOUCHED] &= state[ACTIVE];
    state[TOUCHED + 1] &= state[ACTIVE + 1];
    if (isSettled()) return true;
    const vertex = lowestAt(state, TOUCHED);
    remove(state, TOUCHED, vertex);
    const slack = sizeAt(state, OPEN + 2 * vertex) - state[NEED + vertex];
    if (slack > 0) continue;
    if (has(state, REQUIRED, vertex)) {
      if (slack < 0) return false;
      keep(vertex, lowestAt(state, OPEN + 2 * vertex));
    } else if (slack < 0) {
      close(vertex);
    }
  }
}

export function dropUnreachable(): boolean {
  let reachedLow = lowBit(state[FIRST]);
  let reachedHigh = highBit(state[FIRST]);
  let doneLow = lowBit(state[EXIT]);
  let doneHigh = highBit(state[EXIT]);
  while (((reachedLow & ~doneLow) | (reachedHigh & ~doneHigh)) !== 0) {
    const vertex = lowestOf(reachedLow & ~doneLow, reachedHigh & ~doneHigh);
    doneLow |= lowBit(vertex);
    doneHigh |= highBit(vertex);
    reachedLow |= state[OPEN + 2 * vertex] | state[KEPT + 2 * vertex];
    reachedHigh |= state[OPEN + 2 * vertex + 1] | state[KEPT + 2 * vertex + 1];
  }
  if (((state[REQUIRED] & ~reachedLow) | (state[REQUIRED + 1] & ~reachedHigh)) !== 0) return false;
  for (let lost = state[ACTIVE] & ~reachedLow; lost !== 0; lost = withoutLowest(lost)) close(lowest(lost));
  for (let lost = state[ACTIVE + 1] & ~reachedHigh; lost !== 0; lost = withoutLowest(lost)) close(32 + lowest(lost));
  return true;
}

/** One half of the edges that a vertex has if the flow is taken as it stands. */
export function edgesAt(vertex: number, half: number): number {
  return state[KEPT + 2 * vertex + half] | state[FLOW + 2 * vertex + half];
}
