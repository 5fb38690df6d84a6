// The twin of assembly/diffusion/propagator.ts.

import type { DiffusionTables } from "../../diffusion.js";
import { OPEN } from "../../diffusion.js";

export const lowest = (set: number): number => 31 - Math.clz32(set & -set);

export class Propagator {
  readonly tables: DiffusionTables;
  private queued = 0;
  private isDead = false;

  constructor(tables: DiffusionTables) {
    this.tables = tables;
    for (let table = 0; table < tables.liveEnds.length; table++) this.enqueue(table);
  }

  protected enqueue(table: number): void {
    const { queue, isQueued } = this.tables;
    if (isQueued[table]) return;
    isQueued[table] = 1;
    queue[this.queued++] = table;
  }

  protected dropRow(table: number, row: number): void {
    const { liveEnds, masks, costs, excesses } = this.tables;
    const last = --liveEnds[table];
    const mask = masks[row];
    const cost = costs[row];
    masks[row] = masks[last];
    costs[row] = costs[last];
    excesses[row] = excesses[last];
    masks[last] = mask;
    costs[last] = cost;
  }

  protected assign(variable: number, value: number): void {
    const { values, holderStarts, holders, tableOf, ends } = this.tables;
    if (values[variable] !== OPEN) {
      this.isDead ||= values[variable] !== value;
      return;
    }
    values[variable] = value;
    for (let at = holderStarts[variable]; at < holderStarts[variable + 1]; at++) this.enqueue(tableOf[holders[at]]);
    if (value === 1 && 2 * variable < ends.length) this.join(variable);
  }

  private join(edge: number): void {
    const { ends, mates, starts, owners, backs, edgeOf } = this.tables;
    const size = mates.length - 1;
    const one = mates[ends[2 * edge]];
    const other = mates[ends[2 * edge + 1]];
    if (++mates[size] >= size) return;
    if (one === ends[2 * edge + 1]) {
      this.isDead = true;
      return;
    }
    mates[one] = other;
    mates[other] = one;
    if (mates[size] === size - 1) return;
    const [near, far] = [Math.min(one, other), Math.max(one, other)];
    for (let slot = starts[near]; slot < starts[near + 1]; slot++)
      if (owners[backs[slot]] === far && edgeOf[slot] !== edge) this.assign(edgeOf[slot], 0);
  }

  protected propagate(): boolean {
    const { queue, isQueued } = this.tables;
    while (this.queued > 0) {
      const table = queue[--this.queued];
      isQueued[table] = 0;
      if (!this.isDead) this.revise(table);
    }
    const { isDead } = this;
    this.isDead = false;
    return !isDead;
  }

  private revise(table: number): void {
    const { columnStarts, variableOf, values, rowStarts, liveEnds, masks } = this.tables;
    const first = columnStarts[table];
    let open = 0;
    let ones = 0;
    for (let column = first; column < columnStarts[table + 1]; column++) {
      const value = values[variableOf[column]];
      open |= Number(value === OPEN) << (column - first);
      ones |= Number(value === 1) << (column - first);
    }
    let inSome = 0;
    let inAll = -1;
    for (let row = liveEnds[table] - 1; row >= rowStarts[table]; row--) {
      const mask = masks[row];
      if ((mask & ~open) !== ones) this.dropRow(table, row);
      else {
        inSome |= mask;
        inAll &= mask;
      }
    }
    if (liveEnds[table] === rowStarts[table]) this.isDead = true;
    else
      for (let set = open & (inAll | ~inSome); set !== 0; set &= set - 1)
        this.assign(variableOf[first + lowest(set)], (inAll >> lowest(set)) & 1);
  }
}
