import type { ArcSet } from "../graph/arc-set.js";
import type { Edge, EdgeSet } from "../graph/edge-set.js";
import type { Symmetry } from "../graph/types.js";
import type { Grid } from "./grid.js";
import { squaresOf } from "./grid.js";
import { isMove, movesFrom } from "./moves.js";
import { compose, movesNothing, swapsAxes, symmetriesOf } from "./symmetry.js";

/** A turn that swaps files and ranks keeps the leaps only where the two are joined alike, or on some tiny boards. */
function keepsMoves(grid: Grid, image: Symmetry): boolean {
  const keepsLeaps = !swapsAxes(image) || grid.surface === "plane" || grid.surface === "torus";
  const { holes, links, walls, barred } = grid;
  const keepsMovesOf = (square: number): boolean =>
    movesFrom(grid, square).every((other) => holes.has(other) || isMove(grid, image(square), image(other)));
  const keepsAll = (pairs: readonly Edge[], set: EdgeSet | ArcSet): boolean =>
    pairs.every(([a, b]) => holes.has(a) || holes.has(b) || set.has(image(a), image(b)));
  return (
    (keepsLeaps ? links.vertices() : squaresOf(grid)).every((square) => holes.has(square) || keepsMovesOf(square)) &&
    keepsAll(walls.edges, walls) &&
    keepsAll(barred.arcs, barred)
  );
}

/**
 * The board's turns and reflections that keep its moves and barriers. The identity is first. Of those that move every square alike,
 * only the first is given, so that no image of a tour is made twice.
 */
export function automorphismsOf(grid: Grid): Symmetry[] {
  const all = symmetriesOf(grid).filter((image) => image.kind === 0 || keepsMoves(grid, image));
  const idle = all.filter(({ kind }) => kind > 0 && movesNothing(grid, kind));
  return all.filter(({ kind }) => idle.every((other) => compose(other.kind, kind) > kind));
}
