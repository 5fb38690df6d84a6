// The bound: the kernel of assembly/diffusion.ts, set up for some cost tables and read in the objective's own units.
//
// No rounding can raise the bound. Each cost is scaled by a power of two and rounded down. After that the kernel adds only
// whole numbers, which `mostShare` keeps small enough for every sum to be exact.

import type { Diffusion, DiffusionTables } from "../../engine/diffusion.js";
import { OPEN, POWERS } from "../../engine/diffusion.js";
import { newDiffusion } from "../../engine/index.js";
import type { Options } from "../../input/options.js";
import type { CostTables } from "./cost-tables.js";
import type { PricedGraph } from "./priced-graph.js";
import { startsOf } from "./priced-graph.js";

/** The scaled size of a typical difference in cost. */
const RESOLUTION = 2 ** 16;

type State = readonly (Float64Array | Int32Array | Int8Array)[];

interface Scales {
  /** What a cost is multiplied by. */
  readonly scale: number;
  readonly unit: number;
  /** What every cycle costs beside its rows. */
  readonly constant: number;
  readonly mostShare: number;
}

export class Relaxation {
  readonly kernel: Diffusion;
  /** For each variable: 0, 1 or OPEN. */
  readonly values: Int8Array;
  /** For each open variable, the odds that it is 1 in the cheap rows. */
  readonly odds: Float64Array;
  /** The bytes that one saved state takes. */
  readonly stateBytes: number;
  private readonly state: State;
  private readonly saved: State[] = [];
  private readonly scales: Scales;

  constructor(arrays: DiffusionTables, scales: Scales, options: Options) {
    this.kernel = newDiffusion(options, arrays, scales.mostShare);
    const { shares, liveEnds, values, mates, unsettled, frees, tally, odds } = this.kernel.tables;
    this.values = values;
    this.odds = odds;
    this.state = [shares, liveEnds, values, mates, unsettled, frees, tally, odds];
    this.stateBytes = this.state.reduce((sum, { byteLength }) => sum + byteLength, 0);
    this.scales = scales;
  }

  /** A cost that no cycle left can beat, or Infinity if none costs `limit` or less. The kernel drops what costs more. */
  tighten(limit: number): number {
    const { scale, constant } = this.scales;
    return this.kernel.tighten(Math.floor((limit - constant) * scale)) / scale + constant;
  }

  /** A temperature of 1 doubles a row's weight for each unit that it is cheaper. */
  diffuse(temperature: number, sweeps: number): void {
    this.kernel.diffuse(temperature * this.scales.unit * this.scales.scale, sweeps);
  }

  save(depth: number): void {
    if (this.saved[depth]) for (const [at, part] of this.state.entries()) this.saved[depth][at].set(part);
    else this.saved[depth] = this.state.map((part) => part.slice());
  }

  restore(depth: number): void {
    for (const [at, part] of this.state.entries()) part.set(this.saved[depth][at]);
  }

  /** Another relaxation, which is in the state that this one saved at depth 0, and has that state saved too. */
  copyOfRoot(options: Options): Relaxation {
    const arrays = Object.entries(this.kernel.tables).map(([name, array]) => [name, array.slice()]);
    const copy = new Relaxation(Object.fromEntries(arrays), this.scales, options);
    copy.saved[0] = this.saved[0];
    copy.restore(0);
    return copy;
  }
}

export function relax(
  graph: PricedGraph,
  { tables, weights, constant }: CostTables,
  unit: number,
  options: Options,
): Relaxation {
  const rowStarts = startsOf(tables.map(({ masks }) => masks.length));
  const columnStarts = startsOf(tables.map(({ variables }) => variables.length));
  const [rows, columns] = [rowStarts[tables.length], columnStarts[tables.length]];
  const mostShare = 2 ** 50 / (columns + tables.length);
  const heaviest = weights.reduce((most, weight) => Math.max(most, Math.abs(weight)), 32);
  let scale = RESOLUTION;
  while (scale * unit > RESOLUTION || 16 * scale * heaviest > mostShare) scale /= 2;
  const [variableOf, tableOf, holders, listSizes] = [0, 0, 0, 0].map(() => new Int32Array(columns));
  const [masks, costs, counts] = [new Int32Array(rows), new Float64Array(rows), new Int32Array(weights.length)];
  for (const [at, table] of tables.entries()) {
    variableOf.set(table.variables, columnStarts[at]);
    tableOf.fill(at, columnStarts[at], columnStarts[at + 1]);
    for (const variable of table.variables) counts[variable]++;
    for (let row = 0; row < table.masks.length; row++) {
      masks[rowStarts[at] + row] = table.masks[row];
      costs[rowStarts[at] + row] = Math.floor(scale * (table.costs?.[row] ?? 0));
      for (let set = table.masks[row]; set !== 0; set &= set - 1)
        listSizes[columnStarts[at] + 31 - Math.clz32(set & -set)]++;
    }
  }
  const [holderStarts, listStarts, shares] = [startsOf(counts), startsOf(listSizes), new Float64Array(columns)];
  const mostHolders = counts.reduce((most, count) => Math.max(most, count), 0);
  for (const [column, variable] of variableOf.entries()) holders[holderStarts[variable] + --counts[variable]] = column;
  for (const [variable, weight] of weights.entries()) {
    // A variable's first holder takes what is left over, so that the shares add up exactly.
    const [first, end, whole] = [holderStarts[variable], holderStarts[variable + 1], Math.floor(scale * weight)];
    const share = Math.floor(whole / (end - first));
    for (let at = first; at < end; at++) shares[holders[at]] = at > first ? share : whole - share * (end - first - 1);
  }
  const { starts, owners, edgeOf, backs } = graph.slots;
  const floats = (length: number): Float64Array => new Float64Array(length);
  // biome-ignore format: the graph, the tables, the state, and room to work in
  const arrays = {
    starts, owners, edgeOf, backs, ends: Int32Array.from(graph.edges.flat()),
    rowStarts, masks, costs, columnStarts, variableOf, tableOf, holderStarts, holders, listStarts,
    powers: floats(POWERS.count).map((_, at) => Math.fround(2 ** (-at / POWERS.perOctave))),
    shares, liveEnds: rowStarts.slice(1), values: new Int8Array(weights.length).fill(OPEN),
    mates: new Int32Array(graph.size + 1).map((_, vertex) => vertex % graph.size),
    unsettled: Int32Array.from(tables.keys()), frees: Int32Array.from(weights.keys()),
    tally: Float64Array.of(tables.length, weights.length, 0),
    odds: floats(weights.length).fill(1), excesses: floats(rows), weights: floats(rows), totals: floats(tables.length),
    factors: floats(columns), scratch: floats(4 * mostHolders), penalties: floats(2 * columns),
    lists: new Int32Array(listStarts[columns]), listEnds: new Int32Array(columns),
    queue: new Int32Array(tables.length), isQueued: new Int8Array(tables.length),
  };
  const relaxation = new Relaxation(arrays, { scale, unit, constant, mostShare }, options);
  for (const edge of graph.required) relaxation.kernel.decide(edge, 1);
  return relaxation;
}
