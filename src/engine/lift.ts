// The contract of the kernel that lifts a quotient's tours.

import type { Indices } from "../graph/types.js";

/** How a board's drawings lie over the tours of a quotient. A symmetry is its kind, or -1 for none. */
export interface Covering {
  /** The vertices of a tour, the squares of a drawing, and those of the whole rectangle. */
  readonly size: number;
  readonly length: number;
  readonly area: number;
  /** At `a * area + b`, the set of that edge's voltages; and at `kind * area + square`, that image. */
  readonly voltages: Record<number, number>;
  readonly images: Int32Array;
  /** The symmetries to which a cycle's voltages may add up, as a set; or 0 for a path. */
  readonly generators: number;
  /** Those of the pivots at a path's ends. */
  readonly firstKind: number;
  readonly lastKind: number;
}

/** The Wasm takes a board of this area, and so many indices at a time. */
export const MOST_LIFTED = { area: 256, indices: 65_536 };

export interface Lifting {
  /** Takes some tours, end to end. */
  begin(paths: Indices): void;
  /** Writes more of their drawings, and gives how many. It leaves room only when there are no more. */
  run(drawings: Indices): number;
}
