// Which numbers the order of the waypoints still allows on which cells. Between two waypoints that are written, the
// waypoints that are not need a missing number each.

const NO_WAYPOINT = -1;

export class WaypointOrder {
  /** In order. */
  readonly cells: readonly number[];
  private readonly ordinals: Int16Array;
  /** For each waypoint that is not written, the first and the last place that it may take. */
  private readonly firsts: Int16Array;
  private readonly lasts: Int16Array;
  /** For each missing place, whether some waypoint needs it. */
  private readonly isReserved: Uint8Array;
  private readonly missing: Int16Array;

  constructor(cells: readonly number[], size: number) {
    this.cells = cells;
    this.ordinals = new Int16Array(size).fill(NO_WAYPOINT);
    for (const [ordinal, cell] of cells.entries()) this.ordinals[cell] = ordinal;
    [this.firsts, this.lasts] = [new Int16Array(cells.length), new Int16Array(cells.length)];
    this.isReserved = new Uint8Array(size);
    this.missing = new Int16Array(size);
  }

  /** Takes in the numbers that are written, where a negative entry is empty. False if they break the order. */
  update(placeOn: Int16Array, cellAt: Int16Array): boolean {
    const { cells, firsts, lasts, isReserved, missing } = this;
    for (let from = 0, to = 0, before = -1; to <= cells.length; to++) {
      const after = to < cells.length ? placeOn[cells[to]] : cellAt.length;
      if (after < 0) continue;
      let count = 0;
      for (let place = before + 1; place < after; place++) if (cellAt[place] < 0) missing[count++] = place;
      const spare = count - (to - from);
      if (after < before || spare < 0) return false;
      for (let at = 0; at < count; at++) isReserved[missing[at]] = Number(spare === 0);
      for (let at = from; at < to; at++) {
        firsts[at] = missing[at - from];
        lasts[at] = missing[at - from + spare];
      }
      from = to + 1;
      before = after;
    }
    return true;
  }

  /** The first place that an empty cell may take, in the gap that has `place`. These three go by the last `update`. */
  firstPlace(cell: number, place: number): number {
    const ordinal = this.ordinals[cell];
    return ordinal === NO_WAYPOINT ? this.isReserved[place] * this.isReserved.length : this.firsts[ordinal];
  }

  lastPlace(cell: number): number {
    const ordinal = this.ordinals[cell];
    return ordinal === NO_WAYPOINT ? this.isReserved.length - 1 : this.lasts[ordinal];
  }

  allows(cell: number, place: number): boolean {
    return place >= this.firstPlace(cell, place) && place <= this.lastPlace(cell);
  }
}
