// Degree patterns as numbers, with a digit for each slot, and how they are renumbered from one stage to the next.

import type { Stage } from "./plan.js";
import { innerCount } from "./plan.js";

/** What a digit of an outer pattern is worth at this place. */
const outerWeight = ({ radices }: Stage, place: number): number =>
  radices ? radices.slice(0, place).reduce((weight, radix) => weight * radix, 1) : 3 ** place;

/** In a table of addresses: a degree that its slot cannot have in that stage. */
export const NO_ADDRESS = -1;

/** Blocks are worked on in buckets of this many, so that one word has a bit for each. */
export const BUCKET_BLOCKS = 32;

/**
 * Blocks go to the buckets round-robin: an outer pattern is `bucket + block * bucketCount`. A block is large if many of
 * its base-3 digits are 1. A number of buckets that is no multiple of 3 spreads such blocks evenly, which keeps each
 * bucket's memory small.
 */
export function bucketCount(stage: Stage): number {
  const fewest = Math.ceil(outerWeight(stage, stage.untouched.length) / BUCKET_BLOCKS);
  return fewest % 3 === 0 ? fewest + 1 : fewest;
}

/** A pattern's address is `outer << OUTER_SHIFT | inner`. */
export const OUTER_SHIFT = 16;
export const INNER_MASK = 2 ** OUTER_SHIFT - 1;

export const bucketOf = (address: number, buckets: number): number => (address >> OUTER_SHIFT) % buckets;
export const blockOf = (address: number, buckets: number): number => ((address >> OUTER_SHIFT) / buckets) | 0;

/** For every number with as many digits as there are `parts`: the sum of what `parts[place](digit)` gives. */
export function tabulate(parts: readonly ((digit: number) => number)[], radices = parts.map(() => 3)): Int32Array {
  const table = new Int32Array(radices.reduce((size, radix) => size * radix, 1));
  for (let place = 0, size = 1; place < parts.length; size *= radices[place++]) {
    for (let digit = radices[place] - 1; digit >= 0; digit--) {
      const part = parts[place](digit);
      for (let lower = 0; lower < size; lower++)
        table[digit * size + lower] = (table[lower] | part) < 0 ? NO_ADDRESS : table[lower] + part;
    }
  }
  return table;
}

/**
 * For each pattern of these slots, the set of its ports. A port is a slot with exactly one edge: the end of a piece.
 */
export function portsTable(slots: readonly number[], radices?: number[]): Int32Array {
  return tabulate(
    slots.map((slot) => (digit: number) => (digit === 1 ? 1 << slot : 0)),
    radices,
  );
}

/** A number for each pattern, which is `byOuter[outer] + byInner[inner]`. */
export type ByPattern = Readonly<Record<"byOuter" | "byInner", Int32Array>>;

/** The pattern that is `outer` and `inner` in `from` has the address `byOuter[outer] + byInner[inner]` in `to`. */
export function renumbering(from: Stage, to: Stage): ByPattern {
  const partOf = (slot: number): ((digit: number) => number) => {
    if (to.touched.includes(slot)) return (digit) => digit * 3 ** to.touched.indexOf(slot);
    const place = to.untouched.indexOf(slot);
    return (digit) =>
      digit < (to.radices?.[place] ?? 3) ? (digit * outerWeight(to, place)) << OUTER_SHIFT : NO_ADDRESS;
  };
  const ends = from.hasEnds ? [(digit: number): number => digit * 3 ** to.touched.length] : [];
  return {
    byOuter: tabulate(from.untouched.map(partOf), from.radices),
    byInner: tabulate([...from.touched.map(partOf), ...ends]),
  };
}

/** The pattern in which just these slots have both their edges, and the tour has its ends if it needs any. */
export function finishedPattern(stage: Stage, slots: number): { outer: number; inner: number } {
  const digitOf = (slot: number): number => 2 * ((slots >> slot) & 1);
  const { touched, untouched, radices } = stage;
  const isPossible = untouched.every((slot, place) => digitOf(slot) < (radices?.[place] ?? 3));
  return {
    outer: isPossible
      ? untouched.reduce((sum, slot, place) => sum + digitOf(slot) * outerWeight(stage, place), 0)
      : NO_ADDRESS,
    inner:
      touched.reduce((sum, slot, place) => sum + digitOf(slot) * 3 ** place, 0) +
      (stage.hasEnds ? (2 * innerCount(stage)) / 3 : 0),
  };
}
