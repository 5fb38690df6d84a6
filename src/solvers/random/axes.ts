// "mirror" and "diagonal" each allow two axes. No worm can turn a tour that is symmetric about one axis into a tour
// symmetric about the other. So the axis is chosen first, at random, in proportion to its estimated number of tours.

import { requireGrid } from "../../board/board-graph.js";
import type { Group } from "../../board/symmetry.js";
import { conjugate } from "../../board/symmetry.js";
import { UNCONSTRAINED } from "../../instance/demands.js";
import type { Instance } from "../../instance/instance.js";
import { automorphisms, compile } from "../../instance/instance.js";
import { generatorOf, groupsOf } from "../../rules/symmetry/groups.js";
import type { Budget } from "../../runtime/budget.js";
import { Random } from "../../runtime/random.js";
import { plainReason } from "../certificates/certify.js";
import type { Quotient } from "../quotient/quotient.js";
import { casesOf } from "../quotient/quotient.js";
import { withVoltages } from "../quotient/voltages.js";
import type { Scaled } from "../sweep/estimate.js";
import { estimatedTotalOf } from "../sweep/estimate.js";
import { finish } from "../sweep/executor.js";
import { sweepOrderOf } from "../sweep/order.js";
import type { EndRule } from "../sweep/schedule.js";
import { tourSpec } from "../sweep/spec.js";

/** The tours that one group keeps. */
export interface Axis {
  readonly group: Group;
  readonly quotients: readonly Quotient[];
  /** The axis's share of the tours. A tour that is symmetric about both axes counts for both. */
  readonly share: number;
}

/** An estimate takes up to a second: it keeps `all` states in total, and is skipped if a layer gets under `least`. */
const STATES = { all: 1_000_000, least: 200 };

/** A loop has a quotient for each pivot that its path may begin on. One sweep can count all those paths together. */
function pathsBetweenPivots(quotient: Quotient): [Instance, (square: number) => EndRule] {
  const { graph, required, pivots } = quotient.orbits;
  const paths = compile({ ...UNCONSTRAINED, whole: graph, demanded: required });
  const rules = new Map(pivots.map(({ square, isForced }) => [square, isForced ? "must" : "may"] as const));
  return [{ ...paths, voltages: withVoltages(quotient).voltages }, (square) => rules.get(square) ?? "never"];
}

/** Estimates that add up to one group's tours. Undefined if a quotient is too wide, or there is too much to sweep. */
function estimatesOf(quotients: readonly Quotient[], budget: Budget): Scaled[] | undefined {
  const pivoted = quotients.find(({ lastKind }) => lastKind !== undefined);
  const swept: [Instance, ((square: number) => EndRule)?][] = quotients.flatMap((each) =>
    each.lastKind === undefined ? [[withVoltages(each)]] : [],
  );
  if (pivoted) swept.push(pathsBetweenPivots(pivoted));
  const mostStates = STATES.all / (swept.length * swept[0][0].graph.vertexCount);
  const estimates: Scaled[] = [];
  for (const [instance, endRule] of swept) {
    const order = mostStates >= STATES.least && sweepOrderOf(instance, () => true);
    if (!order) return undefined;
    estimates.push(finish(estimatedTotalOf(tourSpec(order, endRule), mostStates, new Random(0)), budget));
  }
  return estimates;
}

/** For an instance with a symmetry and no other rule. `hasTour` tells whether any of some quotients has a tour. */
export function axesOf(instance: Instance, hasTour: (quotients: Quotient[]) => boolean, budget: Budget): Axis[] {
  const all = casesOf(instance, budget).quotients.filter((quotient) => !plainReason(quotient.instance));
  const axes = groupsOf(instance)
    .map((group) => ({ group, quotients: all.filter((quotient) => quotient.group === group) }))
    .filter(({ quotients }, _, { length }) => length === 1 || hasTour(quotients));
  const evenly = axes.map((axis) => ({ ...axis, share: 1 / axes.length }));
  if (axes.length < 2) return evenly;
  const [one, other] = axes.map(({ group }) => generatorOf(requireGrid(instance.whole), group).kind);
  if (automorphisms(instance).some(({ kind }) => conjugate(one, kind) === other)) return evenly;

  const estimates = axes.map(({ quotients }) => estimatesOf(quotients, budget) ?? []);
  const top = Math.max(...estimates.flat().map(({ exponent }) => exponent));
  const totals = estimates.map((some) =>
    some.reduce((sum, { mantissa, exponent }) => sum + mantissa * 2 ** (exponent - top), 0),
  );
  return totals.includes(0)
    ? evenly
    : axes.map((axis, at) => ({ ...axis, share: totals[at] / (totals[0] + totals[1]) }));
}
