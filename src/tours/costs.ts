// Reads what a best tour is to have the least or the most of.

import type { Grid } from "../board/grid.js";
import { squareCount, toMoves } from "../board/grid.js";
import { nameOf } from "../board/names.js";
import { pointsOf } from "../board/points.js";
import type { Move, Square } from "../board/types.js";
import { KnightwiseError, refuse } from "../error.js";
import type { Point } from "../graph/plane.js";
import { angleAt, isTurn } from "../graph/plane.js";
import type { Allowed } from "../input/allowed.js";
import type { Objective } from "../solvers/best/objective.js";
import { listed } from "../words.js";

export type Weight = readonly [from: Square, to: Square, weight: number];

/** A cost that depends on the shape of a tour's line. Angles are in degrees, as `measureTour` writes them. */
export type ShapeCost = "crossings" | "turns" | { angles: readonly number[] };

/** A weight is an integer, and a move that has none costs 0. */
export type Cost = ShapeCost | { weights: readonly Weight[] };

export function costName(cost: ShapeCost): string {
  if (typeof cost === "string") return cost;
  const angles = cost.angles.map((angle) => `${angle}°`);
  return `turns of ${listed(angles, "or") || "no angle"}`;
}

export const COST: Allowed = [
  '"crossings", "turns", { angles } or { weights }',
  (value) =>
    typeof value === "object"
      ? ["angles", "weights"].includes(String(Object.keys(value ?? {})))
      : value === "crossings" || value === "turns",
];

/** The weights' sizes may add up to this. Every sum of them, and half of one, is then exact. */
const MOST_WEIGHT = 2 ** 50;

/** An angle that the piece never turns is more likely a slip, such as 37 for 36.9, than a wish to count nothing. */
function checkAngles({ leaper: { fileSteps, rankSteps }, named }: Grid, angles: readonly number[]): void {
  if (!Array.isArray(angles)) refuse("bad-option", "angles", "an array of degrees such as [36.9, 90]", angles);
  const steps = fileSteps.map((files, at): Point => [files, rankSteps[at]]);
  const turns = steps.flatMap(([x, y]) => steps.map((step) => angleAt([-x, -y], [0, 0], step)));
  for (const angle of angles) {
    if (typeof angle !== "number" || !(angle >= 0 && angle <= 180) || Math.round(10 * angle) / 10 !== angle)
      refuse("bad-option", "each angle", "degrees from 0 to 180, to one decimal", angle);
    if (named || turns.includes(angle)) continue;
    const possible = [...new Set(turns)].filter((turn) => turn < 180).sort((a, b) => a - b);
    refuse("bad-option", "each angle", `one that this piece turns: ${listed(possible.map(String), "or")}`, angle);
  }
}

function weightsOf(grid: Grid, weights: readonly Weight[], sign: number): Objective {
  if (!Array.isArray(weights)) refuse("bad-option", "weights", 'an array such as [["a1", "b3", 5]]', weights);
  const moves = Array.from(weights, (item): Move => {
    if (!Array.isArray(item) || item.length !== 3)
      refuse("bad-option", "each of weights", 'two squares and an integer, such as ["a1", "b3", 5]', item);
    if (!Number.isInteger(item[2])) refuse("bad-option", "each weight", "an integer", item[2]);
    return [item[0], item[1]];
  });
  if (weights.reduce((sum, item) => sum + Math.abs(item[2]), 0) > MOST_WEIGHT)
    throw new KnightwiseError("too-large", "the sizes of the weights may add up to at most 2^50");
  const span = grid.width * grid.height;
  const keyOf = (from: number, to: number): number =>
    grid.named?.given.directed || from < to ? from * span + to : to * span + from;
  const table = new Map<number, number>();
  // A weight on a move to a hole changes nothing, so one list can serve a board with any holes.
  for (const [at, [from, to]] of toMoves(
    { ...grid, holes: new Set() },
    "weights",
    moves,
    undefined,
    grid.named?.barred,
  ).entries()) {
    if (table.has(keyOf(from, to)))
      throw new KnightwiseError("bad-option", `weights: ${nameOf(grid, from)} to ${nameOf(grid, to)} is listed twice`);
    table.set(keyOf(from, to), sign * weights[at][2]);
  }
  const least = weights.reduce((sum, [, , weight]) => sum + Math.min(0, sign * weight), 0);
  return { least, ofMove: (from, to) => table.get(keyOf(from, to)) ?? 0 };
}

/** The objective whose least is the best tour. */
export function toObjective(grid: Grid, goal: "minimize" | "maximize", cost: Cost): Objective {
  const sign = goal === "minimize" ? 1 : -1;
  if (typeof cost === "object" && "weights" in cost) return weightsOf(grid, cost.weights, sign);
  const points = pointsOf(grid, `counting ${typeof cost === "object" ? "angles" : cost}`);
  const least = Math.min(0, sign * squareCount(grid));
  if (cost === "crossings")
    return { least: Math.floor((least * squareCount(grid)) / 2), points, isLattice: !grid.named, ofCrossing: sign };
  if (cost === "turns")
    return { least, points, ofTurn: (a, b, c) => sign * Number(isTurn(points[a], points[b], points[c])) };
  const { angles } = cost;
  checkAngles(grid, angles);
  return {
    least,
    points,
    ofTurn: (a, b, c) => sign * Number(angles.includes(angleAt(points[a], points[b], points[c]))),
  };
}
