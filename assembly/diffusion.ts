// A bound on the cost of a cycle, from the tables of src/solvers/best/cost-tables.ts.
//
// A cycle picks one row of each table, so the sum of the tables' cheapest rows is a bound. If two tables hold the same
// variable, one may charge more for it and the other as much less, and no cycle's cost changes. Suppose that a square
// would like to use an edge, and that the square at the edge's other end would not. Charging the first and paying the
// second then raises the bound. Doing that for each variable in turn, until its tables agree, is called diffusion.
//
// Comparing only the cheapest rows soon stalls. So each row has a weight that halves as its cost rises by the
// _temperature_, and the tables are made to agree on each variable's odds. The weights are rough, and only suggest what
// to charge. The shares that are charged are whole numbers with an exact sum, and the bound depends on nothing else.
import { assign, dropRow, enqueue, propagate } from "./diffusion/propagator";
// biome-ignore format: one line
import { columnStarts, costs, excesses, factors, frees, holderStarts, holders, listEnds, listStarts, lists, liveEnds, masks, OPEN, odds, penalties, powers, rowStarts, scratch, shares, tableOf, tally, totals, unsettled, values, variableOf, weights } from "./diffusion/tables";

export const FREE: usize = (__heap_base + 63) & ~63;

export { setGraph } from "./diffusion/propagator";
export * from "./diffusion/tables";
export { reserve } from "./shared/memory";

const POWERS_PER_OCTAVE: f64 = 32;
const LAST_POWER: f64 = 2047;
/** Odds are kept between this and its inverse, where a difference of two weights still has some digits. */
const LEAST_ODDS: f64 = 1.0 / 0x40000000;
const MOST_FACTOR: f64 = 1e150;

// The places in `tally`.
const UNSETTLED = 0;
const FREES = 1;
const SETTLED_COST = 2;

let mostShare: f64 = 0;
let work = 0;

export function setTables(tables: i32, most: f64): void {
  mostShare = most;
  for (let table = 0; table < tables; table++) enqueue(table);
}

export function decide(variable: i32, value: i32): bool {
  assign(variable, value);
  return propagate();
}

export function takeWork(): i32 {
  const done = work;
  work = 0;
  return done;
}

/** Sets a table's excesses and penalties, and returns the cost of its cheapest row. */
function price(table: i32): f64 {
  const first = columnStarts[table];
  const start = rowStarts[table];
  const end = liveEnds[table];
  let least = Infinity;
  let cheapest = 0;
  for (let row = start; row < end; row++) {
    const mask = masks[row];
    let cost = costs[row];
    for (let set = mask; set !== 0; set &= set - 1) cost += shares[first + ctz(set)];
    excesses[row] = cost;
    cheapest = select<i32>(mask, cheapest, cost < least);
    least = lesser(least, cost);
  }
  for (let column = first; column < columnStarts[table + 1]; column++) {
    const has = (cheapest >> (column - first)) & 1;
    penalties[2 * column + has] = 0;
    penalties[2 * column + 1 - has] = Infinity;
  }
  for (let row = start; row < end; row++) {
    const mask = masks[row];
    const excess = excesses[row] - least;
    excesses[row] = excess;
    for (let set = mask ^ cheapest; set !== 0; set &= set - 1) {
      const at = 2 * (first + ctz(set)) + ((mask >> ctz(set)) & 1);
      penalties[at] = lesser(penalties[at], excess);
    }
  }
  work += 2 * (end - start);
  return least;
}

export function tighten(limit: f64): f64 {
  if (!propagate()) return Infinity;
  let bound: f64 = 0;
  let count = 0;
  for (let at = 0, before = <i32>tally[UNSETTLED]; at < before; at++) {
    const table = unsettled[at];
    const least = inline.always(price(table));
    if (liveEnds[table] - rowStarts[table] === 1) tally[SETTLED_COST] += least;
    else {
      bound += least;
      unsettled[count++] = table;
    }
  }
  tally[UNSETTLED] = count;
  bound += tally[SETTLED_COST];
  const gap = limit - bound;
  if (gap < 0) return Infinity;
  for (let at = 0; at < count; at++) {
    const table = unsettled[at];
    for (let row = liveEnds[table] - 1, start = rowStarts[table]; row >= start; row--) {
      if (excesses[row] <= gap) continue;
      dropRow(table, row);
      enqueue(table);
    }
  }
  for (let place = 0, end = <i32>tally[FREES]; place < end; place++) {
    const variable = frees[place];
    if (values[variable] !== OPEN) continue;
    let without: f64 = 0;
    let within: f64 = 0;
    for (let at = holderStarts[variable]; at < holderStarts[variable + 1]; at++) {
      without += penalties[2 * holders[at]];
      within += penalties[2 * holders[at] + 1];
    }
    if (without > gap) assign(variable, 1);
    if (within > gap) assign(variable, 0);
  }
  return propagate() ? bound : Infinity;
}

export function diffuse(temperature: f64, sweeps: i32): void {
  const count = weigh(temperature);
  for (let sweep = 0; sweep < sweeps; sweep++) {
    for (let at = 0; at < count; at++) inline.always(balance(frees[at]));
  }
  // Each holder's factor becomes a change in its share, and the variable's last holder makes the opposite change.
  for (let at = 0; at < count; at++) {
    const last = holderStarts[frees[at] + 1] - 1;
    for (let holder = holderStarts[frees[at]]; holder < last; holder++) {
      const column = holders[holder];
      const factor = factors[column];
      if (!(factor < MOST_FACTOR && factor > 1 / MOST_FACTOR)) continue;
      const change = floor(temperature * roughLog2(factor) + 0.5);
      if (abs(shares[column] - change) > mostShare || abs(shares[holders[last]] + change) > mostShare) continue;
      shares[column] -= change;
      shares[holders[last]] += change;
    }
  }
}

/** Gives the live rows their weights, and lists them by their open columns. Returns how many variables are open. */
function weigh(temperature: f64): i32 {
  const rate = POWERS_PER_OCTAVE / temperature;
  for (let at = 0, tables = <i32>tally[UNSETTLED]; at < tables; at++) {
    const table = unsettled[at];
    const first = columnStarts[table];
    const start = rowStarts[table];
    const end = liveEnds[table];
    if (end - start === 1) continue;
    let open = 0;
    for (let column = first; column < columnStarts[table + 1]; column++) {
      open |= i32(values[variableOf[column]] === OPEN) << (column - first);
      listEnds[column] = listStarts[column];
      factors[column] = 1;
    }
    let least = Infinity;
    for (let row = start; row < end; row++) least = lesser(least, excesses[row]);
    let total: f64 = 0;
    for (let row = start; row < end; row++) {
      const weight = powers[<i32>lesser((excesses[row] - least) * rate + 0.5, LAST_POWER)];
      weights[row] = weight;
      total += weight;
      for (let set = masks[row] & open; set !== 0; set &= set - 1) {
        const entry = listEnds[first + ctz(set)];
        listEnds[first + ctz(set)] = entry + 1;
        lists[entry] = row;
      }
    }
    totals[table] = total;
  }
  let count = 0;
  for (let at = 0, end = <i32>tally[FREES]; at < end; at++) if (values[frees[at]] === OPEN) frees[count++] = frees[at];
  tally[FREES] = count;
  return count;
}

/** Moves the odds that each holder gives a variable to their geometric mean, and half as far again, which is quicker. */
function balance(variable: i32): void {
  const first = holderStarts[variable];
  const count = holderStarts[variable + 1] - first;
  const rows = lists;
  const all = weights;
  // For each holder: the odds that are wanted, the odds that it has, and the weights of its rows with and without.
  const own = scratch;
  for (let at = 0; at < count; at++) {
    const column = holders[first + at];
    const end = listEnds[column];
    let within: f64 = 0;
    for (let entry = listStarts[column]; entry < end; entry++) within += all[rows[entry]];
    const total = totals[tableOf[column]];
    const without = greater(total - within, LEAST_ODDS * total);
    const given = greater(within / without, LEAST_ODDS);
    own[4 * at] = given;
    own[4 * at + 1] = given;
    own[4 * at + 2] = within;
    own[4 * at + 3] = without;
    work += end - listStarts[column] + 4;
  }
  // With more than two holders, means of neighbours stand in for the mean of all. They too keep the product.
  for (let at = 1; at < count; at++) average(4 * at - 4, 4 * at);
  if (count > 2) average(0, 4 * count - 4);
  odds[variable] = own[0];
  for (let at = 0; at < count; at++) {
    const column = holders[first + at];
    const end = listEnds[column];
    const ratio = own[4 * at] / own[4 * at + 1];
    const factor = ratio * sqrt(ratio);
    for (let entry = listStarts[column]; entry < end; entry++) all[rows[entry]] *= factor;
    totals[tableOf[column]] = own[4 * at + 3] + own[4 * at + 2] * factor;
    factors[column] *= factor;
  }
}

function average(one: i32, other: i32): void {
  const mean = sqrt(scratch[one] * scratch[other]);
  scratch[one] = mean;
  scratch[other] = mean;
}

/** Within 0.01, by arithmetic that the twin repeats bit for bit. */
function roughLog2(value: f64): f64 {
  const high = <i32>(reinterpret<u64>(value) >> 32);
  const fraction = <f64>(high & 0xfffff) / 0x100000;
  return <f64>((high >> 20) - 1023) + fraction + 0.3466 * fraction * (1 - fraction);
}

// Wasm's own min and max branch, to order zeros and NaNs. These are one instruction each.
function lesser(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmin(f64x2.splat(a), f64x2.splat(b)), 0);
}

function greater(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmax(f64x2.splat(a), f64x2.splat(b)), 0);
}
