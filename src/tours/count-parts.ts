// How a count is made of the counts of other instances.

import { BoardGraph, requireGrid } from "../board/board-graph.js";
import type { Group } from "../board/symmetry.js";
import { generatedBy, TRIVIAL } from "../board/symmetry.js";
import { edgesAlong, NO_EDGES } from "../graph/edge-set.js";
import { representative } from "../graph/types.js";
import type { Instance } from "../instance/instance.js";
import { automorphisms, compile, startingOn, startsOf } from "../instance/instance.js";
import { groupsOf } from "../rules/symmetry/groups.js";
import type { Job } from "../runtime/job.js";
import { plainReason } from "../solvers/certificates/certify.js";
import { quotientGraphOf, quotientsOf } from "../solvers/quotient/quotient.js";
import { withVoltages } from "../solvers/quotient/voltages.js";
import type { Counts } from "../solvers/sweep/counts.js";
import { addTo, moveKey, newCounts } from "../solvers/sweep/counts.js";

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

/** Counts the drawings that a group keeps, by their quotients. `known` has the terms that have been counted already. */
export async function countKeptBy(
  instance: Instance,
  group: Group,
  job: Job,
  countFolded: (folded: Instance) => Promise<Counts>,
  known = new Map<Group, Counts[]>(),
): Promise<Counts> {
  const sum = newCounts();
  for (const [term, sign] of termsOf(instance, group)) {
    if (!known.has(term)) {
      const quotients = [...quotientsOf(instance, term, quotientGraphOf(instance, term, job))];
      const live = quotients.filter((quotient) => !plainReason(quotient.instance));
      known.set(term, await job.inParts(live.map(withVoltages), countFolded));
    }
    for (const { total, byMove } of known.get(term) as Counts[]) {
      sum.total += sign * total;
      for (const [key, count] of byMove) addTo(sum.byMove, key, sign * count);
    }
  }
  return sum;
}
