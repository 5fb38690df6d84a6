import type { Demands } from "../../instance/demands.js";
import { cluesOf } from "../clues/clues.js";
import { waypointsOf } from "./rule.js";

/**
 * The waypoints, if a board can show a puzzle by numbering them alone, as Zip does: the first is the start, the last is
 * the end, and no other step is given.
 */
export function numberedWaypointsOf(demands: Demands): readonly number[] | undefined {
  const { opening, end } = demands;
  const waypoints = waypointsOf(demands);
  const haveEnds =
    waypoints.length > 1 && opening.length === 1 && waypoints[0] === opening[0] && waypoints.at(-1) === end;
  return haveEnds && cluesOf(demands).length === 0 ? waypoints : undefined;
}
