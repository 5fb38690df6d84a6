// The twin of assembly/game-tree/simplify.ts.
import { MAX_VERTICES } from "../../../graph/bitboard.js";
import { add, has, hasSeveral, highBit, lowBit, lowest, lowestOf } from "../../../graph/bits.js";
import { UNDECIDED } from "../../types.js";

export const adjacency = /* @__PURE__ */ new Int32Array(2 * MAX_VERTICES);
const sources = /* @__PURE__ */ new Int32Array(2 * MAX_VERTICES);
const oneWayTargets = /* @__PURE__ */ new Int32Array(2);
/**
 * Four numbers for each byte of a set and each value of it: the halves of "once", then those of "twice". From `ONWARD` on,
 * the halves of "onward" are laid out in the same way.
 */
const ONWARD = 8 * 256 * 4;
const tables = /* @__PURE__ */ new Int32Array(2 * ONWARD);
/** Where a function leaves the set that it found. */
export const result = /* @__PURE__ */ new Int32Array(2);

// A position's fields.
export const FREE = 0;
export const FATAL = 2;
export const VERTEX = 4;
export const PASSED = 5;

export function tabulateNeighbours(): void {
  sources.fill(0);
  oneWayTargets.fill(0);
  for (let from = 0; from < MAX_VERTICES; from++) {
    for (let to = 0; to < MAX_VERTICES; to++) {
      if (!has(adjacency, 2 * from, to)) continue;
      add(sources, 2 * to, from);
      if (!has(adjacency, 2 * to, from)) add(oneWayTargets, 0, to);
    }
  }
  for (let entry = 0; entry < 8 * 256; entry++) {
    if ((entry & 255) === 0) continue;
    const rest = entry & (entry - 1);
    for (let half = 0; half < 2; half++) {
      const member = 2 * (8 * (entry >> 8) + lowest(entry)) + half;
      const added = sources[member];
      tables[ONWARD + 4 * entry + half] = tables[ONWARD + 4 * rest + half] | adjacency[member];
      tables[4 * entry + half] = tables[4 * rest + half] | added;
      tables[4 * entry + 2 + half] = tables[4 * rest + 2 + half] | (tables[4 * rest + half] & added);
    }
  }
}

/** Adds to `result` the neighbours of one half of a set. A colour mostly fills one half, so the other is often empty. */
function addAround(members: number, base: number): void {
  if (members === 0) return;
  const a = base + ((members & 255) << 2);
  const b = base + 1024 + ((members >>> 6) & 1020);
  const c = base + 2048 + ((members >>> 14) & 1020);
  const d = base + 3072 + ((members >>> 22) & 1020);
  result[0] |= tables[a] | tables[b] | tables[c] | tables[d];
  result[1] |= tables[a + 1] | tables[b + 1] | tables[c + 1] | tables[d + 1];
}

function unionOf(table: number, low: number, high: number): void {
  result[0] = result[1] = 0;
  addAround(low, table);
  addAround(high, table + 4096);
}

export function after(low: number, high: number): void {
  unionOf((oneWayTargets[0] | oneWayTargets[1]) === 0 ? 0 : ONWARD, low, high);
}

function before(low: number, high: number): void {
  unionOf(0, low, high);
}

function deadEnds(freeLow: number, freeHigh: number, movesLow: number, movesHigh: number): void {
  let onceLow = 0;
  let onceHigh = 0;
  let twiceLow = 0;
  let twiceHigh = 0;
  for (let byte = 0; byte < 8; byte++) {
    const at = (byte << 10) | ((((byte < 4 ? freeLow : freeHigh) >>> (8 * byte)) & 255) << 2);
    twiceLow |= tables[at + 2] | (onceLow & tables[at]);
    twiceHigh |= tables[at + 3] | (onceHigh & tables[at + 1]);
    onceLow |= tables[at];
    onceHigh |= tables[at + 1];
  }
  result[0] = freeLow & ~(onceLow & (twiceLow | movesLow | oneWayTargets[0]));
  result[1] = freeHigh & ~(onceHigh & (twiceHigh | movesHigh | oneWayTargets[1]));
}

/** Simplifies the position at `stack[from]`, with the knight moved to `vertex`, into `stack[to]`. */
export function simplify(stack: Int32Array, from: number, vertex: number, to: number): number {
  let freeLow = stack[from + FREE] & ~lowBit(vertex);
  let freeHigh = stack[from + FREE + 1] & ~highBit(vertex);
  let fatalLow = stack[from + FATAL];
  let fatalHigh = stack[from + FATAL + 1];
  let passed = 0;
  while (true) {
    let low = adjacency[2 * vertex] & freeLow;
    let high = adjacency[2 * vertex + 1] & freeHigh;
    if ((low | high) === 0) return ((vertex < 32 ? fatalLow : fatalHigh) >>> vertex) & 1 ? passed : passed ^ 1;
    if (!hasSeveral(low, high)) {
      vertex = lowestOf(low, high);
      freeLow ^= low;
      freeHigh ^= high;
      passed ^= 1;
      continue;
    }
    deadEnds(freeLow, freeHigh, low, high);
    const endsLow = result[0];
    const endsHigh = result[1];
    if ((endsLow | endsHigh) !== 0) {
      if (((endsLow & fatalLow & low) | (endsHigh & fatalHigh & high)) !== 0) return passed ^ 1;
      before(endsLow & fatalLow, endsHigh & fatalHigh);
      const losingLow = (endsLow & ~fatalLow) | (result[0] & freeLow);
      const losingHigh = (endsHigh & ~fatalHigh) | (result[1] & freeHigh);
      before(losingLow, losingHigh);
      fatalLow |= result[0];
      fatalHigh |= result[1];
      freeLow &= ~(endsLow | losingLow);
      freeHigh &= ~(endsHigh | losingHigh);
      continue;
    }
    let reachedLow = 0;
    let reachedHigh = 0;
    while ((low | high) !== 0) {
      reachedLow |= low;
      reachedHigh |= high;
      after(low, high);
      low = result[0] & freeLow & ~reachedLow;
      high = result[1] & freeHigh & ~reachedHigh;
    }
    stack[to + FREE] = reachedLow;
    stack[to + FREE + 1] = reachedHigh;
    stack[to + FATAL] = fatalLow & reachedLow;
    stack[to + FATAL + 1] = fatalHigh & reachedHigh;
    stack[to + VERTEX] = vertex;
    stack[to + PASSED] = passed;
    return UNDECIDED;
  }
}
