import type { Grid } from "./grid.js";

/** Takes each square to its image. */
export type Symmetry = (square: number) => number;

/** The turns and reflections that take holes to holes. The identity comes first. */
export function symmetriesOf({ width, height, holes }: Grid): Symmetry[] {
  const symmetries: Symmetry[] = [];
  for (let kind = 0; kind < (width === height ? 8 : 4); kind++) {
    const symmetry: Symmetry = (square) => {
      const file = kind & 1 ? width - 1 - (square % width) : square % width;
      const rank = kind & 2 ? height - 1 - Math.floor(square / width) : Math.floor(square / width);
      return kind & 4 ? file * width + rank : rank * width + file;
    };
    if ([...holes].every((hole) => holes.has(symmetry(hole)))) symmetries.push(symmetry);
  }
  return symmetries;
}

/** The lowest of a square's images: one name for its whole orbit. */
export function representative(symmetries: readonly Symmetry[], square: number): number {
  return Math.min(...symmetries.map((symmetry) => symmetry(square)));
}
