// For one step, every way in which its square can take its remaining edges, as a table for the kernel. A "move" in this
// table is not a move of the piece: it is one choice of edges, which takes one inner pattern to another.

import { SWEEP_MOVE } from "../../../engine/sweep.js";
import { choicesOf, ENDING } from "../schedule.js";
import { portsTable } from "./patterns.js";
import type { Stage, StageStep } from "./plan.js";
import { innerCount } from "./plan.js";

/**
 * Where each pattern's moves begin, and where the last end; and then two words for each move. The first is
 * `source << 16 | target`, and the second has the bits of SWEEP_MOVE.
 */
export type TransitionTable = Int32Array;

const { slotP, slotQ, pIsPort, qIsPort, endsTour, joins, goesToP, goesToQ } = SWEEP_MOVE;

function transitionsOf(
  stage: Stage,
  ports: Int32Array,
  { own, onward, required = [], odd = [], end }: StageStep,
): TransitionTable {
  const { touched } = stage;
  const ends = touched.length;
  const outlets = onward.map((slot, place) => ({
    slot,
    isOdd: odd.includes(place),
    isRequired: required.includes(slot),
  }));
  const choices = choicesOf(outlets, end).map((ofNeed, needed) =>
    Int32Array.from(
      ofNeed.flatMap(({ slots, isOdd }) => {
        const digits = slots.map((digit) => (digit === ENDING ? ends : digit));
        // p and q are the digits whose pieces are joined. If the square has an edge already, p is its own digit.
        const [p, q] = [own, own, ...digits].slice(-2);
        let bits = (touched[p] << slotP) | (touched[q === ends ? p : q] << slotQ);
        if (p !== q) bits |= joins | (needed === 1 ? pIsPort : 0) | (q === ends ? endsTour : 0);
        bits |= (needed > 1 ? goesToP : 0) | (needed > 0 && q !== ends ? goesToQ : 0);
        const added = digits.reduce((sum, digit) => sum + 3 ** digit, 0);
        return [needed > 1 ? 3 << (2 * p) : 0, needed > 0 ? 3 << (2 * q) : 0, added, isOdd ? 3 ** ends : 0, bits];
      }),
    ),
  );
  return movesOf(innerCount(stage), own, choices, ports);
}

/** A choice is the degrees' bits at p and at q, if they gain an edge; what it adds to a pattern; the top digit's weight, if it is odd; and its bits. */
const CHOICE_WORDS = 5;
const DEGREE_TWO = 0xaaaaa;

function movesOf(patterns: number, own: number, choices: readonly Int32Array[], ports: Int32Array): TransitionTable {
  const most = choices.reduce((sum, { length }) => sum + length / CHOICE_WORDS, 0) * (patterns / 3);
  const table = new Int32Array(patterns + 1 + 2 * most);
  const ownWeight = (3 ** own) | 0;
  let at = patterns + 1;
  // `degrees` is the pattern with two bits for each digit.
  for (let source = 0, degrees = 0; source < patterns; source++) {
    const had = (degrees >> (2 * own)) & 3;
    // The square leaves the frontier first, since a square that it reaches may take over its slot.
    const rest = degrees & ~(3 << (2 * own));
    const open = choices[2 - had];
    for (let choice = 0; choice < open.length; choice += CHOICE_WORDS) {
      const atP = rest & open[choice];
      const atQ = rest & open[choice + 1];
      if ((atP | atQ) & DEGREE_TWO) continue;
      // An odd edge turns the top digit from 0 to 2, or back.
      const turn = 2 * open[choice + 3];
      const target = source - had * ownWeight + open[choice + 2] + (source < turn ? turn : -turn);
      table[at++] = (source << 16) | target;
      table[at++] = open[choice + 4] | ports[source % ports.length] | (atP ? pIsPort : 0) | (atQ ? qIsPort : 0);
    }
    table[source + 1] = (at - patterns - 1) >> 1;
    degrees++;
    for (let digit = 0; ((degrees >> digit) & 3) === 3; digit += 2) degrees += 1 << digit;
  }
  return table.subarray(0, at);
}

/** A board's stages repeat, so a few tables serve however long it is. */
const MOST_KEPT = 32;

const kept = new Map<string, TransitionTable[]>();

export function tablesOf(stage: Stage): readonly TransitionTable[] {
  const key = JSON.stringify(stage);
  if (kept.has(key)) return kept.get(key) as TransitionTable[];
  const ports = portsTable(stage.touched);
  const tables = stage.steps.map((step) => transitionsOf(stage, ports, step));
  if (kept.size === MOST_KEPT) kept.clear();
  kept.set(key, tables);
  return tables;
}
