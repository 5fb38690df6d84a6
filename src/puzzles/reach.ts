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
  /** How many cells each missing number has, and how many numbers each empty cell; and which, where that is one. */
  readonly cellCounts: Int16Array;
  readonly placeCounts: Int16Array;
  readonly lastCells: Int16Array;
  readonly lastPlaces: Int16Array;
  readonly gapOf: Gap[] = [];
  private readonly sheet: Worksheet;
  private readonly queue: Int16Array;
  /** By place, as a gap counts it: the changes in the number of cells, and in the xor of those cells. */
  private readonly countChanges: Int16Array;
  private readonly cellChanges: Int16Array;
  private readonly spareDistances: Int16Array[] = [];
  private distancesUsed = 0;
  /** How many cells of `queue` the latest bound reaches. */
  private reached = 0;

  constructor(sheet: Worksheet) {
    this.sheet = sheet;
    [this.countChanges, this.cellChanges] = [0, 1].map(() => new Int16Array(2 * sheet.size + 2));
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
    return own >= least && own <= this.greatestPlace(gap, cell) && (own - least) % this.stride(gap) === 0;
  }

  cellsFor(place: number): number[] {
    const { placeOn } = this.sheet;
    const cells: number[] = [];
    for (let cell = 0; cell < placeOn.length; cell++)
      if (placeOn[cell] === EMPTY && this.allows(cell, place)) cells.push(cell);
    return cells;
  }

  private stride({ before, after }: Gap): number {
    return this.sheet.colours && (before ?? after) ? 2 : 1;
  }

  private leastPlace(gap: Gap, cell: number): number {
    const { before, after } = gap;
    const stride = this.stride(gap);
    const near = before
      ? before.place + before.distances[cell]
      : after && stride === 2
        ? (after.place - after.distances[cell]) & 1
        : 0;
    const { order, size } = this.sheet;
    if (!order) return near;
    const first = gap.from < size ? order.firstPlace(cell, gap.from) : size + order.firstPlace(cell, gap.from - size);
    return first > near ? first + ((first - near) & (stride - 1)) : near;
  }

  private greatestPlace({ from, to, after }: Gap, cell: number): number {
    const { order, size } = this.sheet;
    const near = after ? after.place - after.distances[cell] : to;
    return order ? Math.min(near, order.lastPlace(cell) + (from < size ? 0 : size)) : near;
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

  /** A cell's places in a gap are evenly spaced, so each cell marks only where its places begin and end. */
  private tally(gap: Gap): void {
    const { cellCounts, placeCounts, lastCells, lastPlaces, countChanges, cellChanges } = this;
    const { size, placeOn } = this.sheet;
    const isBounded = (gap.before ?? gap.after) !== undefined;
    const stride = this.stride(gap);
    for (let at = 0; at < (isBounded ? this.reached : size); at++) {
      const cell = isBounded ? this.queue[at] : at;
      if (placeOn[cell] !== EMPTY) continue;
      const least = this.leastPlace(gap, cell);
      const count = ((this.greatestPlace(gap, cell) - least) >> (stride - 1)) + 1;
      if (count <= 0) continue;
      placeCounts[cell] += count;
      lastPlaces[cell] = least < size ? least : least - size;
      countChanges[least]++;
      countChanges[least + count * stride]--;
      cellChanges[least] ^= cell;
      cellChanges[least + count * stride] ^= cell;
    }
    for (let own = gap.from; own <= gap.to; own++) {
      const place = own < size ? own : own - size;
      this.gapOf[place] = gap;
      cellCounts[place] = countChanges[own];
      lastCells[place] = cellChanges[own];
      countChanges[own + stride] += countChanges[own];
      cellChanges[own + stride] ^= cellChanges[own];
      countChanges[own] = cellChanges[own] = 0;
    }
    for (let own = gap.to + 1; own <= gap.to + stride; own++) countChanges[own] = cellChanges[own] = 0;
  }
}
