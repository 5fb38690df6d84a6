// The contract of the wide sweep's kernel. The caller lays everything out in one array of 32-bit words, and passes
// indices in that array.
//
// A port is a frontier vertex with exactly one edge, and so one end of a piece of path. Ports go by their ranks: the one
// in the lowest slot is 0. A state is a pairing and then a count, least limb first. The pairing gives each port's mate,
// the port at the other end of its piece: in a nibble if there are at most 16 ports, and otherwise in a byte.
//
// With waypoints, a piece stops at a terminal (solvers/legs/terminals.ts), and a port has a byte, which holds its mate or
// its terminal's label. A terminal with one edge is a port with its own label. Two pieces from terminals may meet only
// if those are next to each other. Every terminal gets two legs, so either each leg is made once, or every other leg is
// made twice. So one more port, the last, holds `TERMINAL` and a bit for each of legs 0 and 1, which may be made only once.

const MOST_NIBBLES = 16;

/** The label of terminal 0. The others follow it. */
export const TERMINAL = 64;

export const hasNibbles = (ports: number, terminals: number): boolean => ports <= MOST_NIBBLES && terminals === 0;

export const pairingWords = (ports: number, terminals: number): number =>
  hasNibbles(ports, terminals) ? 2 : 2 * ((ports + 7) >> 3);

/** In place of a rank. */
export const NONE = 127;

/**
 * A move lays one link between two slots. Those that were ports stop being ports: `out1` and `out2` are their ranks before
 * the move. The others become ports: `in1` and `in2` are their ranks after it. Each pair is in ascending order.
 */
export const moveOf = (out1: number, out2: number, in1: number, in2: number): number =>
  out1 | (out2 << 8) | (in1 << 16) | (in2 << 24);

/** The labels of the terminals that a link meets: its ports `in1` and `in2`, and a vertex between its ends. 0 is none. */
export const stopsOf = (in1: number, in2: number, between: number): number => in1 | (in2 << 8) | (between << 16);

/** The kernel may write this many words past the last state. */
export const SPARE_WORDS = 24;

export const scratchWords = (sumLimbs: number): number => 6 * sumLimbs + 32;

export interface Pairings {
  /** The words, at least this many and with their contents kept; or undefined if there is no room. */
  reserve(length: number): Uint32Array | undefined;
  /** Begins the states of one pattern at `at`. Their hash table has 2^`bits` words, at least 4, and must never be full. */
  open(at: number, ports: number, terminals: number, limbs: number, table: number, bits: number): void;
  /**
   * Moves `count` states and merges them into the open pattern. A state in which the move would close a loop or make a
   * wrong leg is dropped. Returns how many states the open pattern has, or -1 if a count overflowed. Unless `tape` is 0,
   * it receives each state's ordinal in the open pattern, or -1 for one that was dropped.
   */
  gather(at: number, count: number, ports: number, limbs: number, move: number, stops: number, tape: number): number;
  /**
   * Takes a taped `gather` backwards. A state's backward count is its number of ways to finish. Each source state's, from
   * `earlier` on, gains its target's, from `later` on. Unless `sum` is 0, it gains the tours that make the move: each
   * source state's count, `stride` apart from `forward` on, times its target's backward count.
   */
  retreat(
    tape: number,
    count: number,
    forward: number,
    stride: number,
    forwardLimbs: number,
    earlier: number,
    later: number,
    backLimbs: number,
    sum: number,
    sumLimbs: number,
    scratch: number,
  ): void;
}
