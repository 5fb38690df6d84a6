import type { Batch } from "../solvers/batch.js";
import type { Value } from "./tally.js";

/** Sorts tours by a property. */
export interface Classifier {
  /** Whether turning, reflecting or reversing a tour leaves its key as it is. If not, `step` is always 1. */
  readonly isInvariant?: boolean;
  /** A key for the first tour of each `step` in the batch, and perhaps more after them. Valid until the next call. */
  keysOf(batch: Batch, step: number): ArrayLike<unknown>;
  /** Called once for each key. Undefined leaves the key's tours out. */
  toValue(key: unknown): Value | undefined;
}

/** A classifier from a whole number for the tour that begins at `from`. */
export function byNumber(keyOf: (batch: Batch, from: number) => number, toValue: (key: number) => Value): Classifier {
  let keys = new Uint32Array(0);
  return {
    keysOf(batch, step) {
      const { count, length } = batch;
      if (keys.length < count) keys = new Uint32Array(2 * count);
      for (let tour = 0; tour * step < count; tour++) keys[tour] = keyOf(batch, tour * step * length);
      return keys;
    },
    toValue: (key) => toValue(key as number),
  };
}
