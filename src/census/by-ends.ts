import { squaresOf } from "../board/grid.js";
import { nameOf } from "../board/names.js";
import type { Instance } from "../instance/instance.js";
import { gridIn } from "../problem/check.js";
import type { ListRequest } from "../solvers/lister.js";
import type { Classifier } from "./classifier.js";
import { byNumber } from "./classifier.js";

/** "a1-h8": the first square and the last; or, where a tour has no direction, the lower index first. */
export function byEnds(instance: Instance, { undirected }: ListRequest): Classifier {
  const grid = gridIn(instance);
  // Squares go by their ordinals, so that a pair fits 32 bits however many holes there are.
  const squares = squaresOf(grid);
  const size = squares.length;
  const ordinalOf = new Uint16Array(grid.width * grid.height);
  for (const [ordinal, square] of squares.entries()) ordinalOf[square] = ordinal;
  const unordered = undirected && instance.reversible;
  return byNumber(
    ({ indices, length }, from) => {
      const first = ordinalOf[indices[from]];
      const last = ordinalOf[indices[from + length - 1]];
      return unordered && last < first ? last * size + first : first * size + last;
    },
    (key) => `${nameOf(grid, squares[Math.floor(key / size)])}-${nameOf(grid, squares[key % size])}`,
  );
}
