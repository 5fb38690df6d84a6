// The contract of the kernel that bounds a tour's cost by diffusion.

import type { PricedSlots } from "./annealing.js";

/** `assembly/diffusion.ts` describes these. */
export interface DiffusionTables extends Pick<PricedSlots, "starts" | "owners" | "edgeOf" | "backs"> {
  readonly ends: Int32Array;
  readonly rowStarts: Int32Array;
  readonly masks: Int32Array;
  readonly costs: Float64Array;
  readonly columnStarts: Int32Array;
  readonly variableOf: Int32Array;
  readonly tableOf: Int32Array;
  readonly holderStarts: Int32Array;
  readonly holders: Int32Array;
  readonly listStarts: Int32Array;
  readonly powers: Float64Array;
  // What a search must save, and restore when it turns back.
  readonly shares: Float64Array;
  readonly liveEnds: Int32Array;
  readonly values: Int8Array;
  readonly mates: Int32Array;
  readonly unsettled: Int32Array;
  readonly frees: Int32Array;
  readonly tally: Float64Array;
  // What the kernel works in.
  readonly odds: Float64Array;
  readonly excesses: Float64Array;
  readonly weights: Float64Array;
  readonly totals: Float64Array;
  readonly factors: Float64Array;
  readonly scratch: Float64Array;
  readonly penalties: Float64Array;
  readonly lists: Int32Array;
  readonly listEnds: Int32Array;
  readonly queue: Int32Array;
  readonly isQueued: Int8Array;
}

/** A variable's value before it is decided. */
export const OPEN = -1;
/** `powers` falls by a half in this many entries, and has this many in all. */
export const POWERS = { perOctave: 32, count: 2048 } as const;

export interface Diffusion {
  /** The kernel's own copies. */
  readonly tables: DiffusionTables;
  /** Decides an open variable, and all that follows. False if no cycle is left. */
  decide(variable: number, value: number): boolean;
  /** Gives the bound, and decides what a cost of at most `limit` forces. Infinity means that no such cycle is left. */
  tighten(limit: number): number;
  /** Moves costs between the tables, so that the bound rises. It must follow `tighten`. */
  diffuse(temperature: number, sweeps: number): void;
  /** How many rows have been looked at since the last call. */
  takeWork(): number;
}
