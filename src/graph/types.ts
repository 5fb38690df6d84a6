/** Square indices, in the narrowest array that holds every index of the board. */
export type Indices = Uint8Array | Uint16Array | Uint32Array;

/** An array for vertices that are all below `span`. */
export function indicesBelow(span: number, length: number): Indices {
  if (span <= 2 ** 8) return new Uint8Array(length);
  return span <= 2 ** 16 ? new Uint16Array(length) : new Uint32Array(length);
}

/** The first thing wrong with a path. `at` is an index into its squares. */
export interface Fault {
  at: number;
  message: string;
}

/** Takes each vertex to its image. */
export interface Symmetry {
  (vertex: number): number;
  /** Tells a graph's symmetries apart, and is 0 for the identity. For a board's, see board/symmetry.ts. */
  readonly kind: number;
}

export const IDENTITY: Symmetry = /* @__PURE__ */ Object.assign((vertex: number) => vertex, { kind: 0 });

/** The lowest of a vertex's images: one name for its whole orbit. */
export function representative(symmetries: readonly Symmetry[], vertex: number): number {
  return Math.min(...symmetries.map((symmetry) => symmetry(vertex)));
}
