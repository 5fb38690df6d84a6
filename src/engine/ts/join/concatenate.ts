// The twin of assembly/join/concatenate.ts.

import { JOIN_BATCH } from "../../join.js";
import type { JoinMemory } from "./memory.js";
import { TEXT } from "./memory.js";
import type { Pairs } from "./pairs.js";
import { PLAIN_ENTRY_BYTES } from "./records.js";

const MOST_STEPS = 2 ** 16;

export class Concatenator {
  private readonly pairs: Pairs;
  private readonly memory: JoinMemory;
  private prefixBytes = 0;
  private suffixBytes = 0;
  private tourBytes = 0;

  constructor(pairs: Pairs, memory: JoinMemory) {
    this.pairs = pairs;
    this.memory = memory;
  }

  setFrame(prefixBytes: number, suffixBytes: number, tourBytes: number): void {
    this.prefixBytes = prefixBytes;
    this.suffixBytes = suffixBytes;
    this.tourBytes = tourBytes;
  }

  /** Fills the batch, and returns how many tours it has. */
  run(): number {
    const { pairs } = this;
    const [chunk0, chunk1] = pairs.chunks;
    const most = Math.min(JOIN_BATCH.mostTies, Math.floor(JOIN_BATCH.bytes / this.tourBytes));
    let count = 0;
    for (let steps = 0; count < most && steps < MOST_STEPS && !pairs.isDone(); steps++) {
      if (pairs.partner === pairs.partnerEnd) pairs.advance();
      let { partner } = pairs;
      for (; partner < pairs.partnerEnd && count < most; partner++) {
        if (pairs.tiesWith(partner, count) === 0) continue;
        this.write(chunk0.sortedRecords[pairs.half], chunk1.sortedRecords[partner], count++);
      }
      pairs.partner = partner;
    }
    return count;
  }

  private write(record0: number, record1: number, ordinal: number): void {
    const { memory, prefixBytes } = this;
    const { view } = memory;
    const { route, firstSide, pathCount } = this.pairs;
    let record = firstSide === 0 ? record0 : record1;
    let target = memory.copyOver(JOIN_BATCH.roomBefore + ordinal * this.tourBytes, TEXT, prefixBytes);
    for (let step = 0; step < pathCount; step++, record ^= record0 ^ record1) {
      const entry = record + PLAIN_ENTRY_BYTES * route[step];
      target = memory.copyOver(target, view.getInt32(entry, true), view.getInt32(entry + 4, true));
    }
    memory.copyOver(target, TEXT + prefixBytes, this.suffixBytes);
  }
}
