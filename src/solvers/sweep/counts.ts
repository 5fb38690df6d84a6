/** What a sweep counts beside its total. For a loop with an opening, "moves" counts the ends as well. */
export type Wanted = "total" | "ends" | "moves" | "heights";

/** Numbers of drawings if the instance is reversible, and otherwise of tours. A key that is missing has none. */
export interface Counts {
  total: bigint;
  /** For each square, the tours with an end there. */
  readonly byEnd: Map<number, bigint>;
  /** For each `moveKey`, the tours that make that move. */
  readonly byMove: Map<number, bigint>;
  /** For each height, the tours of the board cut off there. Heights whose top rank is all holes are left out. */
  readonly byHeight: Map<number, bigint>;
}

export const newCounts = (): Counts => ({ total: 0n, byEnd: new Map(), byMove: new Map(), byHeight: new Map() });

export const moveKey = (span: number, a: number, b: number): number => Math.min(a, b) * span + Math.max(a, b);

export function addTo(counts: Map<number, bigint>, key: number, count: bigint): void {
  counts.set(key, (counts.get(key) ?? 0n) + count);
}
