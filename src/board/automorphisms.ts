import type { Symmetry } from "../graph/types.js";
import type { Grid } from "./grid.js";
import { squaresOf } from "./grid.js";
import { isMove, neighbours } from "./moves.js";
import { compose, movesNothing, swapsAxes, symmetriesOf } from "./symmetry.js";

/** A turn that swaps files and ranks keeps the leaps only where the two are joined alike, or on some tiny boards. */
function keepsMoves(grid: Grid, image: Symmetry): boolean {
  const keepsLeaps = !swapsAxes(image) || grid.surface === "plane" || grid.surface === "torus";
  const keepsMovesOf = (square: number): boolean =>
    neighbours(grid, square).every((other) => isMove(grid, image(square), image(other)));
  return (keepsLeaps ? grid.links.vertices() : squaresOf(grid)).every(
    (square) => grid.holes.has(square) || keepsMovesOf(square),
  );
}

/**
 * The board's turns and reflections that keep its moves. The identity is first. Of those that move every square alike,
 * only the first is given, so that no image of a tour is made twice.
 */
export function automorphismsOf(grid: Grid): Symmetry[] {
  const all = symmetriesOf(grid).filter((image) => image.kind === 0 || keepsMoves(grid, image));
  const idle = all.filter(({ kind }) => kind > 0 && movesNothing(grid, kind));
  return all.filter(({ kind }) => idle.every((other) => compose(other.kind, kind) > kind));
}
