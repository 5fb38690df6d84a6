// Waypoints: squares that a tour visits in a given order, counted from step 1.

import { requireList, standingIndex } from "../../board/grid.js";
import { nameOf } from "../../board/names.js";
import type { Square } from "../../board/types.js";
import { KnightwiseError } from "../../error.js";
import type { Demands, Judge, Rule, TourTest } from "../../instance/demands.js";
import { fixedSquares } from "../../instance/demands.js";
import type { Reason } from "../../instance/reason.js";
import { sortedNames } from "../../instance/reason.js";
import { givensOf } from "../clues/clues.js";
import type { RuleField } from "../field.js";

export const waypointsOf = ({ rules }: Demands): readonly number[] =>
  (rules.find(({ field }) => field === "through") as { waypoints?: readonly number[] } | undefined)?.waypoints ?? [];

/** The waypoints that are neither in the opening nor the end. */
export function freeWaypointsOf(demands: Demands): number[] {
  const fixed = new Set(fixedSquares(demands));
  return waypointsOf(demands).filter((square) => !fixed.has(square));
}

/** The same demands with other waypoints. */
export function withWaypoints<Asked extends Demands>(demands: Asked, waypoints: readonly number[]): Asked {
  const others = demands.rules.filter(({ field }) => field !== "through");
  return { ...demands, rules: waypoints.length > 0 ? [...others, ruleOf(waypoints)] : others };
}

function judgeOfOrder({ whole }: Demands, waypoints: readonly number[]): Judge {
  const ordinals = new Map(waypoints.map((square, ordinal) => [square, ordinal]));
  return (path, from) => {
    for (let at = 0, next = 0; at < path.length; at++) {
      const ordinal = ordinals.get(path[at]) ?? -1;
      if (ordinal > next && at >= from)
        return { at, message: `the tour must visit ${whole.nameOf(waypoints[next])} before ${whole.nameOf(path[at])}` };
      if (ordinal === next) next++;
    }
    return undefined;
  };
}

function testOfOrder({ whole }: Demands, waypoints: readonly number[]): TourTest {
  const numbers = new Int32Array(whole.span);
  for (const [ordinal, square] of waypoints.entries()) numbers[square] = ordinal + 1;
  return (tours, from) => {
    for (let at = from, seen = 0; seen < waypoints.length - 1; at++)
      if (numbers[tours[at]] !== 0 && numbers[tours[at]] !== ++seen) return false;
    return true;
  };
}

/** Why the waypoints cannot be in order, if the squares whose steps are given leave too few steps between them. */
function clashIn(demands: Demands, waypoints: readonly number[]): Reason | undefined {
  const { whole } = demands;
  const givens = givensOf(demands);
  const placeOf = new Map(givens.map(({ square, place }) => [square, place]));
  const taken = new Set(placeOf.values());
  let earliest = -1;
  for (const [at, square] of waypoints.entries()) {
    let place = placeOf.get(square);
    if (place === undefined) for (place = earliest + 1; taken.has(place); ) place++;
    if (place <= earliest || place >= whole.vertexCount) {
      const pair = [waypoints[at - 1], square];
      const [before, after] = pair.map((each) => whole.nameOf(each));
      const message = `the tour must visit ${before} before ${after}, and the steps that are given leave no way to do so`;
      return { code: "conflict", message, squares: sortedNames(whole, pair) };
    }
    earliest = place;
  }
  return undefined;
}

/** Whether the tour's first step is known, up to its direction. Only a loop that is placed by a clue lacks that. */
export const hasFirstStep = (demands: Demands): boolean => !demands.closed || fixedSquares(demands).length > 0;

const ruleOf = (waypoints: readonly number[]): Rule & { waypoints: readonly number[] } => ({
  field: "through",
  waypoints,
  write: ({ whole }) => waypoints.map((square) => whole.nameOf(square)),
  judge: (demands) => judgeOfOrder(demands, waypoints),
  test: (demands) => testOfOrder(demands, waypoints),
  lower: (demands) =>
    clashIn(demands, waypoints) ??
    (demands.closed && givensOf(demands).length === 0 ? { ...demands, opening: [waypoints[0]] } : demands),
  holdsAlways: (demands) => freeWaypointsOf(demands).length < 2,
  isKeptBy: (image) => waypoints.every((square) => image(square) === square),
  readsBothWays: (demands) => (hasFirstStep(demands) ? false : undefined),
  sums: ({ whole }) =>
    waypoints
      .slice(1)
      .map((square, at) => ({ added: [square], taken: [waypoints[at]], least: 1, most: whole.vertexCount })),
});

export const THROUGH: RuleField = {
  field: "through",
  otherNames: "waypoints via order checkpoints",
  read(value, { grid, pennies }) {
    requireList("through", value as Square[]);
    const seen = new Set<number>();
    for (const name of value as Square[]) {
      const square = standingIndex(grid, name, "through:");
      if (pennies.includes(square))
        throw new KnightwiseError(
          "bad-square",
          `through: ${nameOf(grid, square)} has a penny; choose a square not yet visited`,
        );
      if (seen.has(square))
        throw new KnightwiseError(
          "bad-position",
          `through: ${nameOf(grid, square)} is listed twice, and a tour visits it once`,
        );
      seen.add(square);
    }
    return seen.size > 0 ? ruleOf([...seen]) : undefined;
  },
};
