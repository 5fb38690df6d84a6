// A pattern is the degrees of the frontier, as a few words with two bits for each slot: 00, 01 for a port, and 11 for a
// vertex with both its edges. Two more slots follow those of the vertices. The first belongs to the dummy, a vertex that
// is joined to both ends of an open tour, so that every tour is a cycle. The high bit of the second is the parity of
// a quotient's odd edges.

import { sizeOf } from "../../../graph/bits.js";
import type { Choice } from "../schedule.js";
import { choicesOf, ENDING } from "../schedule.js";
import type { WideStage, WideStep } from "./plan.js";

export const [PORT, FULL] = [1, 3];
const LOW_BITS = 0x55555555;

export const wordsFor = (slots: number): number => Math.ceil((slots + 2) / 16);

export const digitOf = (words: Uint32Array, at: number, slot: number): number =>
  (words[at + (slot >> 4)] >> (2 * slot)) & 3;

/** Changes a slot's digit by exclusive or. */
export function flip(words: Uint32Array, slot: number, bits: number): void {
  words[slot >> 4] ^= bits << (2 * slot);
}

const portsIn = (word: number): number => word & ~(word >> 1) & LOW_BITS;

/** How many ports lie below a slot. */
export function rankOf(words: Uint32Array, at: number, slot: number): number {
  let rank = sizeOf(portsIn(words[at + (slot >> 4)]) & ~(-1 << (2 * slot)));
  for (let word = 0; word < slot >> 4; word++) rank += sizeOf(portsIn(words[at + word]));
  return rank;
}

/** How many ports a pattern's pairings have. With terminals there is one more, which tells of legs 0 and 1. */
export const portsOf = ({ dummy, terminals }: WideStage, words: Uint32Array, at: number): number =>
  rankOf(words, at, dummy + 1) + Number(terminals > 0);

/** The bucket of a pattern before a stage, which is also its bucket after the stage. Checkpoints depend on the hash. */
export function bucketOf({ untouched, buckets }: WideStage, words: Uint32Array, at: number): number {
  let hash = 0;
  for (let word = 0; word < untouched.length; word++) {
    hash = Math.imul(hash ^ (words[at + word] & untouched[word]), 0x9e3779b1);
    hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
  }
  return (hash >>> 8) % buckets;
}

/** In place of a slot. */
export const NO_SLOT = -1;

/** What a step's choices do to patterns, forwards and backwards. */
export class PatternStep {
  readonly own: number;
  readonly choices: readonly Choice[];
  /** The choices that give the vertex `edges` more edges are those from `firsts[edges]` up to `firsts[edges + 1]`. */
  readonly firsts: Int32Array;
  /** Two numbers a choice: the slots that gain an edge, or `NO_SLOT`. */
  readonly slots: Int32Array;
  private readonly parities: Uint8Array;
  private readonly paritySlot: number;

  constructor({ slot, outlets, end }: WideStep, dummy: number) {
    const byEdges = choicesOf(outlets, end);
    this.own = slot;
    this.choices = byEdges.flat();
    this.firsts = Int32Array.from([0, 1, 2, 3], (edges) => byEdges.slice(0, edges).flat().length);
    this.slots = new Int32Array(2 * this.choices.length).fill(NO_SLOT);
    for (const [choice, { slots }] of this.choices.entries())
      for (const [at, to] of slots.entries()) this.slots[2 * choice + at] = to === ENDING ? dummy : to;
    this.parities = Uint8Array.from(this.choices, ({ isOdd }) => (isOdd ? 2 : 0));
    this.paritySlot = dummy + 1;
  }

  /** Makes a choice in place, once the vertex's own slot is cleared. False if a slot would get a third edge. */
  make(pattern: Uint32Array, choice: number): boolean {
    for (let at = 2 * choice; at < 2 * choice + 2 && this.slots[at] !== NO_SLOT; at++) {
      const digit = digitOf(pattern, 0, this.slots[at]);
      if (digit === FULL) return false;
      flip(pattern, this.slots[at], digit + 1);
    }
    flip(pattern, this.paritySlot, this.parities[choice]);
    return true;
  }

  /** Takes a choice back in place, and restores the vertex's own slot. False if the choice cannot lead to the pattern. */
  undo(pattern: Uint32Array, choice: number): boolean {
    let own = FULL;
    for (let at = 2 * choice; at < 2 * choice + 2 && this.slots[at] !== NO_SLOT; at++, own >>= 1) {
      const digit = digitOf(pattern, 0, this.slots[at]);
      if (digit === 0) return false;
      flip(pattern, this.slots[at], (digit + 1) >> 1);
    }
    if (digitOf(pattern, 0, this.own) !== 0) return false;
    flip(pattern, this.own, own);
    flip(pattern, this.paritySlot, this.parities[choice]);
    return true;
  }
}

/** Whether every degree is within the bounds that hold after a step. */
export function isWithinBounds(pattern: Uint32Array, { known, values }: WideStep): boolean {
  for (let word = 0; word < known.length; word++) if ((pattern[word] & known[word]) !== values[word]) return false;
  return true;
}
