// A state's weight stands for the number of ways to finish from it. Those numbers have hundreds of digits on a long
// board, and yet a weight takes four bytes and every draw is exact.
//
// A weight is a float that is slightly more than the sum of its successors' weights. A step takes each successor with
// probability (its weight) / (this weight), and with what is left it abandons the attempt. The weights on the way then
// cancel, so every whole attempt has the same probability, however each weight was rounded.

import type { Random } from "../../runtime/random.js";

/** A step draws one of about 2^30 cells, and each successor takes a whole number of them. This leaves 800 to spare. */
const SLACK = 1 + 2 ** -20;
/** Each layer is scaled by a power of two, which is exact, so that its weights lie between these. */
const LEAST = 2 ** -100;
const MOST_BITS = 100;

export const scaleAfter = (largest: number): number => 2 ** (MOST_BITS - Math.ceil(Math.log2(largest)));

/** Stores the weights for a run of sums, and clears those. Returns the largest. */
export function storeWeights(
  weights: Float32Array,
  offset: number,
  sums: Float64Array,
  from: number,
  to: number,
  scale: number,
): number {
  let largest = 0;
  for (let at = from; at < to; at++) {
    const weight = sums[at] * scale * SLACK;
    weights[offset + at] = weight < LEAST && weight > 0 ? LEAST : weight;
    sums[at] = 0;
    if (weight > largest) largest = weight;
  }
  return largest;
}

/** From a weight's bits: how many cells it has, from 2^30 up to 2^31. */
export const cellsOf = (bits: number): number => ((bits & 0x7fffff) | 0x800000) << 7;

const CELLS_A_UNIT = /* @__PURE__ */ Float64Array.from({ length: 256 }, (_, exponent) => 2 ** (157 - exponent));

/** From the same: how many cells a weight of 1 would have. */
export const cellsAUnit = (bits: number): number => CELLS_A_UNIT[bits >>> 23];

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
