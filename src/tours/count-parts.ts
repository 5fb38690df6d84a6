// How a count is made of the counts of other instances.

import { BoardGraph, requireGrid } from "../board/board-graph.js";
import type { Group } from "../board/symmetry.js";
import { generatedBy, TRIVIAL } from "../board/symmetry.js";
import { edgesAlong, NO_EDGES } from "../graph/edge-set.js";
import { representative } from "../graph/types.js";
import type { Instance } from "../instance/instance.js";
import { automorphisms, compile, startingOn, startsOf } from "../instance/instance.js";
import { cluesOf } from "../rules/clues/clues.js";
import { groupsOf } from "../rules/symmetry/groups.js";
import type { Budget } from "../runtime/budget.js";
import type { Job } from "../runtime/job.js";
import { memoized } from "../runtime/remember.js";
import { plainReason } from "../solvers/certificates/certify.js";
import type { Quotient } from "../solvers/quotient/quotient.js";
import { quotientGraphOf, quotientsOf } from "../solvers/quotient/quotient.js";
import type { Folded } from "../solvers/quotient/voltages.js";
import { withVoltages } from "../solvers/quotient/voltages.js";
import type { Counts } from "../solvers/sweep/counts.js";
import { addTo, moveKey, newCounts } from "../solvers/sweep/counts.js";
import { sweepableOf } from "../solvers/sweep/sweepable.js";
import type { PartName } from "./count-store.js";

/** Takes each start to one that has as many tours. */
export function likeStarts(instance: Instance): Map<number, number> {
  const symmetries = automorphisms(instance);
  return new Map(startsOf(instance).map((start) => [start, representative(symmetries, start)]));
}

/** `countAll` gives the directed tours of each of some instances, or undefined if it gives up. */
export async function fromEachStart(
  instance: Instance,
  countAll: (owns: Instance[]) => Promise<bigint[] | undefined>,
): Promise<Counts | undefined> {
  const likes = likeStarts(instance);
  const distinct = [...new Set(likes.values())];
  const counts = await countAll(distinct.map((start) => startingOn(instance, start)));
  const byEnd = counts && new Map(Array.from(likes, ([start, like]) => [start, counts[distinct.indexOf(like)]]));
  return byEnd && { ...newCounts(), byEnd };
}

/** The board up to a height, or undefined if that has no square. */
export function cutOff(instance: Instance, height: number): Instance | undefined {
  const grid = requireGrid(instance.whole);
  const holes = new Set([...grid.holes].filter((hole) => hole < height * grid.width));
  const walls = NO_EDGES.with(grid.walls.edges.filter(([, higher]) => higher < height * grid.width));
  const whole = new BoardGraph({ ...grid, height, holes, walls });
  return whole.vertexCount > 0 ? compile({ ...instance, whole }) : undefined;
}

/** A sweep does not see the opening, nor the move that closes a loop whose direction is given. This adds them. */
export function withOuterMoves({ graph, opening, closed, anchor, first }: Instance, counts: Counts): Counts {
  const { total, byEnd, byMove } = counts;
  for (const [a, b] of edgesAlong(opening)) addTo(byMove, moveKey(graph.span, a, b), total);
  for (const [last, count] of closed && anchor === undefined ? byEnd : [])
    if (last !== first) addTo(byMove, moveKey(graph.span, opening[0], last), count);
  return counts;
}

/**
 * The instance's drawings that a group keeps, as sets to add or take away. Each is all that some group keeps, whatever
 * symmetry is asked for. Where either of two mirrors will do, those with both would be counted twice.
 */
export function termsOf(instance: Instance, group: Group): [Group, sign: bigint][] {
  const [one, other] = (instance.features.includes("symmetry") ? groupsOf(instance) : [TRIVIAL]).map(
    (own) => own | group,
  );
  // biome-ignore format: a term a pair
  const terms: [Group, bigint][] = other === undefined ? [[one, 1n]] : [[one, 1n], [other, 1n], [one | other, -1n]];
  return terms.map(([set, sign]) => [generatedBy(set), sign]);
}

/** Says which drawings a quotient has: those that a group keeps, with these pivots, and with the clues in these places. */
export type QuotientName = { readonly group: Group } & Record<"first" | "lastKind" | "lasts" | "clues", unknown>;

export function nameOfQuotient({ group, first, lastKind, instance }: Quotient): QuotientName {
  const clues = cluesOf(instance).map(({ square, place }) => [square, place]);
  return { group, first: first && [first.square, first.kind], lastKind, lasts: instance.lasts, clues };
}

const foldings = /* @__PURE__ */ memoized((_: Instance) => new Map<Group, Folded[]>());

/** The quotients that may have drawings which a group keeps. */
export function foldedBy(instance: Instance, group: Group, budget: Budget): Folded[] {
  const known = foldings(instance);
  if (!known.has(group)) {
    const quotients = [...quotientsOf(instance, group, quotientGraphOf(instance, group, budget))];
    known.set(group, quotients.filter((quotient) => !plainReason(quotient.instance)).map(withVoltages));
  }
  return known.get(group) as Folded[];
}

/** The likely cost of counting the drawings that a group keeps. Like every cost, it only steers the progress. */
export const costOfKept = (instance: Instance, group: Group, budget: Budget): number =>
  termsOf(instance, group)
    .flatMap(([term]) => foldedBy(instance, term, budget))
    .reduce((sum, folded) => sum + costOf(folded, budget), 0);

/** The likely cost of counting an instance. Nothing foretells that of visiting its tours. */
export function costOf(instance: Instance, budget: Budget): number {
  budget.check();
  if (instance.features.includes("symmetry")) return costOfKept(instance, TRIVIAL, budget);
  const sweep = instance.features.includes("clues") ? undefined : sweepableOf(instance);
  return sweep?.order?.cost ?? instance.graph.vertexCount * 3 ** (sweep?.width ?? 0);
}

/** Counts the drawings that a group keeps, by their quotients. `known` has the terms that have been counted already. */
export async function countKeptBy(
  instance: Instance,
  group: Group,
  job: Job,
  countPart: (folded: Instance, name: PartName) => Promise<Counts>,
  known = new Map<Instance, Counts>(),
): Promise<Counts> {
  const terms = termsOf(instance, group).map(([term, sign]) => ({ parts: foldedBy(instance, term, job), sign }));
  await job.inParts(
    [...new Set(terms.flatMap(({ parts }) => parts))].filter((folded) => !known.has(folded)),
    async (folded) => known.set(folded, await countPart(folded, nameOfQuotient(folded.quotient))),
    (folded) => costOf(folded, job),
  );
  const sum = newCounts();
  for (const { parts, sign } of terms) {
    for (const { total, byMove } of parts.map((folded) => known.get(folded) as Counts)) {
      sum.total += sign * total;
      for (const [key, count] of byMove) addTo(sum.byMove, key, sign * count);
    }
  }
  return sum;
}
