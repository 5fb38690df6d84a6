// The words of a sweep's kernel, and arithmetic on the long numbers that lie in them.

const LIMB = 2 ** 32;

export class Words {
  protected words = new Int32Array(0);
  private unsigned = new Uint32Array(0);

  reserve(length: number): Uint32Array {
    if (length > this.words.length) {
      const larger = new Int32Array(Math.ceil(1.25 * length));
      larger.set(this.words);
      this.words = larger;
      this.unsigned = new Uint32Array(larger.buffer);
    }
    return this.unsigned;
  }
}

/** Adds a number of `limbs` limbs to one of `room` limbs, and returns the carry. */
export function add(words: Int32Array, sum: number, room: number, term: number, limbs: number): number {
  let carry = 0;
  for (let limb = 0; limb < room; limb++) {
    const a = words[sum + limb];
    const b = limb < limbs ? words[term + limb] : 0;
    const total = (a + b + carry) | 0;
    words[sum + limb] = total;
    carry = ((a & b) | ((a | b) & ~total)) >>> 31;
  }
  return carry;
}

/** A double is exact for a limb times half a limb, but not times a whole one. So `b`'s limbs are taken in halves. */
export function multiplyAdd(
  words: Int32Array,
  sum: number,
  a: number,
  aLimbs: number,
  b: number,
  bLimbs: number,
): void {
  for (let i = 0; i < aLimbs; i++) {
    const factor = words[a + i] >>> 0;
    if (factor === 0) continue;
    for (let j = 0, at = sum + i, carry = 0; j < bLimbs || carry !== 0; j++, at++) {
      const limb = j < bLimbs ? words[b + j] : 0;
      const high = factor * (limb >>> 16);
      const highTop = Math.floor(high / 65_536);
      const low = factor * (limb & 0xffff) + (high - 65_536 * highTop) * 65_536 + (words[at] >>> 0) + carry;
      words[at] = low;
      carry = highTop + Math.floor(low / LIMB);
    }
  }
}
