// The twin of assembly/join/splice.ts. It writes each tour as soon as the tour is spliced. The Wasm stages many first,
// to avoid waiting on wide stores, but there are none here.

import { JOIN_BATCH } from "../../join.js";
import type { ImageWriter } from "./images.js";
import type { JoinMemory } from "./memory.js";
import type { Pairs } from "./pairs.js";

const MOST_STEPS = 2 ** 18;

export class Splicer {
  /** How many paths the last batch was written from. */
  spliced = 0;
  private readonly pairs: Pairs;
  private readonly records: DataView;
  private readonly writer: ImageWriter;
  /** Where in the stage a path begins: after the anchor, if there is one. */
  private offset = 0;
  private stride = 0;
  private imageCount = 0;

  constructor(pairs: Pairs, memory: JoinMemory, writer: ImageWriter) {
    this.pairs = pairs;
    this.records = memory.view;
    this.writer = writer;
  }

  setTask(anchor: number, length: number, stride: number, imageCount: number): void {
    this.offset = anchor < 0 ? 0 : 1;
    this.stride = stride;
    this.imageCount = imageCount;
    this.writer.setTask(anchor, length, stride, imageCount);
  }

  /** Fills the batch, and returns how many tours it has. */
  run(): number {
    const { pairs, stride } = this;
    const [chunk0, chunk1] = pairs.chunks;
    const { roomBefore, bytes, mostTies } = JOIN_BATCH;
    const limit = roomBefore + bytes - this.imageCount * stride;
    let target: number = roomBefore;
    let spliced = 0;
    for (let steps = 0; target <= limit && spliced < mostTies && steps < MOST_STEPS && !pairs.isDone(); steps++) {
      if (pairs.partner === pairs.partnerEnd) pairs.advance();
      let { partner } = pairs;
      for (; partner < pairs.partnerEnd && target <= limit && spliced < mostTies; partner++) {
        const ties = pairs.tiesWith(partner, spliced);
        if (ties === 0) continue;
        this.stage(chunk0.sortedRecords[pairs.half], chunk1.sortedRecords[partner]);
        target = this.writer.write(ties, target);
        spliced++;
      }
      pairs.partner = partner;
    }
    this.spliced = spliced;
    return (target - roomBefore) / stride;
  }

  private stage(record0: number, record1: number): void {
    const { records } = this;
    const { route, firstSide, pathCount } = this.pairs;
    const { stageWords, stage } = this.writer;
    let record = firstSide === 0 ? record0 : record1;
    let target = stage.byteOffset + this.offset;
    for (let step = 0; step < pathCount; step++, record ^= record0 ^ record1) {
      const span = records.getUint16(record + 2 * route[step], true);
      const source = record + (span & 255);
      for (let at = 0; at <= span >> 8; at += 4) {
        stageWords.setInt32(target + at, records.getInt32(source + at, true), true);
      }
      target += span >> 8;
    }
  }
}
