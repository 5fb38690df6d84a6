// The twin of assembly/game-tree/simplify.ts.
import { MAX_VERTICES } from "../../../graph/bitboard.js";
import { hasSeveral, highBit, lowBit, lowest, lowestOf } from "../../../graph/bits.js";
import { UNDECIDED } from "../../types.js";

export const adjacency = /* @__PURE__ */ new Int32Array(2 * MAX_VERTICES);
/** Four numbers for each byte of a set and each value of it: the halves of "once", then those of "twice". */
const tables = /* @__PURE__ */ new Int32Array(8 * 256 * 4);
/** Where a function leaves the set that it found. */
export const result = /* @__PURE__ */ new Int32Array(2);

// A position's fields.
export const FREE = 0;
export const FATAL = 2;
export const VERTEX = 4;
export const PASSED = 5;

export function tabulateNeighbours(): void {
  for (let entry = 0; entry < 8 * 256; entry++) {
    if ((entry & 255) === 0) continue;
    const rest = entry & (entry - 1);
    for (let half = 0; half < 2; half++) {
      const added = adjacency[2 * (8 * (entry >> 8) + lowest(entry)) + half];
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

export function around(low: number, high: number): void {
  result[0] = result[1] = 0;
  addAround(low, 0);
  addAround(high, 4096);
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
  result[0] = freeLow & ((movesLow & ~onceLow) | (~movesLow & ~twiceLow));
  result[1] = freeHigh & ((movesHigh & ~onceHigh) | (~movesHigh & ~twiceHigh));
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
      around(endsLow & fatalLow, endsHigh & fatalHigh);
      const losingLow = (endsLow & ~fatalLow) | (result[0] & freeLow);
      const losingHigh = (endsHigh & ~fatalHigh) | (result[1] & freeHigh);
      around(losingLow, losingHigh);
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
      around(low, high);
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
