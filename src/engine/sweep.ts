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

/** What a step returns in place of a number of runs. */
export const OVERFLOWED = -1;
export const OUT_OF_ROOM = -2;

/** A table's move, and a link, which is a move that has states to take. `assembly/sweep.ts` gives their layouts. */
export const MOVE_WORDS = 2;
export const LINK_WORDS = 4;

/**
 * The steps of dense layers, which `assembly/sweep/dense.ts` describes. Their counts have one limb or an even number.
 * `innerPorts` has a word for each inner pattern: its ports, as a set of slots.
 */
export interface DenseSweep {
  /** The words, at least this many and with their contents kept; or undefined if there is no room. */
  reserve(length: number): Uint32Array | undefined;
  /** How many states the layer last made has. */
  statesMade(): number;
  /** How many pairings the runs' patterns have. */
  denseSize(runs: number, runCount: number, innerPorts: number, outerPorts: number): number;
  /** Writes the states' counts among the zeros at `target`, and makes the runs those of the dense layer. */
  toDense(
    runs: number,
    runCount: number,
    innerPorts: number,
    outerPorts: number,
    source: number,
    limbs: number,
    target: number,
    targetLimbs: number,
  ): void;
  /** Does the work of `link` and `advance`, but makes the runs in no particular order. */
  advanceDense(
    table: number,
    patterns: number,
    alive: number,
    bit: number,
    outerPorts: number,
    closing: number,
    sourceRuns: number,
    sourceRunCount: number,
    source: number,
    limbs: number,
    runs: number,
    target: number,
    room: number,
  ): number;
  /** Writes the states whose counts are not 0, makes the runs theirs, and returns how many runs are left. */
  toSparse(
    runs: number,
    runCount: number,
    innerPorts: number,
    outerPorts: number,
    source: number,
    limbs: number,
    target: number,
  ): number;
}

/** Every number but a count of something is a place in the kernel's words. `assembly/sweep.ts` gives the layout. */
export interface Sweep extends DenseSweep {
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
