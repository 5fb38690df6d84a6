// The edges chosen so far form paths, whose ends are on the frontier. A pairing says which two ends each path has. The
// ends are a set of bits, and a pairing is known by its rank, a number in mixed radix. The lowest digit says which of
// the other ends is the lowest end's partner; the next digit does the same for the ends that remain; and so on. So the
// ends a b c d have the pairings ab cd, ac bd and ad bc, of ranks 0, 1 and 2.

import { lowest, sizeOf } from "../../graph/bits.js";
import { NONE } from "./transitions.js";

/** How many pairings so many ends have. */
export function pairingCount(ends: number): number {
  let count = 1;
  for (let others = ends - 1; others > 1; others -= 2) count *= others;
  return count;
}

const partners = /* @__PURE__ */ new Int8Array(32);

function unrank(ends: number, rank: number): void {
  for (let others = sizeOf(ends) - 1; others > 0; others -= 2) {
    const end = lowest(ends);
    ends &= ends - 1;
    let rest = ends;
    for (let skipped = rank % others; skipped > 0; skipped--) rest &= rest - 1;
    rank = (rank / others) | 0;
    partners[end] = lowest(rest);
    partners[partners[end]] = end;
    ends ^= rest & -rest;
  }
}

function rankOf(ends: number): number {
  let rank = 0;
  for (let others = sizeOf(ends) - 1, stride = 1; others > 1; stride *= others, others -= 2) {
    const partner = 1 << partners[lowest(ends)];
    ends &= ends - 1;
    rank += stride * sizeOf(ends & (partner - 1));
    ends ^= partner;
  }
  return rank;
}

/** What an edge between two vertices, which may or may not be ends, does to each pairing. */
function tabulateEdge(ends: number, a: number, b: number): Int32Array {
  return new Int32Array(pairingCount(sizeOf(ends))).map((_, rank) => {
    unrank(ends, rank);
    const farA = (ends >> a) & 1 ? partners[a] : a;
    const farB = (ends >> b) & 1 ? partners[b] : b;
    if (farA === b) return NONE;
    partners[farA] = farB;
    partners[farB] = farA;
    return rankOf(ends ^ (1 << a) ^ (1 << b));
  });
}

export class EdgeTables {
  private readonly tables = new Array<Int32Array | undefined>(2 ** 17);

  /**
   * For each rank, the rank after an edge is added; or NONE, if it would close a cycle. `a` and `b` are the bits of
   * its vertices, with `a` the lower. Only their places among the ends matter, so few tables serve every step.
   */
  tableFor(ends: number, a: number, b: number): Int32Array {
    const all = ends | a | b;
    const [size, placeA, placeB] = [sizeOf(all), sizeOf(all & (a - 1)), sizeOf(all & (b - 1))];
    const [isNewA, isNewB] = [ends & a ? 0 : 1, ends & b ? 0 : 1];
    const key = (size << 12) | (placeA << 7) | (placeB << 2) | (isNewA << 1) | isNewB;
    this.tables[key] ??= tabulateEdge((2 ** size - 1) ^ (isNewA << placeA) ^ (isNewB << placeB), placeA, placeB);
    return this.tables[key];
  }
}
