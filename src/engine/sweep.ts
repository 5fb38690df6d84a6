// The contract of the block kernel.

/** The second word of a sweep's move. Its low 16 bits are the slots that are ports. */
export const SWEEP_MOVE = {
  slotP: 16,
  slotQ: 20,
  pIsPort: 1 << 24,
  qIsPort: 1 << 25,
  endsTour: 1 << 26,
  joins: 1 << 27,
  goesToP: 1 << 28,
  goesToQ: 1 << 29,
} as const;

/** On the way back there is a sum for each slot, then this one for the tour's ends, and then room for one more. */
export const ENDS_SUM = 16;

/** What `advance` returns in place of a number of runs. */
export const OVERFLOWED = -1;
export const OUT_OF_ROOM = -2;

/** Every number but a count of something is a place in the kernel's words. `assembly/sweep.ts` gives the layout. */
export interface Sweep {
  /** The words, at least this many and with their contents kept; or undefined if there is no room. */
  reserve(length: number): Uint32Array | undefined;
  link(
    patterns: number,
    table: number,
    alive: number,
    bit: number,
    runs: number,
    runCount: number,
    links: number,
  ): number;
  advance(
    patterns: number,
    bit: number,
    outerPorts: number,
    closing: number,
    source: number,
    limbs: number,
    runs: number,
    target: number,
    room: number,
    tape: number,
  ): number;
  /** By the last `advance`. */
  statesMade(): number;
  retreat(
    tape: number,
    states: number,
    countLimbs: number,
    backward: number,
    targetBackward: number,
    limbs: number,
    wanted: number,
    sums: number,
    sumLimbs: number,
  ): void;
}

/** What 4 GiB holds beside the kernel's own table. Places count words, so they are never negative as int32s. */
export const MOST_SWEEP_WORDS = 1_060_000_000;
