import type { EdgeSet } from "../board/edge-set.js";
import type { Grid } from "../board/grid.js";
import { squaresOf } from "../board/grid.js";
import { isMove, neighbours } from "../board/moves.js";
import type { Symmetry } from "../board/symmetry.js";
import { compose, movesNothing, swapsAxes, symmetriesOf } from "../board/symmetry.js";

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
 * The board's turns and reflections that keep its moves, these vertices in place, and each set of edges whole. The
 * identity is first. Of those that move every square alike, only the first is given, so no image is made twice.
 */
export function automorphismsOf(grid: Grid, fixed: readonly number[], ...sets: EdgeSet[]): Symmetry[] {
  const all = symmetriesOf(grid).filter(
    (image) =>
      fixed.every((vertex) => image(vertex) === vertex) &&
      sets.every((set) => set.edges.every(([a, b]) => set.has(image(a), image(b)))) &&
      keepsMoves(grid, image),
  );
  const idle = all.filter(({ kind }) => kind > 0 && movesNothing(grid, kind));
  return all.filter(({ kind }) => idle.every((other) => compose(other.kind, kind) > kind));
}
