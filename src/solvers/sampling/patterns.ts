// Numbers a layer's patterns without gaps, so that their weights fill a plain array and nothing is hashed. The
// numbering in sweep/kernel/patterns.ts is larger, since it includes patterns whose colours do not balance.
//
// All of a layer's patterns have the same sum of digits. A pattern is cut into two halves, and each half is numbered by
// a code, in order of its own sum. Given the first half, the second must have the rest of the sum, so its possible
// codes are consecutive. Those patterns form a row.

import type { DegreeBounds, Frontier, TablePlan } from "./plan.js";

export interface Half {
  readonly slots: readonly DegreeBounds[];
  /** The code of each number that the digits make in mixed radix, with the first slot's digit lowest. */
  readonly codeOf: Int32Array;
  /** The codes with a given sum are from `starts[sum]` up to `starts[sum + 1]`. */
  readonly starts: Int32Array;
}

export interface Patterns {
  readonly halves: readonly Half[];
  /** For each code of the first half, the run of the second half's codes that go with it. */
  readonly froms: Int32Array;
  readonly tos: Int32Array;
  /** A pattern's number is `rows[first code] + second code`. */
  readonly rows: Int32Array;
  readonly count: number;
}

const radixOf = ({ least, most }: DegreeBounds): number => most - least + 1;

export const codeCount = (slots: readonly DegreeBounds[]): number =>
  slots.reduce((count, slot) => count * radixOf(slot), 1);

/** How many ways there are for the slots to have each sum of digits. */
function countsBySum(slots: readonly DegreeBounds[]): number[] {
  let counts = [1];
  for (const slot of slots) {
    const next = new Array<number>(counts.length + radixOf(slot) - 1).fill(0);
    for (const [sum, count] of counts.entries())
      for (let digit = 0; digit < radixOf(slot); digit++) next[sum + digit] += count;
    counts = next;
  }
  return counts;
}

export const patternCount = ({ halves, sum }: Frontier): number => countsBySum(halves.flat())[sum] ?? 0;

/** For each number in mixed radix, `first` plus a term for each slot's digit. */
function sumsOver(
  slots: readonly DegreeBounds[],
  first: number,
  term: (slot: DegreeBounds, digit: number) => number,
): Float64Array {
  const sums = new Float64Array(codeCount(slots)).fill(first, 0, 1);
  let length = 1;
  for (const slot of slots) {
    for (let digit = radixOf(slot) - 1; digit >= 0; digit--) {
      const added = term(slot, digit);
      for (let at = 0; at < length; at++) sums[digit * length + at] = sums[at] + added;
    }
    length *= radixOf(slot);
  }
  return sums;
}

function halfOf(slots: readonly DegreeBounds[]): Half {
  const counts = countsBySum(slots);
  const starts = new Int32Array(counts.length + 1);
  for (const [sum, count] of counts.entries()) starts[sum + 1] = starts[sum] + count;
  const next = starts.slice();
  const codeOf = Int32Array.from(sumsOver(slots, 0, (_, digit) => digit));
  for (let at = 0; at < codeOf.length; at++) codeOf[at] = next[codeOf[at]]++;
  return { slots, codeOf, starts };
}

export function patternsOf(frontier: Frontier): Patterns {
  const [first, second] = frontier.halves.map(halfOf);
  const [froms, tos, rows] = [0, 1, 2].map(() => new Int32Array(first.codeOf.length));
  let count = 0;
  for (let sum = 0; sum + 1 < first.starts.length; sum++) {
    const rest = frontier.sum - sum;
    if (rest < 0 || rest + 1 >= second.starts.length) continue;
    for (let code = first.starts[sum]; code < first.starts[sum + 1]; code++) {
      froms[code] = second.starts[rest];
      tos[code] = second.starts[rest + 1];
      rows[code] = count - froms[code];
      count += tos[code] - froms[code];
    }
  }
  return { halves: [first, second], froms, tos, rows, count };
}

const degreeFor = ({ network }: TablePlan, { vertex, least, most }: DegreeBounds, digit: number): number =>
  network.colours[vertex] === 0 ? most - digit : least + digit;

/** For each code of a half, the sum of a term for each slot's degree. */
export function tabulateHalf(
  plan: TablePlan,
  { slots, codeOf }: Half,
  first: number,
  term: (slot: DegreeBounds, degree: number) => number,
): Float64Array {
  const sums = sumsOver(slots, first, (slot, digit) => term(slot, degreeFor(plan, slot, digit)));
  const table = new Float64Array(sums.length);
  for (let at = 0; at < sums.length; at++) table[codeOf[at]] = sums[at];
  return table;
}
