import type { Grid } from "../board/grid.js";
import { isFlat } from "../board/moves.js";
import { KnightwiseError } from "../error.js";
import type { Instance } from "../instance/instance.js";
import type { ListRequest } from "../solvers/lister.js";
import { byCrossings } from "./by-crossings.js";
import { byEnds } from "./by-ends.js";
import { bySymmetry } from "./by-symmetry.js";
import { byTurnCount } from "./by-turn-count.js";
import { byTurns } from "./by-turns.js";
import type { Classifier } from "./classifier.js";

export const PROPERTIES = {
  ends: byEnds,
  symmetry: bySymmetry,
  crossings: byCrossings,
  turns: byTurns,
  turnCount: byTurnCount,
} satisfies Record<string, (instance: Instance, request: ListRequest) => Classifier>;

export type Property = keyof typeof PROPERTIES;

/** Refuses a property that depends on straight lines, for a board where moves are not straight. */
export function requireFlatFor(property: Property | undefined, grid: Grid): void {
  if (isFlat(grid) || !(property === "crossings" || property === "turns" || property === "turnCount")) return;
  const what = property === "crossings" ? property : "turns";
  if (grid.named)
    throw new KnightwiseError("unsupported", `${what} of a graph are counted only by measureTour and bestTour`);
  throw new KnightwiseError("bad-option", `${what} are counted only on a plane without links`);
}
