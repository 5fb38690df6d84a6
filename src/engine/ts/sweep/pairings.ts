// The twin of assembly/sweep/pairings.ts. A pairing is two int32s, of eight slots each.

import { lowest } from "../../../graph/bits.js";
import { SWEEP_MOVE } from "../../sweep.js";

const { slotP, slotQ, pIsPort, qIsPort, endsTour, joins } = SWEEP_MOVE;
const KINDS = 2 ** 12;
/** The low word of a change whose high word is 0. */
export const CLOSED = 1;

/** The lowest bit of each nibble whose slot is among these eight. */
export function spread(slots: number): number {
  let nibbles = 0;
  for (; slots !== 0; slots &= slots - 1) nibbles |= 1 << (4 * lowest(slots));
  return nibbles;
}

const emptyNibbles = (half: number): number => ~(half | (half >> 1) | (half >> 2) | (half >> 3));

export function loosePort(low: number, high: number, portsLow: number, portsHigh: number): number {
  const inLow = portsLow & emptyNibbles(low);
  return inLow !== 0 ? lowest(inLow) >> 2 : 8 + (lowest(portsHigh & emptyNibbles(high)) >> 2);
}

function tabulate(move: number): Int32Array {
  const changes = new Int32Array(2 * 256);
  const p = (move >> slotP) & 15;
  const q = (move >> slotQ) & 15;
  function addPath(at: number, a: number, b: number): void {
    changes[at + (a >> 3)] ^= (a ^ b) << (4 * a);
    changes[at + (b >> 3)] ^= (a ^ b) << (4 * b);
  }
  for (let at = 0; move & joins && at < changes.length; at += 2) {
    const a = p ^ ((at >> 1) & 15);
    const atQ = at >> 5;
    const b = q ^ atQ;
    if (move & endsTour ? move & qIsPort && atQ === p : a === q) {
      changes[at] = CLOSED;
      continue;
    }
    addPath(at, p, a);
    if (!(move & endsTour)) {
      addPath(at, q, b);
      if (!((a === p && move & pIsPort) || (b === q && move & qIsPort))) addPath(at, a, b);
    } else if (move & qIsPort) addPath(at, a, atQ);
  }
  return changes;
}

const tables = new Map<number, Int32Array>();

/** Two words for each value of the nibbles at p and at q. */
export function changesOf(move: number): Int32Array {
  const kind = (move >> slotP) & (KINDS - 1);
  if (!tables.has(kind)) tables.set(kind, tabulate(move));
  return tables.get(kind) as Int32Array;
}
