import type { Seed } from "../input/options.js";

const GOLDEN_RATIO = 0x9e3779b9;

/** Spreads any safe integer over 32 bits, so that neighbours are unrelated. Checkpoints depend on its values. */
export function hash32(value: number): number {
  let bits = (value | 0) + Math.imul(Math.floor(value / 2 ** 32), 0x2c1b3c6d) + GOLDEN_RATIO;
  bits = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad);
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
  return (bits ^ (bits >>> 15)) >>> 0;
}

/** A text that is an integer's digits stands for that integer. Any other text is hashed to 53 bits. */
export function numberOfSeed(seed: Seed): number {
  if (Number.isSafeInteger(Number(seed)) && String(Number(seed)) === String(seed)) return Number(seed);
  let [low, high] = [1, 2];
  for (const letter of String(seed)) {
    low = hash32((low ^ high) + (letter.codePointAt(0) as number) * 2 ** 32);
    high = hash32(high + (low >>> 11) * 2 ** 32);
  }
  return (high >>> 11) * 2 ** 32 + low;
}

/** The one random generator: Blackman and Vigna's xoshiro128**. */
export class Random {
  private readonly state = new Int32Array(4);

  /**
   * No two safe integers give the same state, and none gives four zeros. Four numbers are taken as the state itself.
   * Without a seed, the system gives all of it.
   */
  constructor(given?: Seed | readonly number[]) {
    const { state } = this;
    const seed = typeof given === "string" ? numberOfSeed(given) : given;
    if (seed === undefined) {
      crypto.getRandomValues(state);
      return;
    }
    if (typeof seed === "object") {
      state.set(seed);
      return;
    }
    state[0] = hash32(seed >>> 0);
    state[1] = hash32((state[0] + Math.floor(seed / 2 ** 32)) >>> 0);
    state[2] = hash32(state[1] >>> 0);
    state[3] = hash32(state[2] >>> 0) | 1;
  }

  /** 32 random bits, as a signed integer. */
  next(): number {
    const { state } = this;
    const scaled = Math.imul(state[1], 5);
    const shifted = state[1] << 9;
    state[2] ^= state[0];
    state[3] ^= state[1];
    state[1] ^= state[2];
    state[0] ^= state[3];
    state[2] ^= shifted;
    state[3] = (state[3] << 11) | (state[3] >>> 21);
    return Math.imul((scaled << 7) | (scaled >>> 25), 9);
  }

  /** A state for another generator. */
  nextState(): number[] {
    return [this.next(), this.next(), this.next(), this.next() | 1];
  }

  /** An integer from 0 to `count` - 1, each exactly as likely. `count` is at most 2^31. */
  below(count: number): number {
    for (;;) {
      const bits = this.next() >>> 1;
      const value = bits % count;
      if (bits - value + count <= 2 ** 31) return value;
    }
  }

  /** As `below`, for a count of any size. */
  bigBelow(count: bigint): bigint {
    const bits = count.toString(2).length;
    for (;;) {
      let value = 0n;
      for (let made = 0; made < bits; made += 32) value = (value << 32n) | BigInt(this.next() >>> 0);
      value = BigInt.asUintN(bits, value);
      if (value < count) return value;
    }
  }

  /** A number from 0 up to 1. */
  fraction(): number {
    return (this.next() >>> 0) * 2 ** -32;
  }

  /** A copy in random order. */
  shuffled<Item>(items: readonly Item[]): Item[] {
    const copy = [...items];
    for (let at = copy.length - 1; at > 0; at--) {
      const other = this.below(at + 1);
      [copy[at], copy[other]] = [copy[other], copy[at]];
    }
    return copy;
  }
}
