import type { Grid } from "./grid.js";

/** Takes each square to its image. */
export interface Symmetry {
  (square: number): number;
  /** Its bits: it reverses the files; it reverses the ranks; and then it swaps the two. */
  readonly kind: number;
}

export const swapsAxes = ({ kind }: Symmetry): boolean => kind >= 4;

/** The turns and reflections that take holes to holes. The identity comes first. */
export function symmetriesOf({ width, height, holes }: Grid): Symmetry[] {
  const symmetries: Symmetry[] = [];
  for (let kind = 0; kind < (width === height ? 8 : 4); kind++) {
    const symmetry = (square: number): number => {
      const file = kind & 1 ? width - 1 - (square % width) : square % width;
      const rank = kind & 2 ? height - 1 - Math.floor(square / width) : Math.floor(square / width);
      return kind & 4 ? file * width + rank : rank * width + file;
    };
    symmetry.kind = kind;
    if ([...holes].every((hole) => holes.has(symmetry(hole)))) symmetries.push(symmetry);
  }
  return symmetries;
}

/** The lowest of a square's images: one name for its whole orbit. */
export function representative(symmetries: readonly Symmetry[], square: number): number {
  return Math.min(...symmetries.map((symmetry) => symmetry(square)));
}
