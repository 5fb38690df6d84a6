import { expect } from "vitest";

/** Seeds are fixed, so no test is flaky; a fair sample is this many standard deviations out once in 30,000. */
const MOST_DEVIATIONS = 4;

/** A chi-square test of counts against their probabilities, by Wilson and Hilferty's approximation. */
export function expectFit(counts, shares = counts.map(() => 1 / counts.length)) {
  const total = counts.reduce((sum, count) => sum + count);
  const chiSquare = counts.reduce(
    (sum, count, at) => sum + (count - total * shares[at]) ** 2 / (total * shares[at]),
    0,
  );
  const variance = 2 / (9 * (counts.length - 1));
  const deviations = (Math.cbrt(chiSquare / (counts.length - 1)) - 1 + variance) / Math.sqrt(variance);
  expect(deviations).toBeLessThan(MOST_DEVIATIONS);
}

/** How often each of `keys` is among the items. None may be anything else. */
export function countsAmong(keys, items) {
  const counts = new Map(keys.map((key) => [key, 0]));
  for (const item of items) counts.set(item, counts.get(item) + 1);
  expect(counts.size).toBe(keys.length);
  return [...counts.values()];
}
