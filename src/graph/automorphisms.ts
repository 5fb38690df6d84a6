import type { Grid } from "../board/grid.js";
import type { Symmetry } from "../board/symmetry.js";
import { symmetriesOf } from "../board/symmetry.js";
import type { EdgeSet } from "./edge-set.js";

/** The board's turns and reflections that keep these vertices in place, and each set of edges whole. The identity is first. */
export function automorphismsOf(grid: Grid, fixed: readonly number[], ...sets: EdgeSet[]): Symmetry[] {
  return symmetriesOf(grid).filter(
    (image) =>
      fixed.every((vertex) => image(vertex) === vertex) &&
      sets.every((set) => set.edges.every(([a, b]) => set.has(image(a), image(b)))),
  );
}
