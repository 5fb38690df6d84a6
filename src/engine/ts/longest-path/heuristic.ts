// The twin of assembly/longest-path/heuristic.ts.

import type { VertexSet } from "../../../graph/bitboard.js";
import { highHalf, lowHalf, MAX_VERTICES } from "../../../graph/bitboard.js";
import { has, hasSeveral, highBit, lowBit, lowestOf, sizeOf, withoutLowest } from "../../../graph/bits.js";
import { adjacency, path, requiredEdges } from "./tables.js";

const walk = /* @__PURE__ */ new Uint8Array(MAX_VERTICES);
const tieBits = /* @__PURE__ */ new Int32Array(1);

function nextTieBits(): number {
  let bits = tieBits[0];
  bits ^= bits << 13;
  bits ^= bits >>> 17;
  tieBits[0] = bits ^ (bits << 5);
  return tieBits[0];
}

function warnsdorff(low: number, high: number, freeLow: number, freeHigh: number): number {
  const salt = nextTieBits();
  let best = 1 << 16;
  while ((low | high) !== 0) {
    const vertex = lowestOf(low, high);
    low ^= lowBit(vertex);
    high ^= highBit(vertex);
    const onward = (sizeOf(adjacency[2 * vertex] & freeLow) + sizeOf(adjacency[2 * vertex + 1] & freeHigh) - 1) & 15;
    best = Math.min(best, (onward << 12) | ((Math.imul(salt, 2 * vertex + 1) >>> 26) << 6) | vertex);
  }
  return best & 63;
}

function rotate(length: number, low: number, high: number): void {
  for (let skip = (nextTieBits() >>> 8) % (sizeOf(low) + sizeOf(high)); skip > 0; skip--) {
    if (low !== 0) low = withoutLowest(low);
    else high = withoutLowest(high);
  }
  const pivot = lowestOf(low, high);
  let from = length - 3;
  while (walk[from - 1] !== pivot) from -= 2;
  if (has(requiredEdges, 2 * walk[from], pivot)) return;
  for (let to = length - 1; from < to; from++, to--) {
    const vertex = walk[from];
    walk[from] = walk[to];
    walk[to] = vertex;
  }
}

function upperBound(unseenLow: number, unseenHigh: number, first: number): number {
  let own = 1;
  let other = 0;
  for (let low = lowBit(first), high = highBit(first), far = 1; (low | high) !== 0; far++) {
    unseenLow ^= low;
    unseenHigh ^= high;
    let nextLow = 0;
    let nextHigh = 0;
    while ((low | high) !== 0) {
      const vertex = lowestOf(low, high);
      low ^= lowBit(vertex);
      high ^= highBit(vertex);
      nextLow |= adjacency[2 * vertex];
      nextHigh |= adjacency[2 * vertex + 1];
    }
    low = nextLow & unseenLow;
    high = nextHigh & unseenHigh;
    if (far & 1) other += sizeOf(low) + sizeOf(high);
    else own += sizeOf(low) + sizeOf(high);
  }
  return own > other ? 2 * other + 1 : 2 * own;
}

export function heuristicPath(all: VertexSet, first: number, lasts: VertexSet, turns: number, seed: number): number {
  tieBits[0] = seed | 1;
  let allLow = lowHalf(all);
  let allHigh = highHalf(all);
  const lastsLow = lowHalf(lasts);
  const lastsHigh = highHalf(lasts);
  const most = upperBound(allLow, allHigh, first);
  let freeLow = allLow ^ lowBit(first);
  let freeHigh = allHigh ^ highBit(first);
  let length = 1;
  let best = 0;
  walk[0] = first;
  while (true) {
    const end = walk[length - 1];
    let low = adjacency[2 * end] & freeLow;
    let high = adjacency[2 * end + 1] & freeHigh;
    if (length + 1 < most && !hasSeveral(lastsLow & freeLow, lastsHigh & freeHigh)) {
      low &= ~lastsLow;
      high &= ~lastsHigh;
    }
    const forcedLow = requiredEdges[2 * end] & freeLow;
    const forcedHigh = requiredEdges[2 * end + 1] & freeHigh;
    if ((forcedLow | forcedHigh) !== 0) {
      if (hasSeveral(forcedLow, forcedHigh)) return best;
      low = forcedLow;
      high = forcedHigh;
    }
    if ((low | high) !== 0) {
      const next = warnsdorff(low, high, freeLow, freeHigh);
      walk[length++] = next;
      freeLow ^= lowBit(next);
      freeHigh ^= highBit(next);
      continue;
    }
    if (length > best && ((lastsLow & lowBit(end)) | (lastsHigh & highBit(end))) !== 0) {
      best = length;
      path.set(walk);
    }
    if (best === most || length === 1 || turns-- === 0) return best;
    low = adjacency[2 * end] & allLow & ~freeLow & ~lowBit(walk[length - 2]);
    high = adjacency[2 * end + 1] & allHigh & ~freeHigh & ~highBit(walk[length - 2]);
    if ((low | high) !== 0) {
      rotate(length, low, high);
    } else {
      allLow ^= lowBit(end);
      allHigh ^= highBit(end);
      length--;
    }
  }
}
