// Which turns and reflections of the board take a tour's drawing to itself.

import type { Grid } from "../board/grid.js";
import type { Group } from "../board/symmetry.js";
import { generatedBy, NAMED_GROUPS, symmetriesOf, TRIVIAL } from "../board/symmetry.js";
import type { Indices } from "../board/types.js";
import type { Instance } from "../problem/instance.js";
import { keepsDrawing } from "../problem/symmetric.js";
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

/** Gives the symmetries of the tour that begins at `tours[from]`. That of one square is a point, whatever the board. */
export function groupFinder(grid: Grid, closed: boolean): (tours: Indices, from: number, length: number) => Group {
  const symmetries = symmetriesOf(grid);
  return (tours, from, length) => {
    let group = length === 1 ? FULL : TRIVIAL;
    for (let at = 1; at < symmetries.length; at++)
      if (keepsDrawing(symmetries[at], tours, from, length, closed)) group |= 1 << symmetries[at].kind;
    return group;
  };
}

/** The move that closes a tour is part of its drawing only if the problem asks for closed tours. */
export function bySymmetry({ problem: { grid, closed } }: Instance): Classifier {
  const groupOf = groupFinder(grid, closed);
  const classifier = byNumber(
    ({ indices, length }, from) => classOf(groupOf(indices, from, length)),
    (key) => CLASSES[key][0],
  );
  return { ...classifier, isInvariant: true };
}
