// Sets of up to 64 vertices as two int32 halves. A table holds each vertex's set at `2 * vertex` and the next place.
// `1 << vertex` is a vertex's bit in either half, since shifts count modulo 32.

/** The lowest member of a half, which must not be empty. */
export function lowest(half: number): number {
  return 31 - Math.clz32(half & -half);
}

export function lowestOf(low: number, high: number): number {
  return low !== 0 ? lowest(low) : 32 + lowest(high);
}

/** Zero unless the half has two members or more. */
export function withoutLowest(half: number): number {
  return half & (half - 1);
}

export function hasSeveral(low: number, high: number): boolean {
  return (withoutLowest(low) | withoutLowest(high)) !== 0 || (low !== 0 && high !== 0);
}

export function sizeOf(half: number): number {
  half = (half - ((half >>> 1) & 0x55555555)) | 0;
  half = (half & 0x33333333) + ((half >>> 2) & 0x33333333);
  return Math.imul((half + (half >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** The members that are also in `preferred`, or all of them if none is. */
export function prefer(half: number, preferred: number): number {
  return (half & preferred) !== 0 ? half & preferred : half;
}

/** A vertex's share of the low half, and of the high half. */
export function lowBit(vertex: number): number {
  return ((vertex >> 5) ^ 1) << vertex;
}

export function highBit(vertex: number): number {
  return (vertex >> 5) << vertex;
}

/** Whether the set stored at `sets[at]` holds the vertex. */
export function has(sets: Int32Array, at: number, vertex: number): boolean {
  return ((sets[at + (vertex >> 5)] >>> vertex) & 1) !== 0;
}

export function add(sets: Int32Array, at: number, vertex: number): void {
  sets[at + (vertex >> 5)] |= 1 << vertex;
}

export function remove(sets: Int32Array, at: number, vertex: number): void {
  sets[at + (vertex >> 5)] &= ~(1 << vertex);
}

export function sizeAt(sets: Int32Array, at: number): number {
  return sizeOf(sets[at]) + sizeOf(sets[at + 1]);
}

export function lowestAt(sets: Int32Array, at: number): number {
  return lowestOf(sets[at], sets[at + 1]);
}
