// Lifts the tours of a quotient to the drawings that they stand for, and writes those as the problem's tours.

import { requireGrid } from "../../board/board-graph.js";
import { kindsIn, symmetryOf, TRIVIAL } from "../../board/symmetry.js";
import { tsLifting } from "../../engine/index.js";
import type { Covering } from "../../engine/lift.js";
import type { Indices } from "../../graph/types.js";
import { tourLength } from "../../instance/instance.js";
import { givensOf } from "../../rules/clues/clues.js";
import { keepsDrawing } from "../../rules/symmetry/groups.js";
import type { Random } from "../../runtime/random.js";
import type { Quotient } from "./quotient.js";
import { generates } from "./quotient.js";

export function coveringOf({ parent, orbits, instance, first, lastKind = -1 }: Quotient): Covering {
  const { group, area, voltages, graph } = orbits;
  const images = new Int32Array(8 * area);
  let generators = 0;
  for (const kind of kindsIn(group)) {
    images.set(orbits.images[kind], kind * area);
    if (instance.closed && generates(kind, group)) generators |= 1 << kind;
  }
  const firstKind = first?.kind ?? -1;
  return {
    size: graph.vertexCount,
    length: tourLength(parent),
    area,
    voltages,
    images,
    generators,
    firstKind,
    lastKind,
  };
}

/**
 * Rotates or reverses the drawing at `tours[from]`, in place, to meet the problem's start, end and clues. False if the
 * drawing cannot be made a tour of the problem.
 */
export type Placer = (tours: Indices, from: number) => boolean;

export function placerOf({ parent, group, orbits }: Quotient): Placer {
  const { whole, anchor, closed } = parent;
  const grid = requireGrid(whole);
  const length = tourLength(parent);
  const givens = givensOf(parent);
  if (givens.length === 0 && anchor !== undefined) givens.push({ square: anchor, place: 0 });
  // The quotient of a tiny board is the board itself, so its tours may lack the symmetry.
  const unproved = orbits.group === TRIVIAL ? kindsIn(group).map((kind) => symmetryOf(grid, kind)) : [];
  function meetsGivens(tours: Indices, from: number): boolean {
    for (let at = 0; at < givens.length; at++) if (tours[from + givens[at].place] !== givens[at].square) return false;
    return true;
  }
  const drawing = whole.newIndices(2 * length);
  return (tours, from) => {
    if (unproved.length > 0 && !unproved.every((image) => keepsDrawing(image, tours, from, length, closed)))
      return false;
    if (meetsGivens(tours, from)) return true;
    // The drawing is written twice over, so that a loop can be read from any place, one way and then the other.
    for (let at = 0; at < length; at++) drawing[at] = drawing[length + at] = tours[from + at];
    for (let tries = 2; tries > 0; tries--) {
      drawing.reverse();
      const start = closed ? (drawing.indexOf(givens[0].square) + length - givens[0].place) % length : 0;
      for (let at = 0; at < length; at++) tours[from + at] = drawing[start + at];
      if (meetsGivens(tours, from)) return true;
    }
    return false;
  };
}

/** Gives one of the tours that a tour of the quotient stands for, if there is any. */
export function anyLiftOf(quotient: Quotient, random: Random): (path: Indices) => Indices | undefined {
  const lifting = tsLifting(coveringOf(quotient), (choices) => 1 << random.shuffled(kindsIn(choices))[0]);
  const place = placerOf(quotient);
  const tour = quotient.parent.graph.newIndices(tourLength(quotient.parent));
  return (path) => {
    lifting.begin(path);
    while (lifting.run(tour) > 0) if (place(tour, 0)) return tour;
    return undefined;
  };
}
