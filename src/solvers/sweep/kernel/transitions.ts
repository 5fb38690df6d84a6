// For one step, every way in which its square can take its remaining edges, as a table for the kernel. A "move" in this
// table is not a move of the piece: it is one choice of edges, which takes one inner pattern to another.

import { SWEEP_MOVE } from "../../../engine/types.js";
import { choicesOf, ENDING } from "../schedule.js";
import { portsTable } from "./patterns.js";
import type { Stage, StageStep } from "./plan.js";
import { innerCount } from "./plan.js";

export interface TransitionTable {
  /** Where each target pattern's moves begin, and where the last end; then each move's source pattern and its bits. */
  readonly words: Int32Array;
  /** The most moves that leave one pattern. */
  readonly fanOut: number;
}

const { slotP, slotQ, pIsPort, qIsPort, endsTour, joins, goesToP, goesToQ } = SWEEP_MOVE;

function transitionsOf(stage: Stage, { own, onward, required = [], odd = [], end }: StageStep): TransitionTable {
  const { touched } = stage;
  const patterns = innerCount(stage);
  const ports = portsTable(touched);
  const weights = Array.from({ length: touched.length + 1 }, (_, digit) => 3 ** digit);
  const ends = touched.length;
  const outlets = onward.map((slot, place) => ({
    slot,
    isOdd: odd.includes(place),
    isRequired: required.includes(slot),
  }));
  const choices = choicesOf(outlets, end);
  const degree = (pattern: number, digit: number): number => ((pattern / weights[digit]) | 0) % 3;
  const found: number[] = [];
  let fanOut = 0;

  for (let source = 0; source < patterns; source++) {
    // The square leaves the frontier first, since a square that it reaches may take over its slot.
    const needed = 2 - degree(source, own);
    const rest = source - (2 - needed) * weights[own];
    const before = found.length;
    for (const { slots: digits, isOdd } of choices[needed]) {
      // p and q are the digits whose pieces are joined. If the square has an edge already, p is its own digit.
      const p = needed === 2 ? digits[0] : own;
      const q = needed === 0 ? own : digits[needed - 1] === ENDING ? ends : digits[needed - 1];
      if ((needed > 0 && degree(rest, q) === 2) || (needed > 1 && degree(rest, p) === 2)) continue;
      let target = rest + (needed > 0 ? weights[q] : 0) + (needed > 1 ? weights[p] : 0);
      // An odd edge turns the top digit from 0 to 2, or back.
      if (isOdd) target += 2 * (1 - degree(target, ends)) * weights[ends];
      let bits = ports[source % ports.length] | (touched[p] << slotP) | (touched[q === ends ? p : q] << slotQ);
      if (p !== q) {
        bits |= joins | (needed === 1 || degree(rest, p) === 1 ? pIsPort : 0);
        bits |= (degree(rest, q) === 1 ? qIsPort : 0) | (q === ends ? endsTour : 0);
      }
      bits |= (needed > 1 ? goesToP : 0) | (needed > 0 && q !== ends ? goesToQ : 0);
      found.push(target, source, bits);
    }
    fanOut = Math.max(fanOut, (found.length - before) / 3);
  }
  return { words: byTarget(found, patterns), fanOut };
}

/** A counting sort of (target, source, bits) triples. */
function byTarget(found: readonly number[], patterns: number): Int32Array {
  const words = new Int32Array(patterns + 1 + (2 * found.length) / 3);
  for (let at = 0; at < found.length; at += 3) words[found[at]]++;
  for (let pattern = 1; pattern <= patterns; pattern++) words[pattern] += words[pattern - 1];
  for (let at = 0; at < found.length; at += 3) {
    const place = patterns + 1 + 2 * --words[found[at]];
    words[place] = found[at + 1];
    words[place + 1] = found[at + 2];
  }
  return words;
}

/** A board's stages repeat, so a few tables serve however long it is. */
const MOST_KEPT = 32;

const kept = new Map<string, TransitionTable[]>();

export function tablesOf(stage: Stage): readonly TransitionTable[] {
  const key = JSON.stringify(stage);
  const tables = kept.get(key) ?? stage.steps.map((step) => transitionsOf(stage, step));
  if (kept.size === MOST_KEPT) kept.clear();
  kept.set(key, tables);
  return tables;
}
