// The contract of the branching search.

import type { Indices } from "../graph/types.js";

/** A graph whose Hamiltonian cycles are to be written as tours. Its vertices are numbered from 0. */
export interface CycleSpelling {
  readonly size: number;
  /** For each of some symmetries, `size` numbers: the index to write for each vertex, or -1 to leave it out. */
  readonly labels: Int32Array;
  /** How many vertices are not left out. The root never is. */
  readonly labelled: number;
  /** What every tour begins with, in the kind of array that tours have. */
  readonly lead: Indices;
  /** Where a tour has the cycle's root. */
  readonly rootPlace: "first" | "last" | "none";
  /** If so, a tour leaves the root for the lower of its two neighbours' indices. If not, by the root's first edge. */
  readonly isReversible: boolean;
}

/** `assembly/branching/` describes these. */
export const BRANCHING = { mostSlack: 15, largestEndgame: 18, batchBytes: 2 ** 17 } as const;
/** The int32s of a frame of the search. */
export const FRAME = { visible: 0, bare: 2, moves: 4, planes: 6, slot: 14, depth: 15, mates: 16, words: 32 } as const;

/** How many indices a batch has room for: at least all the images of one cycle. */
export function batchRoom({ size, labels, lead }: CycleSpelling): number {
  return Math.max(BRANCHING.batchBytes / lead.BYTES_PER_ELEMENT, 2 * (labels.length / size) * (lead.length + size));
}

/** Finishes cycles of one graph, from one state after another. The caller fills the first four tables. */
export interface Branching {
  /** For each port, the port by which a walk that leaves there leaves the next vertex. */
  readonly exits: Uint16Array;
  readonly adjacency: Int32Array;
  readonly vertexOf: Uint16Array;
  /** For `begin`. */
  readonly mates: Uint8Array;
  readonly trail: Uint8Array;
  readonly frames: Int32Array;
  /** Drops the endgames that are remembered. It must be called whenever `adjacency` has changed. */
  forget(): void;
  /** Sets one image, and drops those after it. Those of one symmetry must be together. */
  setImage(ordinal: number, symmetry: number, pivot: number, reversed: boolean): void;
  /** Starts from the state with these visible slots. It must have a path, and no vertex with too few edges. */
  begin(low: number, high: number, endgameSize: number): void;
  /** Searches until it has done about `budget` steps or the batch is full, and returns the steps done. */
  run(budget: number, writes: boolean): number;
  /** How many cycles the last run found. */
  foundCount(): number;
  /** Whether some cycles are waiting for room in the batch. */
  isWriting(): boolean;
  frameCount(): number;
  /** How many of the trail's edges have stood since the last cycle was found. */
  settledEdges(): number;
  /** Empties the batch, and gives its tours. They are valid until the next run. */
  take(): Indices;
  /** Lets another listing have the kernel's memory. */
  release(): void;
}
