// Why a symmetry cannot keep any tour, where that follows from how it must act on one.

import { requireGrid } from "../../board/board-graph.js";
import { nameOf } from "../../board/names.js";
import type { Group } from "../../board/symmetry.js";
import { QUARTER_TURNS, TRIVIAL } from "../../board/symmetry.js";
import type { Instance } from "../../instance/instance.js";
import { tourLength } from "../../instance/instance.js";
import { sortedNames } from "../../instance/reason.js";
import { generatorOf, symmetryName } from "../../rules/symmetry/groups.js";
import { counted, listed } from "../../words.js";
import type { QuotientGraph } from "./quotient-graph.js";

/**
 * Why colour forbids the group to shift a loop along itself, if it does. A shift takes every square the same number of
 * moves on, and that number settles whether a square and its image have the same colour.
 */
export function shiftFault(parent: Instance, { group, graph, images }: QuotientGraph): string | undefined {
  const grid = requireGrid(parent.whole);
  const { colouring } = parent.whole;
  if (!colouring || colouring.isDisconnected) return undefined;
  const image = images[generatorOf(grid, group).kind];
  const moves = graph.vertexCount;
  const square = graph.vertices().find((at) => colouring.of(at) ^ colouring.of(image[at]) ^ (moves & 1));
  if (square === undefined) return undefined;
  const pair = `${nameOf(grid, square)} and its image ${nameOf(grid, image[square])}`;
  const colours = moves & 1 ? "are of one colour" : "differ in colour";
  return `${pair} would be ${counted(moves, "move")} apart round the loop, but they ${colours}, and every move changes colour${colouring.footnote}`;
}

/** Why a group that can be asked for by name keeps no tour. Undefined if it takes a search to tell. */
export function obstacleTo(parent: Instance, group: Group, orbits: QuotientGraph): string | undefined {
  const { whole, closed, opening, end } = parent;
  const grid = requireGrid(whole);
  if (orbits.group === TRIVIAL) return undefined;
  const image = generatorOf(grid, group);
  const name = symmetryName(image);
  const fixed = orbits.graph.vertices().filter((square) => image(square) === square);
  const fixes = `${name} leaves ${listed(sortedNames(whole, fixed))} in place`;
  if (!closed) {
    const rule = "can only keep an open tour by running it backwards";
    const [start] = opening;
    if (group === QUARTER_TURNS) return `a symmetry ${rule}, so a quarter-turn made twice would move no square`;
    if (fixed.length > 1) return `${fixes}, but it ${rule}, which leaves at most the middle square in place`;
    if (start !== undefined && end !== undefined && image(start) !== end)
      return `${name} ${rule}, and it does not take ${nameOf(grid, start)} to ${nameOf(grid, end)}`;
    if (orbits.pivots.length > 0) return undefined;
    return `${name} ${rule}, so it would swap the squares of the middle move; but no move joins a square to its image`;
  }
  if (group === QUARTER_TURNS) {
    const fault = fixed.length > 0 ? `it leaves ${nameOf(grid, fixed[0])} in place` : shiftFault(parent, orbits);
    const side = grid.holes.size === 0 ? "; the side must be 2 more than a multiple of 4" : "";
    return (
      fault && `a quarter-turn must shift a loop by a quarter of its length: ${fault}${fixed.length > 0 ? "" : side}`
    );
  }
  if (fixed.length > 2) return `${fixes}, but a symmetry of a loop leaves at most two squares in place`;
  const fault = fixed.length > 0 ? `it leaves ${nameOf(grid, fixed[0])} in place` : shiftFault(parent, orbits);
  if (!fault || orbits.pivots.length > 1) return undefined;
  const places = "two squares that it leaves in place, or moves that it turns round";
  return `${name} cannot shift a loop of ${tourLength(parent)} squares by half: ${fault}; and it cannot run one backwards, which needs ${places}`;
}
