// What is true of the knight alone.

import { colourOf } from "./moves.js";
import type { Size } from "./names.js";

/** On a board whose short side is 4: whether a square is on one of the two outer long lines, which no leap joins. */
export function isOuter({ width }: Size, square: number): boolean {
  return (width === 4 ? square % 4 : Math.floor(square / width)) % 3 === 0;
}

/** Such a board has two halves, 0 and 1, that only leaps between its inner lines join. A tour makes one such leap. */
export function halfOf(size: Size, square: number): number {
  return colourOf(size, square) ^ Number(isOuter(size, square));
}
