// Between stages, states lie outside any kernel. A chunk holds what one bucket sends to one bucket of the next stage.

/**
 * `words` is a series of runs. A run is a pattern's address, its number of states, then each one's pairing and count.
 */
export interface Chunk {
  readonly from: number;
  readonly to: number;
  readonly limbs: number;
  readonly words: Uint32Array;
}

export const PAIRING_WORDS = 2;
export const RUN_HEAD_WORDS = 2;

export const bytesOf = (chunks: readonly Chunk[]): number =>
  chunks.reduce((sum, { words }) => sum + words.byteLength, 0);

export interface RunCounts {
  patterns: number;
  states: number;
}

export function countRuns({ words, limbs }: Chunk): RunCounts {
  let [patterns, states] = [0, 0];
  for (let at = 0; at < words.length; at += RUN_HEAD_WORDS + words[at + 1] * (PAIRING_WORDS + limbs), patterns++)
    states += words[at + 1];
  return { patterns, states };
}

/** Copies `count` records, cutting each short or filling it out with zeros. */
export function copyRecords(
  source: Uint32Array,
  from: number,
  sourceWidth: number,
  target: Uint32Array,
  to: number,
  width: number,
  count: number,
): void {
  if (sourceWidth === width && count * width > 64) {
    target.set(source.subarray(from, from + count * width), to);
    return;
  }
  for (; count > 0; count--, from += sourceWidth) {
    for (let word = 0; word < width; word++) target[to++] = word < sourceWidth ? source[from + word] : 0;
  }
}

/** The fewest words that hold every one of `count` records, but at least `least`. */
export function narrowest(words: Uint32Array, from: number, width: number, count: number, least: number): number {
  for (let top = width - 1; top >= least; top--) {
    for (let at = from + top; at < from + count * width; at += width) if (words[at] !== 0) return top + 1;
  }
  return least;
}

/** Doubles the counts of some states in place. Their top bits must be clear. */
export function doubleCounts(words: Uint32Array, from: number, width: number, states: number): void {
  for (; states > 0; states--, from += width) {
    for (let limb = width - 1; limb >= PAIRING_WORDS; limb--)
      words[from + limb] = (words[from + limb] << 1) | (limb > PAIRING_WORDS ? words[from + limb - 1] >>> 31 : 0);
  }
}

/** A limb may exceed 32 bits, and then carries into the next. */
export function toBigInt(limbs: ArrayLike<number>): bigint {
  let value = 0n;
  for (let limb = limbs.length - 1; limb >= 0; limb--) value = (value << 32n) + BigInt(limbs[limb]);
  return value;
}
