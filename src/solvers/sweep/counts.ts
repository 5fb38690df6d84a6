/** What a sweep finds beside its total. The moves of a loop with an opening bring the ends with them. */
export type Wanted = "total" | "ends" | "moves" | "heights";

/** Numbers of loops, or of paths without direction. A key that is missing has none. */
export interface Counts {
  total: bigint;
  /** Those with an end on each square. */
  readonly byEnd: Map<number, bigint>;
  /** Those that make each move, by its `moveKey`. */
  readonly byMove: Map<number, bigint>;
  /** Those of the board cut off at each height whose top rank has a square. */
  readonly byHeight: Map<number, bigint>;
}

export const newCounts = (): Counts => ({ total: 0n, byEnd: new Map(), byMove: new Map(), byHeight: new Map() });

export const moveKey = (span: number, a: number, b: number): number => Math.min(a, b) * span + Math.max(a, b);

export function addTo(counts: Map<number, bigint>, key: number, count: bigint): void {
  counts.set(key, (counts.get(key) ?? 0n) + count);
}
