// A state's weight stands for the number of ways to finish from it. Those numbers have hundreds of digits on a long
// board, and yet a weight takes four bytes and every draw is exact.
//
// A weight is a float that is slightly more than the sum of its successors' weights. A step takes each successor with
// probability (the successor's weight) / (the state's weight), and otherwise abandons the attempt. In the product of an
// attempt's probabilities all weights but the first and last cancel, so every whole attempt is equally likely, however
// each weight was rounded.

/**
 * A step divides the state's weight into 2^30 or more equal cells, and draws one. Each successor's share is rounded up
 * to whole cells, and this factor leaves 800 cells spare for the rounding.
 */
const SLACK = 1 + 2 ** -20;
/** Each layer is scaled by a power of two, which is exact, so that its weights lie between these. */
const LEAST = 2 ** -100;
const MOST_BITS = 100;

export const scaleAfter = (largest: number): number => 2 ** (MOST_BITS - Math.ceil(Math.log2(largest)));

/** Stores the weights for a run of `sums`, and clears that run. Returns the largest weight. */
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
