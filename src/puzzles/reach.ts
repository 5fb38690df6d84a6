// Where each missing number could go, by distance and colour. The missing numbers form gaps. One that is three after
// the number before its gap must be within three moves of that, by way of empty squares; and likewise for the number
// after the gap.

import type { Worksheet } from "./worksheet.js";
import { EMPTY } from "./worksheet.js";

const FAR = 10_000;

/** The written number on one side of a gap, and how many moves each cell is from it. */
export interface Bound {
  readonly cell: number;
  /** Before 0 or past the last, where a gap runs round the loop. */
  readonly place: number;
  readonly distances: Int16Array;
}

export interface Gap {
  /** Its places, counted as the bounds' are. */
  readonly from: number;
  readonly to: number;
  readonly before?: Bound;
  readonly after?: Bound;
}

/** Valid for the worksheet as it was at the last `update`. */
export class Reach {
  /** How many cells each missing number has, and how many numbers each empty cell; and the last of each. */
  readonly cellCounts: Int16Array;
  readonly placeCounts: Int16Array;
  readonly lastCells: Int16Array;
  readonly lastPlaces: Int16Array;
  readonly gapOf: Gap[] = [];
  private readonly sheet: Worksheet;
  private readonly queue: Int16Array;
  private readonly spareDistances: Int16Array[] = [];
  private distancesUsed = 0;
  /** How many cells of `queue` the latest bound reaches. */
  private reached = 0;

  constructor(sheet: Worksheet) {
    this.sheet = sheet;
    [this.cellCounts, this.placeCounts, this.lastCells, this.lastPlaces, this.queue] = Array.from(
      { length: 5 },
      () => new Int16Array(sheet.size),
    );
  }

  update(): void {
    const { size, closed, cellAt, placeOn, onward, backward, order } = this.sheet;
    order?.update(placeOn, cellAt);
    this.cellCounts.fill(0);
    this.placeCounts.fill(0);
    this.distancesUsed = 0;
    const first = closed ? cellAt.findIndex((cell) => cell !== EMPTY) : -1;
    let before = first;
    for (let place = first + 1, end = first < 0 ? size : first + size; place <= end; place++) {
      if (place < end && cellAt[place % size] === EMPTY) continue;
      const moves = place - before - 1;
      if (moves > 0) {
        const after = place < end || first >= 0 ? this.boundAt(place, moves, backward) : undefined;
        this.tally({
          from: before + 1,
          to: place - 1,
          before: before < 0 ? undefined : this.boundAt(before, moves, onward),
          after,
        });
      }
      before = place;
    }
  }

  /** A missing number's place, as its gap counts it. */
  placeInGap(place: number): number {
    return place < this.gapOf[place].from ? place + this.sheet.size : place;
  }

  /** For an empty cell and a missing number. */
  allows(cell: number, place: number): boolean {
    const gap = this.gapOf[place];
    const [least, own] = [this.leastPlace(gap, cell), this.placeInGap(place)];
    return (
      own >= least &&
      own <= this.greatestPlace(gap, cell) &&
      (own - least) % this.stride(gap) === 0 &&
      (this.sheet.order?.allows(cell, place) ?? true)
    );
  }

  cellsFor(place: number): number[] {
    const { placeOn } = this.sheet;
    return [...placeOn.keys()].filter((cell) => placeOn[cell] === EMPTY && this.allows(cell, place));
  }

  private stride({ before, after }: Gap): number {
    return this.sheet.colours && (before ?? after) ? 2 : 1;
  }

  private leastPlace(gap: Gap, cell: number): number {
    if (gap.before) return gap.before.place + gap.before.distances[cell];
    return this.stride(gap) === 2 ? this.greatestPlace(gap, cell) & 1 : 0;
  }

  private greatestPlace({ to, after }: Gap, cell: number): number {
    return after ? after.place - after.distances[cell] : to;
  }

  private boundAt(place: number, most: number, neighbours: Worksheet["neighbours"]): Bound {
    const { queue } = this;
    const { size, cellAt, placeOn } = this.sheet;
    const cell = cellAt[place % size];
    this.spareDistances[this.distancesUsed] ??= new Int16Array(size);
    const distances = this.spareDistances[this.distancesUsed++].fill(FAR);
    distances[cell] = 0;
    queue[0] = cell;
    let tail = 1;
    for (let head = 0; head < tail && distances[queue[head]] < most; head++) {
      const around = neighbours[queue[head]];
      for (let at = 0; at < around.length; at++) {
        if (placeOn[around[at]] !== EMPTY || distances[around[at]] !== FAR) continue;
        distances[around[at]] = distances[queue[head]] + 1;
        queue[tail++] = around[at];
      }
    }
    this.reached = tail;
    return { cell, place, distances };
  }

  private tally(gap: Gap): void {
    const { cellCounts, placeCounts, lastCells, lastPlaces } = this;
    const { size, placeOn, order } = this.sheet;
    const isBounded = (gap.before ?? gap.after) !== undefined;
    const stride = this.stride(gap);
    for (let place = gap.from; place <= gap.to; place++) this.gapOf[place % size] = gap;
    for (let at = 0; at < (isBounded ? this.reached : size); at++) {
      const cell = isBounded ? this.queue[at] : at;
      if (placeOn[cell] !== EMPTY) continue;
      for (let own = this.leastPlace(gap, cell), last = this.greatestPlace(gap, cell); own <= last; own += stride) {
        const place = own < size ? own : own - size;
        if (order && !order.allows(cell, place)) continue;
        cellCounts[place]++;
        placeCounts[cell]++;
        lastCells[place] = cell;
        lastPlaces[cell] = place;
      }
    }
  }
}
