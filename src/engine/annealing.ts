// The contract of the annealer.

/**
 * A graph whose Hamiltonian cycles have costs. A _slot_ is one end of an edge, and a vertex's slots are from
 * `starts[vertex]` up to `starts[vertex + 1]`.
 */
export interface PricedSlots {
  readonly starts: Int32Array;
  /** For each slot: its vertex, its edge, and the slot at the edge's other end. */
  readonly owners: Int32Array;
  readonly edgeOf: Int32Array;
  readonly backs: Int32Array;
  /** Using two slots of one vertex costs `turns[turnRows[one] + other]`. */
  readonly turnRows: Int32Array;
  readonly turns: Int8Array;
  /** The edges that cross an edge are from `crossingStarts[edge]` up to `crossingStarts[edge + 1]`. */
  readonly crossingStarts: Int32Array;
  readonly crossers: Int32Array;
}

/** `assembly/annealing.ts` describes these. */
export interface AnnealingTables extends PricedSlots {
  readonly links: Int32Array;
  readonly bestLinks: Int32Array;
  readonly loads: Float64Array;
  readonly tolls: Float64Array;
  readonly xs: Float64Array;
  readonly ys: Float64Array;
  readonly places: Int32Array;
  readonly pivots: Int32Array;
  readonly kicks: Float64Array;
  readonly movable: Int32Array;
}

export const KICKS = 1024;

export interface Annealing {
  /** The kernel's own copies. */
  readonly tables: AnnealingTables;
  /** Starts from the cycle in `links`, which has this cost. */
  begin(cost: number, random: readonly number[]): void;
  /** Returns the least of `toBeat` and the costs of the cycles met. A cycle that beats it is put in `bestLinks`. */
  run(steps: number, temperature: number, toll: number, toBeat: number): number;
}
