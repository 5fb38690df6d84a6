// What one maximum matching tells about all the others. They differ from it along alternating paths and cycles,
// in which a step goes from a square to a neighbour, and on to that neighbour's partner.

import type { Matching } from "./matching.js";
import { UNMATCHED } from "./matching.js";
import { firstMove, laterMoves } from "./move-table.js";

export const NEVER_SINGLE = -1;

/**
 * For each square that some maximum matching leaves single, the square before it on an alternating path
 * from one that is single now (itself, if it is). For the rest, NEVER_SINGLE.
 */
export function traceSingles(matching: Matching): Int32Array {
  const { exits, mates } = matching;
  const before = new Int32Array(mates.length).fill(NEVER_SINGLE);
  const queue = new Int32Array(mates.length);
  let length = 0;
  for (let square = 0; square < mates.length; square++) {
    if (mates[square] !== UNMATCHED) continue;
    before[square] = square;
    queue[length++] = square;
  }
  for (let at = 0; at < length; at++) {
    const square = queue[at];
    for (let rest = exits[square]; rest !== 0; rest = laterMoves(matching, rest)) {
      const next = mates[firstMove(matching, square, rest)];
      if (before[next] !== NEVER_SINGLE) continue;
      before[next] = square;
      queue[length++] = next;
    }
  }
  return before;
}

/** Shifts the matching along the traced path, so that `square` is single. */
export function makeSingle({ mates }: Matching, before: Int32Array, square: number): void {
  let partner = mates[square];
  mates[square] = UNMATCHED;
  for (; partner !== UNMATCHED; square = before[square]) {
    const next = mates[before[square]];
    mates[before[square]] = partner;
    mates[partner] = before[square];
    partner = next;
  }
}

/** Numbers the squares reached from `roots` so that two are alike exactly when an alternating cycle holds both. */
export function numberCycles(matching: Matching, roots: readonly number[]): Int32Array {
  const { exits, mates } = matching;
  // Tarjan's strong components. A square's number is its low link while it is open, and then its component, negated.
  const numbers = new Int32Array(mates.length);
  const untried = exits.slice();
  const open = new Int32Array(mates.length);
  const trail = new Int32Array(mates.length);
  let openCount = 0;
  let depth = 0;
  for (let at = 0; at < roots.length; at++) {
    if (numbers[roots[at]] === 0) trail[depth++] = roots[at];
    while (depth > 0) {
      const square = trail[depth - 1];
      let low = numbers[square];
      if (low === 0) {
        open[openCount++] = square;
        low = openCount;
      }
      let rest = untried[square];
      for (; rest !== 0; rest = laterMoves(matching, rest)) {
        const next = mates[firstMove(matching, square, rest)];
        if (next === UNMATCHED || next === square) continue;
        if (numbers[next] === 0) {
          trail[depth++] = next;
          break;
        }
        if (numbers[next] > 0 && numbers[next] < low) low = numbers[next];
      }
      numbers[square] = low;
      untried[square] = rest;
      if (rest !== 0) continue;
      depth--;
      if (open[low - 1] === square) while (openCount >= low) numbers[open[--openCount]] = -1 - square;
    }
  }
  return numbers;
}
