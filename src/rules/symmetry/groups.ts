// What it means for a path to have a symmetry, whether or not the board's moves have it.

import { requireGrid } from "../../board/board-graph.js";
import type { Grid } from "../../board/grid.js";
import { squareCount } from "../../board/grid.js";
import { nameOf } from "../../board/names.js";
import type { Group } from "../../board/symmetry.js";
import {
  HALF_TURN,
  kindsIn,
  movesNothing,
  NAMED_GROUPS,
  swapsAxes,
  symmetriesOf,
  symmetryOf,
  TRIVIAL,
} from "../../board/symmetry.js";
import type { SymmetryName } from "../../board/types.js";
import type { Indices, Symmetry } from "../../graph/types.js";
import type { Demands } from "../../instance/demands.js";
import type { Reason } from "../../instance/reason.js";
import { listed } from "../../words.js";

/** By kind. */
// biome-ignore format: the mirrors and the half-turn, and then those that swap the axes
const NAMES = [
  "", "the left-right mirror", "the top-bottom mirror", "a half-turn",
  "the mirror in the rising diagonal", "a quarter-turn", "a quarter-turn", "the mirror in the falling diagonal",
];

/** A symmetry that generates a group which can be asked for by name. */
export const generatorOf = (grid: Grid, group: Group): Symmetry => symmetryOf(grid, 31 - Math.clz32(group));

export const symmetryName = ({ kind }: Symmetry): string => NAMES[kind];

export const symmetryAskedBy = ({ rules }: Demands): SymmetryName | undefined =>
  (rules.find(({ field }) => field === "symmetry") as { name?: SymmetryName } | undefined)?.name;

/**
 * The groups of which a tour must have one to meet the symmetry asked for: "mirror" has a group for each axis. Groups
 * that the board's shape lacks are left out.
 */
export function groupsOf(demands: Demands): Group[] {
  const symmetry = symmetryAskedBy(demands);
  const shape = symmetriesOf(requireGrid(demands.whole, "symmetry")).reduce((set, { kind }) => set | (1 << kind), 0);
  return symmetry ? NAMED_GROUPS[symmetry].filter((group) => (group & shape) === group) : [];
}

/** A tour meets the symmetry asked for if one of these keeps its drawing. */
export const generatorsOf = (demands: Demands): Symmetry[] =>
  groupsOf(demands).map((group) => generatorOf(requireGrid(demands.whole), group));

/**
 * If every square lies on the axis of one of the group's mirrors, that mirror moves nothing. This gives a subgroup
 * without such a mirror, which moves the squares in all the same ways.
 */
export function actingPart(grid: Grid, group: Group): Group {
  if (squareCount(grid) === 1) return TRIVIAL;
  return kindsIn(group - 1).some((kind) => movesNothing(grid, kind)) ? group & HALF_TURN : group;
}

/** Why no drawing that covers the board can have the symmetry that is asked for. */
export function asymmetry(demands: Demands, symmetry: SymmetryName): Reason | undefined {
  if (groupsOf(demands).length > 0) return undefined;
  const grid = requireGrid(demands.whole);
  const generators = NAMED_GROUPS[symmetry].map((group) => generatorOf(grid, group));
  if (swapsAxes(generators[0]) && grid.width !== grid.height)
    return { code: "symmetry", message: `${symmetry} symmetry needs a square board, not ${grid.width}x${grid.height}` };
  const gaps = generators.map((image) => [...grid.holes].find((hole) => !grid.holes.has(image(hole))) as number);
  const faults = generators.map(
    (image, at) => `${symmetryName(image)} takes ${nameOf(grid, gaps[at])} to ${nameOf(grid, image(gaps[at]))}`,
  );
  return {
    code: "symmetry",
    message: `the squares to visit are not symmetric: ${listed(faults)}, and so a square that is left out to one that is not`,
    squares: [...new Set(gaps)].map((gap) => nameOf(grid, gap)),
  };
}

/** Whether a symmetry takes the drawing of the tour that begins at `tours[from]` to itself. */
export function keepsDrawing(
  image: (square: number) => number,
  tours: Indices,
  from: number,
  length: number,
  closed: boolean,
): boolean {
  // The image must be the tour itself, read forwards or backwards from some place: on an open tour, from an end.
  const first = image(tours[from]);
  const start = closed ? tours.indexOf(first, from) - from : first === tours[from] ? 0 : length - 1;
  const step = image(tours[from + (1 % length)]) === tours[from + ((start + 1) % length)] ? 1 : length - 1;
  if (!closed && length > 2 && (step === 1) !== (start === 0)) return false;
  for (let at = 0, place = start; at < length; at++, place = (place + step) % length) {
    if (image(tours[from + at]) !== tours[from + place]) return false;
  }
  return true;
}
