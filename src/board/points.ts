// Where squares lie, for the work that draws moves as straight lines.

import { KnightwiseError } from "../error.js";
import type { Point } from "../graph/plane.js";
import type { Grid } from "./grid.js";
import { isFlat } from "./moves.js";

/** Where each square lies. Throws `unsupported` unless the board's moves are straight lines on a plane. */
export function pointsOf(grid: Grid, work: string): readonly Point[] {
  const { width, height, named } = grid;
  if (named?.at) return named.at;
  if (isFlat(grid)) return Array.from({ length: width * height }, (_, at) => [at % width, Math.floor(at / width)]);
  const need = named ? "the graph's points, in graph.at" : "a plane without links";
  throw new KnightwiseError("unsupported", `${work} needs ${need}`);
}
