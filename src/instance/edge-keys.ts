// Zobrist hashing of drawings. A drawing's key is the xor of its edges' keys, so it is the xor of its halves' keys too.

import { bitboardOf, MAX_VERTICES } from "../graph/bitboard.js";
import type { Symmetry } from "../graph/types.js";
import { hash32 } from "../runtime/random.js";
import { fitsBitboard } from "./bitboard-instance.js";
import type { Instance } from "./instance.js";

/** An edge has a 16-bit key in each lane. A lane belongs to one symmetry, and holds the key of the edge's image. */
export const KEY_LANES = 8;

/**
 * Gives the keys of the edge between two squares. Spare lanes repeat the first. The keys decide which tour of a class
 * is canonical, and so which shard counts the class: changing them would spoil any checkpoint of a census of classes.
 */
export function edgeKeysOf(instance: Instance, symmetries: readonly Symmetry[]): (a: number, b: number) => Int16Array {
  const numbers = fitsBitboard(instance) ? bitboardOf(instance.graph).vertexOf : undefined;
  const numberOf = (square: number): number => numbers?.get(square) ?? square;
  return (a, b) => {
    const keys = new Int16Array(KEY_LANES);
    for (let lane = 0; lane < symmetries.length; lane++) {
      const p = numberOf(symmetries[lane](a));
      const q = numberOf(symmetries[lane](b));
      keys[lane] = hash32(Math.min(p, q) * MAX_VERTICES + Math.max(p, q)) >>> 16;
    }
    return keys.fill(keys[0], symmetries.length);
  };
}
