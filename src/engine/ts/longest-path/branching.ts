// The twin of assembly/longest-path/branching.ts.
import { has, highBit, lowBit, lowest, lowestOf, sizeAt, withoutLowest } from "../../../graph/bits.js";
import { carrying } from "./flow.js";
import { ACTIVE, edgesAt, OPEN, REQUIRED, SPARE, state } from "./propagator.js";

const MOST_CONFLICTS = 64;
const WORST = 1 << 29;
const conflicts = /* @__PURE__ */ new Uint16Array(MOST_CONFLICTS);
let conflictCount = 0;

export function forgetConflicts(): void {
  conflictCount = 0;
}

export function noteConflict(branch: number): void {
  let place = 0;
  while (place < conflictCount && conflicts[place] !== branch) place++;
  if (place === MOST_CONFLICTS) place--;
  else if (place === conflictCount) conflictCount++;
  for (; place > 0; place--) conflicts[place] = conflicts[place - 1];
  conflicts[0] = branch;
}

function degree(vertex: number): number {
  return sizeAt(state, OPEN + 2 * vertex);
}

export function chooseBranch(onPath: Int32Array): number {
  for (let place = 0; place < conflictCount; place++) {
    const branch = conflicts[place];
    const a = branch >> 6;
    const b = branch & 63;
    if (a === b ? has(state, ACTIVE, a) && !has(state, REQUIRED, a) : has(state, OPEN + 2 * a, b)) return branch;
  }
  let tightest = WORST;
  for (let half = 0; half < 2; half++) {
    for (let rest = carrying(state[SPARE + half], half); rest !== 0; rest = withoutLowest(rest)) {
      const vertex = 32 * half + lowest(rest);
      tightest = Math.min(tightest, (degree(vertex) << 6) | vertex);
    }
  }
  if (tightest < WORST) return (tightest & 63) * 65;
  return loopExit(
    (carrying(state[ACTIVE], 0) | state[REQUIRED]) & ~onPath[0],
    (carrying(state[ACTIVE + 1], 1) | state[REQUIRED + 1]) & ~onPath[1],
  );
}

function loopExit(loopedLow: number, loopedHigh: number): number {
  let best = WORST;
  while ((loopedLow | loopedHigh) !== 0) {
    let loopLow = 0;
    let loopHigh = 0;
    for (let low = loopedLow, high = loopedHigh; (low | high) !== 0; ) {
      const vertex = lowestOf(low, high);
      loopLow |= lowBit(vertex);
      loopHigh |= highBit(vertex);
      low = edgesAt(vertex, 0) & ~loopLow;
      high = edgesAt(vertex, 1) & ~loopHigh;
    }
    loopedLow &= ~loopLow;
    loopedHigh &= ~loopHigh;

    let exits = 0;
    let edge = WORST;
    for (let low = loopLow, high = loopHigh; (low | high) !== 0; ) {
      const a = lowestOf(low, high);
      low ^= lowBit(a);
      high ^= highBit(a);
      for (let half = 0; half < 2; half++) {
        const outside = state[OPEN + 2 * a + half] & ~(half === 0 ? loopLow : loopHigh);
        for (let out = outside; out !== 0; out = withoutLowest(out), exits++) {
          const b = 32 * half + lowest(out);
          edge = Math.min(edge, ((degree(a) + degree(b)) << 12) | (Math.min(a, b) << 6) | Math.max(a, b));
        }
      }
    }
    best = Math.min(best, (exits << 12) | (edge & 4095));
  }
  return best & 4095;
}
