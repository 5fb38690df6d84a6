// The twin of assembly/branching/write.ts. The texts and the batch are one array, which is read and written by words.

import { MAX_VERTICES } from "../../../graph/bitboard.js";
import type { Indices } from "../../../graph/types.js";
import type { CycleSpelling } from "../../branching.js";
import { batchRoom } from "../../branching.js";
import type { Endgames } from "./endgames.js";
import { ROUTE_BYTES } from "./endgames.js";

interface Image {
  readonly symmetry: number;
  readonly pivot: number;
  readonly reversed: number;
  backwards: number;
}

/** A copy of more bytes is quicker by `copyWithin`. */
const LONG_COPY = 128;
/** In indices. A copy may spill up to 7 bytes. */
const SPILL = 8;

export class Writer {
  readonly exits: Uint16Array;
  readonly vertexOf = new Uint16Array(MAX_VERTICES);
  private readonly spelling: CycleSpelling;
  private readonly endgames: Endgames;
  private readonly images: Image[] = [];
  /** The lead, the texts, and then the batch. */
  private readonly indices: Indices;
  private readonly words: DataView;
  private readonly shift: number;
  private readonly batch: number;
  private readonly rootFirst: number;
  private readonly rootLast: number;
  private readonly order: Uint16Array;
  private readonly places: Int32Array;
  /** Where each piece begins in a text, by the slot at which it is entered, and then by the one at which it is left. */
  private readonly starts = new Int32Array(2 * MAX_VERTICES);
  private readonly lengths = new Int32Array(MAX_VERTICES);
  private pieceCount = 0;
  private target: number;

  constructor(spelling: CycleSpelling, endgames: Endgames) {
    const { size, labels, lead, rootPlace } = spelling;
    this.spelling = spelling;
    this.endgames = endgames;
    this.exits = new Uint16Array(2 * size);
    this.order = new Uint16Array(size);
    this.places = new Int32Array(size);
    this.target = this.batch = lead.length + 2 * labels.length + SPILL;
    this.indices = new (lead.constructor as Uint8ArrayConstructor)(this.batch + batchRoom(spelling) + SPILL);
    this.indices.set(lead);
    this.words = new DataView(this.indices.buffer);
    this.shift = Math.log2(lead.BYTES_PER_ELEMENT) | 0;
    this.rootFirst = Number(rootPlace === "first");
    this.rootLast = Number(rootPlace === "last");
  }

  setImage(ordinal: number, symmetry: number, pivot: number, reversed: boolean): void {
    this.images.splice(ordinal, Infinity, { symmetry, pivot, reversed: Number(reversed), backwards: 0 });
  }

  take(): Indices {
    const tours = this.indices.subarray(this.batch, this.target);
    this.target = this.batch;
    return tours;
  }

  layOut(from: number): void {
    const { exits, order, indices } = this;
    const { size, labelled, labels, lead, isReversible } = this.spelling;
    const { trail, depth } = this.endgames;
    for (let at = from; at < depth; at++) exits[this.portOf(trail[at])] = this.portOf(trail[at ^ 1]) ^ 1;
    this.walkPieces();
    let spelt = -1;
    for (const image of this.images) {
      const { symmetry, pivot } = image;
      const first = symmetry * size;
      const text = lead.length + 2 * first;
      for (let place = 0; place < labelled && symmetry !== spelt; place++)
        indices[text + place] = indices[text + 2 * labelled - 1 - place] = labels[first + (order[place] >> 1)];
      spelt = symmetry;
      const port =
        isReversible && labels[first + (exits[2 * pivot + 1] >> 1)] < labels[first + (exits[2 * pivot] >> 1)];
      image.backwards = (order[this.places[pivot] & 0xffff] & 1) ^ Number(port) ^ image.reversed;
    }
  }

  writeRoutes(route: number, end: number): number {
    const { images, indices, rootFirst, rootLast } = this;
    const { size, lead, isReversible } = this.spelling;
    const limit = indices.length - SPILL - images.length * (lead.length + rootFirst + rootLast + size - 1);
    let to = this.target;
    for (; route < end && to <= limit; route += ROUTE_BYTES) {
      for (const image of images) {
        const start = this.append(to, 0, lead.length);
        for (; ; image.backwards ^= 1) {
          to = this.splice(route, image, start);
          if (!isReversible || Number(indices[start + rootFirst] > indices[to - rootLast - 1]) === image.reversed)
            break;
        }
      }
    }
    this.target = to;
    return route;
  }

  private portOf(slotPort: number): number {
    return 2 * this.vertexOf[slotPort >> 1] + (slotPort & 1);
  }

  private walkPieces(): void {
    const { exits, order, places, starts, lengths } = this;
    const { slots, slotCount, mates } = this.endgames;
    const { labels, labelled } = this.spelling;
    this.pieceCount = 0;
    for (let at = 0, place = 0; at < slotCount; at++) {
      const slot = slots[at];
      const mate = mates[slot];
      if (mate < slot) continue;
      const last = this.portOf(2 * mate + Number(mate !== slot));
      const from = place;
      for (let port = this.portOf(2 * slot); ; port = exits[port]) {
        order[place] = port;
        places[port >> 1] = place | (slot << 16);
        place += 1 + (labels[port >> 1] >> 31);
        if (port === last) break;
      }
      const backwards = 2 * labelled - place;
      starts[mate] = backwards;
      starts[MAX_VERTICES + mate] = starts[slot] = from;
      starts[MAX_VERTICES + slot] = backwards;
      lengths[slot] = lengths[mate] = place - from;
      this.pieceCount++;
    }
  }

  private append(to: number, from: number, count: number): number {
    const { words, shift } = this;
    const bytes = count << shift;
    if (bytes > LONG_COPY) this.indices.copyWithin(to, from, from + count);
    else
      for (let at = 0, source = from << shift, target = to << shift; at < bytes; at += 8) {
        words.setInt32(target + at, words.getInt32(source + at, true), true);
        words.setInt32(target + at + 4, words.getInt32(source + at + 4, true), true);
      }
    return to + count;
  }

  private splice(route: number, { symmetry, pivot, backwards }: Image, to: number): number {
    const { starts, lengths, pieceCount } = this;
    const { size, labelled, lead } = this.spelling;
    const { pool, mates } = this.endgames;
    const text = lead.length + 2 * symmetry * size;
    const entry = this.places[pivot] >> 16;
    let position = 0;
    while (pool[route + position] !== entry && pool[route + position] !== mates[entry]) position++;
    const against = Number(pool[route + position] !== entry) ^ backwards;
    const place = backwards ? 2 * labelled - 1 - (this.places[pivot] & 0xffff) : this.places[pivot] & 0xffff;
    const from = starts[MAX_VERTICES * backwards + entry];
    const head = place + 1 - this.rootFirst;
    to = this.append(to, text + head, from + lengths[entry] - head);
    for (let left = pieceCount - 1, step = against ? left : 1; left > 0; left--) {
      position += step;
      if (position >= pieceCount) position -= pieceCount;
      const slot = pool[route + position];
      to = this.append(to, text + starts[MAX_VERTICES * against + slot], lengths[slot]);
    }
    return this.append(to, text + from, place + this.rootLast - from);
  }
}
