// The twin of assembly/longest-path/flow.ts. A side is a mask to xor with NEAR: 0 for that side, -1 for the other.
import { MAX_VERTICES } from "../../../graph/bitboard.js";
import { has, hasSeveral, highBit, lowBit, lowest, lowestOf, withoutLowest } from "../../../graph/bits.js";
import {
  ACTIVE,
  FLOW,
  forbidAll,
  keep,
  LOAD,
  markRequired,
  NEAR,
  OPEN,
  REQUIRED,
  SPARE,
  state,
  surplus,
  toggle,
} from "./propagator.js";
import { result } from "./tables.js";

const layers = /* @__PURE__ */ new Int32Array(2 * MAX_VERTICES + 2);
const forced = /* @__PURE__ */ new Int32Array(2 * MAX_VERTICES);

/** One half of a vertex's flowing edges if `idle` is 0, or of its idle ones if `idle` is -1. */
function edges(vertex: number, half: number, idle: number): number {
  return (state[OPEN + 2 * vertex + half] & idle) ^ state[FLOW + 2 * vertex + half];
}

/** Leaves in `result` the vertices one step on: by idle edges from `side`, and by flowing ones from the other. */
function across(low: number, high: number, side: number): void {
  const sideLow = state[NEAR] ^ side;
  const sideHigh = state[NEAR + 1] ^ side;
  let nextLow = 0;
  let nextHigh = 0;
  for (; low !== 0; low = withoutLowest(low)) {
    const vertex = lowest(low);
    const idle = -((sideLow >>> vertex) & 1) | 0;
    nextLow |= edges(vertex, 0, idle);
    nextHigh |= edges(vertex, 1, idle);
  }
  for (; high !== 0; high = withoutLowest(high)) {
    const vertex = 32 + lowest(high);
    const idle = -((sideHigh >>> vertex) & 1) | 0;
    nextLow |= edges(vertex, 0, idle);
    nextHigh |= edges(vertex, 1, idle);
  }
  result[0] = nextLow;
  result[1] = nextHigh;
}

function augment(side: number, low: number, high: number, targetLow: number, targetHigh: number): boolean {
  let seenLow = low;
  let seenHigh = high;
  let far = 0;
  do {
    if ((low | high) === 0) return false;
    layers[2 * far] = low;
    layers[2 * far++ + 1] = high;
    across(low, high, side);
    low = result[0] & ~seenLow;
    high = result[1] & ~seenHigh;
    seenLow |= low;
    seenHigh |= high;
  } while (((low & targetLow) | (high & targetHigh)) === 0);

  for (let vertex = lowestOf(low & targetLow, high & targetHigh); far-- > 0; ) {
    const idle = (far & 1) - 1;
    const before = lowestOf(layers[2 * far] & edges(vertex, 0, idle), layers[2 * far + 1] & edges(vertex, 1, idle));
    toggle(vertex, before);
    vertex = before;
  }
  return true;
}

function fillGreedily(vertex: number): void {
  while (has(state, SPARE, vertex)) {
    const low = edges(vertex, 0, -1) & state[SPARE];
    const high = edges(vertex, 1, -1) & state[SPARE + 1];
    if ((low | high) === 0) return;
    toggle(vertex, lowestOf(low, high));
  }
}

export function fillFlow(): boolean {
  const nearLow = state[NEAR];
  const nearHigh = state[NEAR + 1];
  for (let rest = state[SPARE] & nearLow; rest !== 0; rest = withoutLowest(rest)) fillGreedily(lowest(rest));
  for (let rest = state[SPARE + 1] & nearHigh; rest !== 0; rest = withoutLowest(rest)) fillGreedily(32 + lowest(rest));
  while (true) {
    const low = state[SPARE];
    const high = state[SPARE + 1];
    if (((low & ~nearLow) | (high & ~nearHigh)) === 0) break;
    if (!augment(0, low & nearLow, high & nearHigh, low & ~nearLow, high & ~nearHigh)) break;
  }
  if (surplus() < 0) return false;
  while (true) {
    const low = state[SPARE] & state[REQUIRED];
    const high = state[SPARE + 1] & state[REQUIRED + 1];
    if ((low | high) === 0) return true;
    const vertex = lowestOf(low, high);
    const side = has(state, NEAR, vertex) ? 0 : -1;
    const optionalLow = ~state[REQUIRED] & (nearLow ^ side);
    const optionalHigh = ~state[REQUIRED + 1] & (nearHigh ^ side);
    if (!augment(side, lowBit(vertex), highBit(vertex), optionalLow, optionalHigh)) return false;
  }
}

/** Leaves its answer in `result`. */
function closure(low: number, high: number, side: number, withinLow: number, withinHigh: number): void {
  let reachedLow = low;
  let reachedHigh = high;
  while ((low | high) !== 0) {
    across(low, high, side);
    low = result[0] & withinLow & ~reachedLow;
    high = result[1] & withinHigh & ~reachedHigh;
    reachedLow |= low;
    reachedHigh |= high;
  }
  result[0] = reachedLow;
  result[1] = reachedHigh;
}

function sealVertex(vertex: number): void {
  forced[2 * vertex] = edges(vertex, 0, 0) & ~result[0];
  forced[2 * vertex + 1] = edges(vertex, 1, 0) & ~result[1];
  forbidAll(vertex, edges(vertex, 0, -1) & ~result[0], edges(vertex, 1, -1) & ~result[1]);
}

/** Finds the component between sources and sinks, seals it, and leaves it in `result`. */
function sealBetween(
  low: number,
  high: number,
  sinkLow: number,
  sinkHigh: number,
  withinLow: number,
  withinHigh: number,
): void {
  closure(low, high, 0, withinLow, withinHigh);
  closure(sinkLow & result[0], sinkHigh & result[1], -1, result[0], result[1]);
  for (let rest = result[0] & state[NEAR]; rest !== 0; rest = withoutLowest(rest)) sealVertex(lowest(rest));
  for (let rest = result[1] & state[NEAR + 1]; rest !== 0; rest = withoutLowest(rest)) sealVertex(32 + lowest(rest));
}

/** Of the vertices in one half of a set, those that the flow gives any edge. */
export function carrying(vertices: number, half: number): number {
  let found = vertices & ~state[SPARE + half];
  for (let rest = vertices & state[SPARE + half]; rest !== 0; rest = withoutLowest(rest)) {
    if (state[LOAD + 32 * half + lowest(rest)] !== 0) found |= rest & -rest;
  }
  return found;
}

function keepForced(vertex: number): boolean {
  for (let half = 0; half < 2; half++) {
    for (let rest = forced[2 * vertex + half]; rest !== 0; rest = withoutLowest(rest)) {
      const other = 32 * half + lowest(rest);
      if (!has(state, OPEN + 2 * vertex, other)) return false;
      keep(vertex, other);
    }
  }
  return true;
}

export function freezeFlow(): boolean {
  const low = state[ACTIVE];
  const high = state[ACTIVE + 1];
  const nearLow = state[NEAR];
  const nearHigh = state[NEAR + 1];
  const yieldLow = carrying(low & ~state[REQUIRED], 0);
  const yieldHigh = carrying(high & ~state[REQUIRED + 1], 1);
  const fromLow = (state[SPARE] & nearLow) | (yieldLow & ~nearLow);
  const fromHigh = (state[SPARE + 1] & nearHigh) | (yieldHigh & ~nearHigh);
  const toLow = (yieldLow & nearLow) | (state[SPARE] & ~nearLow);
  const toHigh = (yieldHigh & nearHigh) | (state[SPARE + 1] & ~nearHigh);
  let restLow = low;
  let restHigh = high;
  // With a surplus both sides share one loose component; without, each has its own.
  const shared = surplus() > 0 ? -1 : 0;
  for (let side = 0; side >= ~shared; side--) {
    const sideLow = (nearLow ^ side) | shared;
    const sideHigh = (nearHigh ^ side) | shared;
    sealBetween(fromLow & sideLow, fromHigh & sideHigh, toLow & sideLow, toHigh & sideHigh, low, high);
    markRequired(yieldLow & sideLow & ~result[0], yieldHigh & sideHigh & ~result[1]);
    restLow &= ~result[0];
    restHigh &= ~result[1];
  }
  for (; (restLow | restHigh) !== 0; restLow ^= result[0], restHigh ^= result[1]) {
    const seed = lowestOf(restLow, restHigh);
    sealBetween(lowBit(seed), highBit(seed), lowBit(seed), highBit(seed), restLow, restHigh);
  }

  for (let rest = low & nearLow; rest !== 0; rest = withoutLowest(rest)) if (!keepForced(lowest(rest))) return false;
  for (let rest = high & nearHigh; rest !== 0; rest = withoutLowest(rest))
    if (!keepForced(32 + lowest(rest))) return false;
  return true;
}

export function mergeHalfUsed(side: number): void {
  let low = state[NEAR] ^ side;
  let high = state[NEAR + 1] ^ side;
  while (true) {
    low = carrying(low & state[SPARE], 0);
    high = carrying(high & state[SPARE + 1], 1);
    if (!hasSeveral(low, high)) return;
    const vertex = lowestOf(low, high);
    low ^= lowBit(vertex);
    high ^= highBit(vertex);
    augment(side, lowBit(vertex), highBit(vertex), low, high);
  }
}
