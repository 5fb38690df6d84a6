// Which turns and reflections of the board take a tour's drawing to itself.

import { requireGrid } from "../board/board-graph.js";
import type { Grid } from "../board/grid.js";
import { squaresOf } from "../board/grid.js";
import { isMove } from "../board/moves.js";
import type { Group } from "../board/symmetry.js";
import { generatedBy, NAMED_GROUPS, symmetriesOf, TRIVIAL } from "../board/symmetry.js";
import type { Indices, Symmetry } from "../graph/types.js";
import type { Instance } from "../instance/instance.js";
import { keepsDrawing } from "../rules/symmetry/groups.js";
import type { Classifier } from "./classifier.js";
import { byNumber } from "./classifier.js";

const FULL: Group = 0b11111111;

/** What a drawing is called, by the group of its symmetries. */
const CLASSES: readonly (readonly [name: string, groups: readonly Group[]])[] = [
  ["none", [TRIVIAL]],
  ...Object.entries(NAMED_GROUPS),
  ["both mirrors", [generatedBy(NAMED_GROUPS.mirror[0] | NAMED_GROUPS.mirror[1])]],
  ["both diagonals", [generatedBy(NAMED_GROUPS.diagonal[0] | NAMED_GROUPS.diagonal[1])]],
  ["full", [FULL]],
];

const classOf = (group: Group): number => CLASSES.findIndex(([, groups]) => groups.includes(group));

export const symmetryClassOf = (group: Group): string => CLASSES[classOf(group)][0];

/** Those of the `symmetries` that keep the tour at `tours[from]`. That of one square is a point, whatever the board. */
export function groupOf(
  symmetries: readonly Symmetry[],
  tours: Indices,
  from: number,
  length: number,
  closed: boolean,
): Group {
  let group = length === 1 ? FULL : TRIVIAL;
  for (const symmetry of symmetries)
    if (keepsDrawing(symmetry, tours, from, length, closed)) group |= 1 << symmetry.kind;
  return group;
}

/** A quick test that no tour with any symmetry fails, and most others do. */
function screenFor(
  grid: Grid,
  symmetries: readonly Symmetry[],
  closed: boolean,
): (tours: Indices, from: number) => boolean {
  const squares = squaresOf(grid);
  const { length } = squares;
  const fixedCounts = symmetries.map((image) => squares.filter((square) => image(square) === square).length);
  // To run a loop backwards takes two pivots: squares that stay in place, or moves that are turned round.
  const mayReverse = (image: Symmetry, at: number): boolean =>
    fixedCounts[at] === 2 ||
    squares.some((square) => image(image(square)) === square && isMove(grid, square, image(square)));
  if (fixedCounts.includes(length) || (closed && symmetries.some(mayReverse))) return () => true;
  // Otherwise the first square has an image at the far end of an open tour, or halfway round a loop.
  const partner = closed ? length >> 1 : length - 1;
  const tables = symmetries.map((image) => new Int32Array(grid.width * grid.height).map((_, square) => image(square)));
  return (tours, from) => tables.some((images) => images[tours[from]] === tours[from + partner]);
}

/** The move that closes a tour is part of its drawing only if the problem asks for closed tours. */
export function bySymmetry({ whole, closed }: Instance): Classifier {
  const grid = requireGrid(whole);
  const symmetries = symmetriesOf(grid).slice(1);
  const mayBeSymmetric = screenFor(grid, symmetries, closed);
  const classifier = byNumber(
    ({ indices, length }, from) =>
      length === 1 || mayBeSymmetric(indices, from) ? classOf(groupOf(symmetries, indices, from, length, closed)) : 0,
    (key) => CLASSES[key][0],
  );
  return { ...classifier, isInvariant: true };
}
