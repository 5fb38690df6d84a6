// The twin of assembly/join/images.ts. Without swizzles, each image's two tables are first summed into one.

import type { JoinTables } from "../../join.js";
import { JOIN_IMAGE } from "../../join.js";
import type { JoinMemory } from "./memory.js";

const EACH_BYTE = 0x01010101;
const LOW_SEVENS = 0x7f7f7f7f;

/** Four codes in the order of writing, the first in the low byte. */
function codesAt(stage: DataView, from: number, at: number, reversed: boolean): number {
  return reversed ? stage.getInt32(from - at, false) : stage.getInt32(from + at, true);
}

/** Writes `(code ^ flip) + shift`, four codes at a time. Top bits are added apart, so that no carry leaves a byte. */
function writeFlipped(
  stage: DataView,
  from: number,
  reversed: boolean,
  flip: number,
  shift: number,
  target: DataView,
  to: number,
  length: number,
): void {
  for (let at = 0; at < length; at += 4) {
    const codes = codesAt(stage, from, at, reversed) ^ flip;
    target.setInt32(to + at, ((codes & LOW_SEVENS) + (shift & LOW_SEVENS)) ^ ((codes ^ shift) & ~LOW_SEVENS), true);
  }
}

function writeLookedUp(
  stage: DataView,
  from: number,
  reversed: boolean,
  squares: Uint8Array,
  table: number,
  target: DataView,
  to: number,
  length: number,
): void {
  for (let at = 0; at < length; at += 4) {
    const codes = codesAt(stage, from, at, reversed);
    const low = squares[table | (codes & 255)] | (squares[table | ((codes >> 8) & 255)] << 8);
    const high = squares[table | ((codes >> 16) & 255)] | (squares[table | (codes >>> 24)] << 8);
    target.setInt32(to + at, low | (high << 16), true);
  }
}

export class ImageWriter {
  /** One tour's codes, with room to write a cycle twice. The four bytes before it may be read but are not used. */
  readonly stage = new Uint8Array(144).subarray(4);
  readonly stageWords = new DataView(this.stage.buffer);
  private readonly target: DataView;
  private readonly squares = new Uint8Array(16 * 256);
  private readonly images: Uint8Array;
  private readonly imagesByTies: Uint16Array;
  private length = 0;
  private stride = 0;
  private isCycle = false;

  constructor({ images, imagesByTies }: JoinTables, memory: JoinMemory) {
    this.target = memory.view;
    this.imagesByTies = imagesByTies;
    this.images = images;
  }

  setTask(anchor: number, length: number, stride: number, imageCount: number): void {
    const { images, squares } = this;
    this.stage[0] = anchor;
    this.isCycle = anchor >= 0;
    this.length = length;
    this.stride = stride;
    for (let at = 0; at < 256 * imageCount; at++) {
      const image = (at >> 8) * JOIN_IMAGE.bytes;
      squares[at] =
        images[image + JOIN_IMAGE.lowTable + (at & 15)] + images[image + JOIN_IMAGE.highTable + ((at >> 4) & 15)];
    }
  }

  /** Writes the staged tour under each image that its ties call for, and returns where the next would go. */
  write(ties: number, to: number): number {
    let mask = this.imagesByTies[ties];
    const { images, squares, stage, stageWords, target, length } = this;
    if (this.isCycle) stage.copyWithin(length, 0, length);
    let place = 0;
    for (; mask !== 0; mask &= mask - 1, to += this.stride) {
      const ordinal = 31 - Math.clz32(mask & -mask);
      const image = ordinal * JOIN_IMAGE.bytes;
      const pivot = images[image + JOIN_IMAGE.pivot];
      if (stage[place] !== pivot) for (place = 0; stage[place] !== pivot; ) place++;
      const reversed = images[image + JOIN_IMAGE.reversed] !== 0;
      const from = place + images[image + JOIN_IMAGE.offset] + (reversed ? 1 : 4);
      if (images[image + JOIN_IMAGE.isFlip]) {
        const flip = Math.imul(images[image + JOIN_IMAGE.flip], EACH_BYTE);
        writeFlipped(
          stageWords,
          from,
          reversed,
          flip,
          Math.imul(images[image + JOIN_IMAGE.shift], EACH_BYTE),
          target,
          to,
          length,
        );
      } else {
        writeLookedUp(stageWords, from, reversed, squares, ordinal << 8, target, to, length);
      }
    }
    return to;
  }
}
