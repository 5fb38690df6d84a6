// Counts of tours as pictures read, scale and write them. A count may be past any double.
import { refuse } from "../../error.js";

/** As the library gives it, or as JSON does. */
export type Count = bigint | number | string;

export function countOf(row: object): bigint {
  const { count } = row as { count?: unknown };
  const isWhole = ["bigint", "number", "string"].includes(typeof count) && /^\d+$/.test(String(count));
  return isWhole ? BigInt(String(count)) : refuse("bad-option", "each row's count", "an integer, 0 or more", count);
}

/** The least count above 0, and the greatest. Both are 0 if all are. */
export function rangeOf(counts: readonly bigint[]): [least: bigint, most: bigint] {
  const ascending = counts.filter((count) => count > 0n).sort((a, b) => Number(a - b));
  return [ascending.at(0) ?? 0n, ascending.at(-1) ?? 0n];
}

/** `part / whole`, to three places. */
export const ratio = (part: bigint, whole: bigint): number => Number((1000n * part) / whole) / 1000;

/** Past this, tooltips would make a picture too large to open. */
const MOST_TOOLTIP_BYTES = 5_000_000;
const TOOLTIP_MARKUP_BYTES = 40;

export const hasRoomForTooltips = (rows: number, most: bigint): boolean =>
  rows * (TOOLTIP_MARKUP_BYTES + String(most).length) <= MOST_TOOLTIP_BYTES;

const MOST_DIGITS = 7;

/** Exact while that fits on a square, and then to three figures, as in 1.23e9. */
export function shortened(count: bigint): string {
  const digits = String(count);
  if (digits.length <= MOST_DIGITS) return digits;
  const [figures, exponent] = Number(digits.slice(0, 4)).toExponential(2).split("e");
  return `${figures}e${Number(exponent) + digits.length - 4}`;
}

export const toursCounted = (count: bigint): string => `${shortened(count)} tour${count === 1n ? "" : "s"}`;
