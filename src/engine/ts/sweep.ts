// The twin of assembly/sweep.ts. A pairing is two int32s, of eight slots each.

import { lowest } from "../../graph/bits.js";
import type { Sweep } from "../types.js";
import { ENDS_SUM, SWEEP_MOVE } from "../types.js";

const SLOT_BITS = 22;
const MOVE_WORDS = 2;
const DROPPED = -1;
const LIMB = 2 ** 32;
const { slotP, slotQ, pIsPort, qIsPort, endsTour, joins, goesToP, goesToQ } = SWEEP_MOVE;

/** The lowest bit of each nibble whose slot is among these eight. */
function spread(slots: number): number {
  let nibbles = 0;
  for (; slots !== 0; slots &= slots - 1) nibbles |= 1 << (4 * lowest(slots));
  return nibbles;
}

const emptyNibbles = (half: number): number => ~(half | (half >> 1) | (half >> 2) | (half >> 3));
/** A pairing's low word, and its high word, if it has only `value` in the nibble of `slot`. */
const inLow = (slot: number, value: number): number => (value << (slot << 2)) & ((slot >> 3) - 1);
const inHigh = (slot: number, value: number): number => (value << (slot << 2)) & ((7 - slot) >> 31);

function add(words: Int32Array, sum: number, room: number, term: number, limbs: number): void {
  let carry = 0;
  for (let limb = 0; limb < room; limb++) {
    const a = words[sum + limb];
    const b = limb < limbs ? words[term + limb] : 0;
    const total = (a + b + carry) | 0;
    words[sum + limb] = total;
    carry = ((a & b) | ((a | b) & ~total)) >>> 31;
  }
  if (carry !== 0) throw new Error("a count overflowed");
}

/** A double is exact for a limb times half a limb, but not times a whole one. So `b`'s limbs are taken in halves. */
function multiplyAdd(words: Int32Array, sum: number, a: number, aLimbs: number, b: number, bLimbs: number): void {
  for (let i = 0; i < aLimbs; i++) {
    const factor = words[a + i] >>> 0;
    if (factor === 0) continue;
    for (let j = 0, at = sum + i, carry = 0; j < bLimbs || carry !== 0; j++, at++) {
      const limb = j < bLimbs ? words[b + j] : 0;
      const high = factor * (limb >>> 16);
      const highTop = Math.floor(high / 65_536);
      const low = factor * (limb & 0xffff) + (high - 65_536 * highTop) * 65_536 + (words[at] >>> 0) + carry;
      words[at] = low;
      carry = highTop + Math.floor(low / LIMB);
    }
  }
}

class TsSweep implements Sweep {
  private words = new Int32Array(0);
  private unsigned = new Uint32Array(0);
  private readonly slots = new Int32Array(2 ** SLOT_BITS);

  reserve(length: number): Uint32Array {
    if (length > this.words.length) {
      const larger = new Int32Array(Math.ceil(1.25 * length));
      larger.set(this.words);
      this.words = larger;
      this.unsigned = new Uint32Array(larger.buffer);
    }
    return this.unsigned;
  }

  advance(
    patterns: number,
    table: number,
    alive: number,
    bit: number,
    outerPorts: number,
    closing: number,
    source: number,
    sourceLimbs: number,
    target: number,
    limbs: number,
    tape: number,
  ): number {
    const { words, slots } = this;
    const sourceStride = 2 + sourceLimbs;
    const stride = 2 + limbs;
    const states = target + 2 * patterns;
    let made = 0;
    words.fill(0, target, states);
    for (let pattern = 0; pattern < patterns; pattern++) {
      if ((words[alive + pattern] & bit) === 0) continue;
      const movesFrom = table + patterns + 1 + MOVE_WORDS * words[table + pattern];
      const movesTo = table + patterns + 1 + MOVE_WORDS * words[table + pattern + 1];
      let arriving = 0;
      for (let at = movesFrom; at < movesTo; at += MOVE_WORDS) arriving += words[source + 2 * words[at] + 1];
      if (arriving === 0) continue;
      const slotBits = Math.min(SLOT_BITS, 33 - Math.clz32(arriving));
      const slotMask = (1 << slotBits) - 1;
      for (let slot = 0; slot <= slotMask; slot++) slots[slot] = 0;
      const first = made;
      const mayClose = closing !== 0 && (words[closing + pattern] & bit) !== 0;

      for (let at = movesFrom; at < movesTo; at += MOVE_WORDS) {
        const ordinal = words[source + 2 * words[at]];
        const count = words[source + 2 * words[at] + 1];
        if (count === 0) continue;
        const move = words[at + 1];
        const p = (move >> slotP) & 15;
        const q = (move >> slotQ) & 15;
        const ports = move & endsTour ? (move & 0xffff) | outerPorts : 0;
        const portsLow = spread(ports & 255);
        const portsHigh = spread(ports >> 8);
        const keptLow = ~(inLow(p, 15) | inLow(q, 15));
        const keptHigh = ~(inHigh(p, 15) | inHigh(q, 15));
        if (tape !== 0) {
          words[tape++] = count;
          words[tape++] = move;
          words[tape++] = ordinal;
        }
        let state = source + 2 * patterns + ordinal * sourceStride;
        for (const end = state + count * sourceStride; state < end; state += sourceStride) {
          let low = words[state];
          let high = words[state + 1];
          if (move & joins) {
            const a = p ^ ((words[state + (p >> 3)] >> (p << 2)) & 15);
            let b = a;
            let link = 0;
            let closes = false;
            if (!(move & endsTour)) {
              b = q ^ ((words[state + (q >> 3)] >> (q << 2)) & 15);
              closes = a === q;
              if (!((a === p && move & pIsPort) || (b === q && move & qIsPort))) link = a ^ b;
            } else if (move & qIsPort) {
              const looseLow = portsLow & emptyNibbles(low);
              b = looseLow !== 0 ? lowest(looseLow) >> 2 : 8 + (lowest(portsHigh & emptyNibbles(high)) >> 2);
              closes = b === p;
              link = a ^ b;
            }
            if (closes && !mayClose) {
              if (tape !== 0) words[tape++] = DROPPED;
              continue;
            }
            low = closes ? 0 : (low & keptLow & ~(inLow(a, 15) | inLow(b, 15))) | inLow(a, link) | inLow(b, link);
            high = closes
              ? 0
              : (high & keptHigh & ~(inHigh(a, 15) | inHigh(b, 15))) | inHigh(a, link) | inHigh(b, link);
          }
          let slot = Math.imul(low + Math.imul(high, 0x2c1b3c6d), 0x9e3779b1) >>> (32 - slotBits);
          let found = slots[slot];
          while (
            found !== 0 &&
            (words[states + (found - 1) * stride] !== low || words[states + (found - 1) * stride + 1] !== high)
          ) {
            slot = (slot + 1) & slotMask;
            found = slots[slot];
          }
          if (found === 0) {
            const fresh = states + made * stride;
            found = ++made;
            slots[slot] = found;
            words[fresh] = low;
            words[fresh + 1] = high;
            words[fresh + 1 + limbs] = 0;
            for (let limb = 0; limb < sourceLimbs; limb++) words[fresh + 2 + limb] = words[state + 2 + limb];
          } else {
            add(words, states + (found - 1) * stride + 2, limbs, state + 2, sourceLimbs);
          }
          if (tape !== 0) words[tape++] = found - 1;
        }
      }
      words[target + 2 * pattern] = first;
      words[target + 2 * pattern + 1] = made - first;
    }
    if (tape !== 0) words[tape] = 0;
    return made;
  }

  union(at: number, count: number, stride: number): number {
    let bits = 0;
    for (; count > 0; count--, at += stride) bits |= this.words[at];
    return bits;
  }

  retreat(
    tape: number,
    states: number,
    countLimbs: number,
    backward: number,
    targetBackward: number,
    limbs: number,
    wanted: number,
    sums: number,
    sumLimbs: number,
  ): void {
    const { words } = this;
    const tours = sums + (ENDS_SUM + 1) * sumLimbs;
    for (let left = words[tape++]; left !== 0; left = words[tape++]) {
      const move = words[tape++];
      const isWanted = (move & wanted) !== 0;
      for (let ordinal = words[tape++]; left > 0; left--, ordinal++) {
        const found = words[tape++];
        if (found === DROPPED) continue;
        const after = targetBackward + found * limbs;
        add(words, backward + ordinal * limbs, limbs, after, limbs);
        if (isWanted) multiplyAdd(words, tours, states + ordinal * (2 + countLimbs) + 2, countLimbs, after, limbs);
      }
      if (!isWanted) continue;
      if (move & wanted & goesToP) add(words, sums + ((move >> slotP) & 15) * sumLimbs, sumLimbs, tours, sumLimbs);
      if (move & wanted & goesToQ) add(words, sums + ((move >> slotQ) & 15) * sumLimbs, sumLimbs, tours, sumLimbs);
      if (move & endsTour) add(words, sums + ENDS_SUM * sumLimbs, sumLimbs, tours, sumLimbs);
      for (let limb = 0; limb < sumLimbs; limb++) words[tours + limb] = 0;
    }
  }
}

export function tsSweep(): Sweep {
  return new TsSweep();
}
