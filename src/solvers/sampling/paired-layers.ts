// On a long board almost every 2-factor has several cycles, so almost every attempt fails. These tables give each
// pattern a block of weights, one for each pairing, which count only Hamiltonian cycles.

import { sizeOf } from "../../graph/bits.js";
import type { Budget } from "../../runtime/budget.js";
import type { MemoryBudget } from "../../runtime/memory.js";
import { Slots } from "../sweep/schedule.js";
import { endsOf } from "../two-factor/network.js";
import type { Table } from "./layers.js";
import { EdgeTables, pairingCount } from "./pairings.js";
import { tabulateHalf } from "./patterns.js";
import type { TablePlan } from "./plan.js";
import { NONE } from "./transitions.js";
import { scaleAfter, storeWeights } from "./weights.js";

export interface PairedTable extends Table {
  /** A pattern's weights are from `blocks[pattern]` up to `blocks[pattern + 1]`: none, if it has no 2-factor. */
  readonly blocks: Int32Array;
  /** For each option, the bits of its edges' vertices, two by two. The edge that closes the whole cycle is left out. */
  readonly joins: readonly Int32Array[];
}

const BITS = 30;

/** Lends each vertex a bit, from the step of its first edge to that of its last. Undefined if `BITS` are too few. */
function bitsOf({ network, steps }: TablePlan): Int32Array | undefined {
  const bits = new Int32Array(network.degrees.length);
  const lastStep = new Int32Array(bits.length);
  for (const [at, { bounds }] of steps.entries()) for (const vertex of bounds.keys()) lastStep[vertex] = at;
  const slots = new Slots();
  for (const [at, { bounds }] of steps.entries()) {
    for (const vertex of bounds.keys()) bits[vertex] = 1 << slots.of(vertex);
    if (slots.held.size > BITS) return undefined;
    for (const vertex of bounds.keys()) if (lastStep[vertex] === at) slots.release(vertex);
  }
  return bits;
}

export class Pairer {
  private readonly plan: TablePlan;
  private readonly layers: readonly Table[];
  private readonly budget: Budget;
  private readonly bits: Int32Array | undefined;
  private readonly tables = new EdgeTables();
  /** Each layer's share of `bytes`. */
  private readonly layerBytes: number[] = [];

  constructor(plan: TablePlan, layers: readonly Table[], budget: Budget) {
    this.plan = plan;
    this.layers = layers;
    this.budget = budget;
    this.bits = bitsOf(plan);
  }

  /** The bytes of all the paired tables; or Infinity, as soon as they are seen to exceed `most`. */
  bytes(most: number): number {
    let bytes = this.bits ? 0 : Infinity;
    for (let at = 0; at < this.layers.length && bytes <= most; at++) {
      this.layerBytes[at] = 4 * this.layers[at].patterns.count;
      this.forEachPattern(at, (_, ends) => {
        this.layerBytes[at] += 4 * pairingCount(sizeOf(ends));
      });
      bytes += this.layerBytes[at];
    }
    return bytes <= most ? bytes : Infinity;
  }

  /**
   * The least stride for `pair` that fits the memory, given the result of `bytes()`. Throws `too-large` if none fits.
   */
  strideWithin(bytes: number, memory: MemoryBudget): number {
    const largest = this.layerBytes.reduce((most, each) => Math.max(most, each), 0);
    // A stretch of layers is garbage for a while after the next has been made.
    const need = (stride: number): number => bytes / stride + 3 * (stride - 1) * largest;
    let stride = 1;
    while (need(stride) > memory.spare() && need(stride + 1) < need(stride)) stride++;
    memory.require(need(stride));
    return stride;
  }

  /**
   * Gives each layer's table. Only one table in `stride` is kept, and those between are made again on demand, which
   * changes nothing but the time. The network must have a Hamiltonian cycle.
   */
  pair(stride: number): (at: number) => PairedTable {
    const last = this.layers.length - 1;
    const kept = new Map([[last, { ...this.layers[last], blocks: Int32Array.of(0, 1), joins: [] } as PairedTable]]);
    const stretch = new Map<number, PairedTable>();
    const makeDownTo = (at: number, from: number): PairedTable => {
      let table = kept.get(from) as PairedTable;
      for (let layer = from - 1; layer >= at; layer--) {
        table = this.layerBefore(table, layer);
        if (layer % stride === 0) stretch.clear();
        (layer % stride === 0 ? kept : stretch).set(layer, table);
      }
      return table;
    };
    makeDownTo(0, last);
    return (at) => {
      const table = kept.get(at) ?? stretch.get(at);
      if (table) return table;
      stretch.clear();
      return makeDownTo(at, Math.min(last, stride * Math.ceil(at / stride)));
    };
  }

  /** The rank of a pairing after an option's edges, or NONE. */
  follow(joins: Int32Array, ends: number, rank: number): number {
    for (let at = 0; at < joins.length && rank !== NONE; at += 2) {
      rank = this.tables.tableFor(ends, joins[at], joins[at + 1])[rank];
      ends ^= joins[at] | joins[at + 1];
    }
    return rank;
  }

  /**
   * Visits in order the patterns of a layer that can finish a 2-factor. `ends` is the set of vertices with one edge.
   */
  private forEachPattern(
    at: number,
    visit: (pattern: number, ends: number, first: number, second: number) => void,
  ): void {
    const { plan, budget } = this;
    const bits = this.bits as Int32Array;
    const { patterns, weights } = this.layers[at];
    const fixed = plan.frontiers[at].pathEnds.reduce((ends, vertex) => ends | bits[vertex], 0);
    const [firsts, seconds] = patterns.halves.map((half) =>
      Int32Array.from(tabulateHalf(plan, half, 0, ({ vertex }, degree) => (degree === 1 ? bits[vertex] : 0))),
    );
    for (let first = 0; first < firsts.length; first++) {
      for (let second = patterns.froms[first]; second < patterns.tos[first]; second++) {
        const pattern = patterns.rows[first] + second;
        if (weights[pattern] > 0) visit(pattern, fixed | firsts[first] | seconds[second], first, second);
        budget.tick();
      }
    }
  }

  private layerBefore(after: PairedTable, at: number): PairedTable {
    const { plan, tables, budget } = this;
    const bits = this.bits as Int32Array;
    const layer = this.layers[at];
    const [one, other] = layer.transitions;
    const isLast = at === plan.steps.length - 1;
    const joins = plan.steps[at].options.map((edges) =>
      Int32Array.from(
        (isLast ? edges.slice(0, -1) : edges).flatMap((edge) =>
          endsOf(plan.network, edge)
            .map((vertex) => bits[vertex])
            .sort((a, b) => a - b),
        ),
      ),
    );
    const blocks = new Int32Array(layer.patterns.count + 1);
    let widest = 0;
    this.forEachPattern(at, (pattern, ends) => {
      blocks[pattern + 1] = pairingCount(sizeOf(ends));
      widest = Math.max(widest, blocks[pattern + 1]);
    });
    for (let pattern = 1; pattern < blocks.length; pattern++) blocks[pattern] += blocks[pattern - 1];

    const weights = new Float32Array(blocks[blocks.length - 1]);
    const [sums, ranks] = [new Float64Array(widest), new Int32Array(widest)];
    const identity = ranks.map((_, rank) => rank);
    const scale = scaleAfter(after.largest);
    let largest = 0;
    this.forEachPattern(at, (pattern, ends, first, second) => {
      const size = blocks[pattern + 1] - blocks[pattern];
      for (let option = 0; option < joins.length; option++) {
        const nextFirst = one.next[first * one.kinds + one.kindOf[option]];
        const nextSecond = other.next[second * other.kinds + other.kindOf[option]];
        if (nextFirst === NONE || nextSecond === NONE) continue;
        const next = after.patterns.rows[nextFirst] + nextSecond;
        const block = after.blocks[next];
        if (block === after.blocks[next + 1]) continue;
        const edges = joins[option];
        let images: Int32Array = identity;
        for (let end = 0, now = ends; end < edges.length; now ^= edges[end] | edges[end + 1], end += 2) {
          const table = tables.tableFor(now, edges[end], edges[end + 1]);
          if (end > 0)
            for (let rank = 0; rank < size; rank++) ranks[rank] = images[rank] === NONE ? NONE : table[images[rank]];
          images = end > 0 ? ranks : table;
        }
        for (let rank = 0; rank < size; rank++)
          if (images[rank] !== NONE) sums[rank] += after.weights[block + images[rank]];
      }
      largest = Math.max(largest, storeWeights(weights, blocks[pattern], sums, 0, size, scale));
      budget.tick(size);
    });
    return { ...layer, weights, scale, largest, blocks, joins };
  }
}
