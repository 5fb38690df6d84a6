// Inside the join a vertex is one byte, its _code_. Where the board allows, a code packs the square's file and rank, so
// that two look-ups in tables of 16 give the square's image under any symmetry.

import { requireGrid } from "../../board/board-graph.js";
import { MAX_VERTICES } from "../../graph/bitboard.js";
import type { Symmetry } from "../../graph/types.js";
import type { BitboardInstance } from "../../instance/bitboard-instance.js";

export interface Coding {
  readonly codes: Uint8Array;
  /** Whether codes are coordinates. If so the join writes squares, under any symmetry; if not, only vertices. */
  readonly isSymmetric: boolean;
  /** 16 bytes for a code's low nibble, then 16 for its high one. A square is the sum of the two. */
  tablesFor(symmetry: Symmetry): number[];
}

const NIBBLES = Array.from({ length: 16 }, (_, nibble) => nibble);

export function codingOf({ instance, graph }: BitboardInstance): Coding {
  const { width, height } = requireGrid(instance.graph);
  const shift = 32 - Math.clz32(Math.min(width, height) - 1);
  if (shift > 4 || Math.max(width, height) << shift > 256) {
    const codes = new Uint8Array(MAX_VERTICES).map((_, vertex) => vertex);
    return { codes, isSymmetric: false, tablesFor: () => [...NIBBLES, ...NIBBLES.map((nibble) => 16 * nibble)] };
  }
  // The coordinate along the short side fits the low nibble, and every symmetry is linear in the coordinates.
  const [along, across] = width <= height ? [width, 1] : [1, width];
  const codeOf = (square: number): number => {
    const [file, rank] = [square % width, Math.floor(square / width)];
    return width <= height ? (rank << shift) | file : (file << shift) | rank;
  };
  const squareOf = (code: number): number => (code >> shift) * along + (code % (1 << shift)) * across;
  return {
    codes: Uint8Array.from(graph.squareOf, codeOf),
    isSymmetric: true,
    tablesFor: (symmetry) => [
      ...NIBBLES.map((nibble) => symmetry(squareOf(nibble))),
      ...NIBBLES.map((nibble) => symmetry(squareOf(16 * nibble)) - symmetry(0)),
    ],
  };
}

/** `[1, flip, shift]` if the tables take every code in use to `(code ^ flip) + shift`, as a byte; otherwise `[0]`. */
export function asFlip(tables: readonly number[], codes: readonly number[]): number[] {
  const shiftFor = (code: number, flip: number): number =>
    (tables[code & 15] + tables[16 + (code >> 4)] - (code ^ flip)) & 255;
  // A reflection inverts the bits of one coordinate or of both: the low few bits, the bits above those, or all.
  for (let bits = 0; bits <= 4; bits++) {
    const low = (1 << bits) - 1;
    for (const flip of [low, 255 - low]) {
      const shift = shiftFor(codes[0], flip);
      if (codes.every((code) => shiftFor(code, flip) === shift)) return [1, flip, shift];
    }
  }
  return [0];
}
