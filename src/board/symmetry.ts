// The eight turns and reflections of a rectangle, and their groups. The bits of a symmetry's `kind` say what it does: 1
// reverses the files, 2 reverses the ranks, and 4 then swaps files and ranks.
import type { Symmetry } from "../graph/types.js";
import type { Grid } from "./grid.js";
import type { Size } from "./names.js";
import type { SymmetryName } from "./types.js";

export const swapsAxes = ({ kind }: Symmetry): boolean => kind >= 4;

/** One that swaps the axes needs a square board. */
export function symmetryOf({ width, height }: Size, kind: number): Symmetry {
  const symmetry = (square: number): number => {
    const file = kind & 1 ? width - 1 - (square % width) : square % width;
    const rank = kind & 2 ? height - 1 - Math.floor(square / width) : Math.floor(square / width);
    return kind & 4 ? file * width + rank : rank * width + file;
  };
  symmetry.kind = kind;
  return symmetry;
}

/** The turns and reflections that take holes to holes. The identity comes first, and a named graph has no other. */
export function symmetriesOf(grid: Grid): Symmetry[] {
  const { width, height, holes, named } = grid;
  const symmetries: Symmetry[] = [];
  for (let kind = 0; kind < (named ? 1 : width === height ? 8 : 4); kind++) {
    const symmetry = symmetryOf(grid, kind);
    if ([...holes].every((hole) => holes.has(symmetry(hole)))) symmetries.push(symmetry);
  }
  return symmetries;
}

/** Whether a symmetry leaves every square in place, as a mirror does if they all lie on its axis. */
export function movesNothing(grid: Grid, kind: number): boolean {
  const symmetry = symmetryOf(grid, kind);
  for (let square = 0; square < grid.width * grid.height; square++)
    if (symmetry(square) !== square && !grid.holes.has(square)) return false;
  return true;
}

/** The kind of the symmetry that does `first` and then `second`. */
export const compose = (first: number, second: number): number =>
  first ^ (first & 4 && (second ^ (second >> 1)) & 1 ? second ^ 3 : second);

/** Only the two quarter-turns do not undo themselves. */
export const inverse = (kind: number): number => (kind === 5 || kind === 6 ? kind ^ 3 : kind);

/** What does to the image of a figure under `by` what `kind` does to the figure. */
export const conjugate = (kind: number, by: number): number => compose(compose(inverse(by), kind), by);

/** Symmetries that are closed under composition, as a set: bit k is the kind k. */
export type Group = number;

export const TRIVIAL: Group = 0b1;
export const HALF_TURN: Group = 0b1001;
export const QUARTER_TURNS: Group = 0b1101001;

/** A tour has the named symmetry if any one of these groups keeps it. */
export const NAMED_GROUPS: Readonly<Record<SymmetryName, readonly Group[]>> = {
  "half-turn": [HALF_TURN],
  "quarter-turn": [QUARTER_TURNS],
  mirror: [0b11, 0b101],
  diagonal: [0b10001, 0b10000001],
};

export const kindsIn = (set: number): number[] => [0, 1, 2, 3, 4, 5, 6, 7].filter((kind) => (set >> kind) & 1);

/** The least group that holds a set of kinds. */
export function generatedBy(set: number): Group {
  let products = set | TRIVIAL;
  for (const first of kindsIn(set)) for (const second of kindsIn(set)) products |= 1 << compose(first, second);
  return products === set ? set : generatedBy(products);
}
