// The twin of assembly/diffusion.ts, which explains the method.

import type { Diffusion, DiffusionTables } from "../diffusion.js";
import { OPEN, POWERS } from "../diffusion.js";
import { lowest, Propagator } from "./diffusion/propagator.js";

const UNSETTLED = 0;
const FREES = 1;
const SETTLED_COST = 2;
const LEAST_ODDS = 2 ** -30;
const MOST_FACTOR = 1e150;

const DOUBLE = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

function roughLog2(value: number): number {
  DOUBLE.setFloat64(0, value, true);
  const high = DOUBLE.getInt32(4, true);
  const fraction = (high & 0xfffff) / 0x100000;
  return (high >> 20) - 1023 + fraction + 0.3466 * fraction * (1 - fraction);
}

class TsDiffusion extends Propagator implements Diffusion {
  private readonly mostShare: number;
  private work = 0;

  constructor(tables: DiffusionTables, mostShare: number) {
    super(tables);
    this.mostShare = mostShare;
  }

  decide(variable: number, value: number): boolean {
    this.assign(variable, value);
    return this.propagate();
  }

  tighten(limit: number): number {
    const { rowStarts, liveEnds, masks, costs, columnStarts, shares, excesses, penalties } = this.tables;
    const { values, holderStarts, holders, unsettled, frees, tally } = this.tables;
    if (!this.propagate()) return Infinity;
    let bound = 0;
    let count = 0;
    for (let place = 0, before = tally[UNSETTLED]; place < before; place++) {
      const table = unsettled[place];
      const first = columnStarts[table];
      const end = liveEnds[table];
      let least = Infinity;
      let cheapest = 0;
      for (let row = rowStarts[table]; row < end; row++) {
        let cost = costs[row];
        for (let set = masks[row]; set !== 0; set &= set - 1) cost += shares[first + lowest(set)];
        excesses[row] = cost;
        if (cost >= least) continue;
        least = cost;
        cheapest = masks[row];
      }
      if (end - rowStarts[table] === 1) tally[SETTLED_COST] += least;
      else {
        bound += least;
        unsettled[count++] = table;
      }
      for (let column = first; column < columnStarts[table + 1]; column++) {
        const has = (cheapest >> (column - first)) & 1;
        penalties[2 * column + has] = 0;
        penalties[2 * column + 1 - has] = Infinity;
      }
      for (let row = rowStarts[table]; row < end; row++) {
        const excess = excesses[row] - least;
        excesses[row] = excess;
        for (let set = masks[row] ^ cheapest; set !== 0; set &= set - 1) {
          const at = 2 * (first + lowest(set)) + ((masks[row] >> lowest(set)) & 1);
          if (excess < penalties[at]) penalties[at] = excess;
        }
      }
      this.work += 2 * (end - rowStarts[table]);
    }
    tally[UNSETTLED] = count;
    bound += tally[SETTLED_COST];
    const gap = limit - bound;
    if (gap < 0) return Infinity;
    for (let at = 0; at < count; at++) {
      const table = unsettled[at];
      for (let row = liveEnds[table] - 1; row >= rowStarts[table]; row--) {
        if (excesses[row] <= gap) continue;
        this.dropRow(table, row);
        this.enqueue(table);
      }
    }
    for (let place = 0, end = tally[FREES]; place < end; place++) {
      const variable = frees[place];
      if (values[variable] !== OPEN) continue;
      let without = 0;
      let within = 0;
      for (let at = holderStarts[variable]; at < holderStarts[variable + 1]; at++) {
        without += penalties[2 * holders[at]];
        within += penalties[2 * holders[at] + 1];
      }
      if (without > gap) this.assign(variable, 1);
      if (within > gap) this.assign(variable, 0);
    }
    return this.propagate() ? bound : Infinity;
  }

  diffuse(temperature: number, sweeps: number): void {
    const { frees, holderStarts, holders, factors, shares } = this.tables;
    const count = this.weigh(temperature);
    for (let sweep = 0; sweep < sweeps; sweep++) {
      for (let at = 0; at < count; at++) this.balance(frees[at]);
    }
    for (let at = 0; at < count; at++) {
      const last = holderStarts[frees[at] + 1] - 1;
      for (let holder = holderStarts[frees[at]]; holder < last; holder++) {
        const column = holders[holder];
        const factor = factors[column];
        if (!(factor < MOST_FACTOR && factor > 1 / MOST_FACTOR)) continue;
        const change = Math.floor(temperature * roughLog2(factor) + 0.5);
        if (Math.abs(shares[column] - change) > this.mostShare) continue;
        if (Math.abs(shares[holders[last]] + change) > this.mostShare) continue;
        shares[column] -= change;
        shares[holders[last]] += change;
      }
    }
  }

  takeWork(): number {
    const { work } = this;
    this.work = 0;
    return work;
  }

  private weigh(temperature: number): number {
    const { rowStarts, liveEnds, masks, columnStarts, variableOf, values, excesses, weights, totals } = this.tables;
    const { powers, lists, listStarts, listEnds, factors, frees, unsettled, tally } = this.tables;
    const rate = POWERS.perOctave / temperature;
    for (let at = 0, tables = tally[UNSETTLED]; at < tables; at++) {
      const table = unsettled[at];
      const first = columnStarts[table];
      const end = liveEnds[table];
      if (end - rowStarts[table] === 1) continue;
      let open = 0;
      for (let column = first; column < columnStarts[table + 1]; column++) {
        open |= Number(values[variableOf[column]] === OPEN) << (column - first);
        listEnds[column] = listStarts[column];
        factors[column] = 1;
      }
      let least = Infinity;
      for (let row = rowStarts[table]; row < end; row++) if (excesses[row] < least) least = excesses[row];
      let total = 0;
      for (let row = rowStarts[table]; row < end; row++) {
        weights[row] = powers[Math.min((excesses[row] - least) * rate + 0.5, POWERS.count - 1) | 0];
        total += weights[row];
        for (let set = masks[row] & open; set !== 0; set &= set - 1) lists[listEnds[first + lowest(set)]++] = row;
      }
      totals[table] = total;
    }
    let count = 0;
    for (let at = 0, end = tally[FREES]; at < end; at++) if (values[frees[at]] === OPEN) frees[count++] = frees[at];
    tally[FREES] = count;
    return count;
  }

  private balance(variable: number): void {
    const { holderStarts, holders, tableOf, lists, listStarts, listEnds, weights, totals } = this.tables;
    const { factors, scratch, odds } = this.tables;
    const first = holderStarts[variable];
    const count = holderStarts[variable + 1] - first;
    for (let at = 0; at < count; at++) {
      const column = holders[first + at];
      const end = listEnds[column];
      let within = 0;
      for (let entry = listStarts[column]; entry < end; entry++) within += weights[lists[entry]];
      const total = totals[tableOf[column]];
      const without = Math.max(total - within, LEAST_ODDS * total);
      scratch[4 * at] = scratch[4 * at + 1] = Math.max(within / without, LEAST_ODDS);
      scratch[4 * at + 2] = within;
      scratch[4 * at + 3] = without;
      this.work += end - listStarts[column] + 4;
    }
    for (let at = 1; at < count; at++)
      scratch[4 * at] = scratch[4 * at - 4] = Math.sqrt(scratch[4 * at] * scratch[4 * at - 4]);
    if (count > 2) scratch[0] = scratch[4 * count - 4] = Math.sqrt(scratch[0] * scratch[4 * count - 4]);
    odds[variable] = scratch[0];
    for (let at = 0; at < count; at++) {
      const column = holders[first + at];
      const end = listEnds[column];
      const ratio = scratch[4 * at] / scratch[4 * at + 1];
      const factor = ratio * Math.sqrt(ratio);
      for (let entry = listStarts[column]; entry < end; entry++) weights[lists[entry]] *= factor;
      totals[tableOf[column]] = scratch[4 * at + 3] + scratch[4 * at + 2] * factor;
      factors[column] *= factor;
    }
  }
}

export const tsDiffusion = (tables: DiffusionTables, mostShare: number): Diffusion =>
  new TsDiffusion(tables, mostShare);
