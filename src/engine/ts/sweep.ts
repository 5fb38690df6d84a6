// The twin of assembly/sweep.ts. A pairing is two int32s, of eight slots each.

import { lowest } from "../../graph/bits.js";
import type { Sweep } from "../sweep.js";
import { ENDS_SUM, LINK_WORDS, MOVE_WORDS, OUT_OF_ROOM, OVERFLOWED, SWEEP_MOVE } from "../sweep.js";
import { TsDenseSweep } from "./sweep/dense.js";
import { CLOSED, changesOf, loosePort, spread } from "./sweep/pairings.js";
import { add, multiplyAdd } from "./words.js";

const SLOT_BITS = 22;
const DROPPED = -1;
const { slotP, slotQ, qIsPort, endsTour, goesToP, goesToQ } = SWEEP_MOVE;

function addWithin(words: Int32Array, sum: number, room: number, term: number, limbs: number): void {
  if (add(words, sum, room, term, limbs) !== 0) throw new Error("a count overflowed");
}

class TsSweep extends TsDenseSweep implements Sweep {
  private readonly slots = new Int32Array(2 ** SLOT_BITS);
  private readonly targets = new Int32Array(2 ** 11);
  private readonly firstLinks = new Int32Array(2 ** 16);
  private states = 0;
  private fresh = 0;
  private recorded = 0;
  private stride = 0;
  private hasOverflowed = false;

  link(
    patterns: number,
    table: number,
    alive: number,
    bit: number,
    runs: number,
    runCount: number,
    links: number,
  ): number {
    const { words, targets, firstLinks } = this;
    targets.fill(0, 0, (patterns >> 5) + 1);
    const moves = table + patterns + 1;
    let ordinal = 0;
    let arcs = 0;
    for (const end = runs + 2 * runCount; runs < end; runs += 2) {
      const count = words[runs + 1];
      const last = moves + MOVE_WORDS * words[table + words[runs] + 1];
      for (let move = moves + MOVE_WORDS * words[table + words[runs]]; move < last; move += MOVE_WORDS) {
        const target = words[move] & 0xffff;
        if ((words[alive + target] & bit) === 0) continue;
        let before = 0;
        let after = firstLinks[target] & -((targets[target >> 5] >> target) & 1);
        targets[target >> 5] |= 1 << target;
        for (; after !== 0 && words[after + 1] > move; after = words[after]) before = after;
        if (before === 0) firstLinks[target] = links;
        else words[before] = links;
        words[links] = after;
        words[links + 1] = move;
        words[links + 2] = ordinal;
        words[links + 3] = count;
        links += LINK_WORDS;
        arcs += count;
      }
      ordinal += count;
    }
    return arcs;
  }

  advance(
    patterns: number,
    bit: number,
    outerPorts: number,
    closing: number,
    source: number,
    limbs: number,
    runs: number,
    target: number,
    room: number,
    tape: number,
  ): number {
    const { words, targets, firstLinks } = this;
    const stride = 2 + limbs;
    this.states = this.fresh = target;
    this.recorded = tape;
    this.stride = stride;
    this.hasOverflowed = false;
    let clearedBits = 0;
    let runCount = 0;
    for (let base = 0; base < patterns; base += 32) {
      for (let marks = targets[base >> 5]; marks !== 0; marks &= marks - 1) {
        const pattern = base + lowest(marks);
        const first = this.fresh;
        let arcs = 0;
        for (let at = firstLinks[pattern]; at !== 0; at = words[at]) arcs += words[at + 3];
        if (first + (Math.min(arcs, 1 << (SLOT_BITS - 1)) + 2) * stride > room) return OUT_OF_ROOM;
        const slotBits = Math.min(SLOT_BITS, 34 - Math.clz32(arcs));
        if (slotBits > clearedBits) this.slots.fill(0, 0, 1 << slotBits);
        clearedBits = Math.max(clearedBits, slotBits);
        const mayClose = closing !== 0 && (words[closing + pattern] & bit) !== 0;

        for (let at = firstLinks[pattern]; at !== 0; at = words[at]) {
          const move = words[words[at + 1] + 1];
          const state = source + words[at + 2] * stride;
          this.record(words[at + 3]);
          this.record(move);
          this.record(words[at + 2]);
          const ports = move & endsTour && move & qIsPort ? (move & 0xffff) | outerPorts : 0;
          this.follow(state, state + words[at + 3] * stride, move, ports, first, slotBits, mayClose);
        }
        if (this.hasOverflowed) return OVERFLOWED;
        if (this.fresh === first) continue;
        words[runs + 2 * runCount] = pattern;
        words[runs + 2 * runCount++ + 1] = (this.fresh - first) / stride;
      }
    }
    this.record(0);
    this.made = (this.fresh - target) / stride;
    return runCount;
  }

  private record(value: number): void {
    if (this.recorded !== 0) this.words[this.recorded++] = value;
  }

  private follow(
    state: number,
    end: number,
    move: number,
    ports: number,
    first: number,
    slotBits: number,
    mayClose: boolean,
  ): void {
    const { words, slots, stride, states } = this;
    const changes = changesOf(move);
    const p = (move >> slotP) & 15;
    const q = (move >> slotQ) & 15;
    const portsLow = spread(ports & 255);
    const portsHigh = spread(ports >> 8);
    let { fresh, recorded } = this;
    for (; state < end; state = (state + stride) | 0) {
      const atP = (words[state + (p >> 3)] >> (p << 2)) & 15;
      const atQ =
        ports !== 0
          ? loosePort(words[state], words[state + 1], portsLow, portsHigh)
          : (words[state + (q >> 3)] >> (q << 2)) & 15;
      const change = (atP | (atQ << 4)) << 1;
      let low = words[state] ^ changes[change];
      let high = words[state + 1] ^ changes[change + 1];
      if (changes[change] === CLOSED && changes[change + 1] === 0) {
        low = high = 0;
        if (!mayClose) {
          if (recorded !== 0) words[recorded++] = DROPPED;
          continue;
        }
      }
      let slot = Math.imul(low + Math.imul(high, 0x2c1b3c6d), 0x9e3779b1) >>> (32 - slotBits);
      let found = slots[slot];
      while (found >= first && (words[found] !== low || words[found + 1] !== high)) {
        slot = (slot + 1) & ((1 << slotBits) - 1);
        found = slots[slot];
      }
      if (found < first) {
        found = slots[slot] = fresh;
        words[fresh] = low;
        words[fresh + 1] = high;
        words[fresh + 2] = words[state + 2];
        for (let at = 3; at < stride; at++) words[fresh + at] = words[state + at];
        fresh = (fresh + stride) | 0;
      } else if (add(words, found + 2, stride - 2, state + 2, stride - 2) !== 0) this.hasOverflowed = true;
      if (recorded !== 0) words[recorded++] = (found - states) / stride;
    }
    this.fresh = fresh;
    this.recorded = recorded;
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
        addWithin(words, backward + ordinal * limbs, limbs, after, limbs);
        if (isWanted) multiplyAdd(words, tours, states + ordinal * (2 + countLimbs) + 2, countLimbs, after, limbs);
      }
      if (!isWanted) continue;
      if (move & wanted & goesToP)
        addWithin(words, sums + ((move >> slotP) & 15) * sumLimbs, sumLimbs, tours, sumLimbs);
      if (move & wanted & goesToQ)
        addWithin(words, sums + ((move >> slotQ) & 15) * sumLimbs, sumLimbs, tours, sumLimbs);
      if (move & endsTour) addWithin(words, sums + ENDS_SUM * sumLimbs, sumLimbs, tours, sumLimbs);
      for (let limb = 0; limb < sumLimbs; limb++) words[tours + limb] = 0;
    }
  }
}

export function tsSweep(): Sweep {
  return new TsSweep();
}
