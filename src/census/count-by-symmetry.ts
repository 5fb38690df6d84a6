// A census by symmetry that visits no more tours than it needs for examples. Those with just one group of symmetries are
// those that it keeps, less those of each larger group.

import type { Group } from "../board/symmetry.js";
import { generatedBy, kindsIn, symmetriesOf, TRIVIAL } from "../board/symmetry.js";
import type { Instance } from "../instance/instance.js";
import { automorphisms, directionsOf } from "../instance/instance.js";
import { gridIn } from "../problem/check.js";
import { actingPart } from "../rules/symmetry/groups.js";
import type { Job } from "../runtime/job.js";
import type { Slices } from "../solvers/batch.js";
import { partOf } from "../solvers/batch.js";
import { quotientGraphOf, quotientsOf } from "../solvers/quotient/quotient.js";
import { withVoltages } from "../solvers/quotient/voltages.js";
import { sweepableOf } from "../solvers/sweep/sweepable.js";
import { countDirected } from "../tours/count.js";
import type { CountStore } from "../tours/count-store.js";
import { SymmetricCounts } from "../tours/count-symmetric.js";
import { isKnownToBeZero } from "../tours/counters.js";
import { listTours } from "../tours/listers.js";
import { groupOf, symmetryClassOf } from "./by-symmetry.js";
import type { TallyData } from "./tally.js";
import { Tally } from "./tally.js";

/** A wide order that costs more is past one machine, as the knight's on 9x10 is. */
const MOST_COST = 5e10;

/** Whether the tours can be counted by a sweep. Otherwise visiting them, on many threads, is the better way. */
export function isSwept(instance: Instance, job: Job): boolean {
  const { features } = instance;
  if (features.some((feature) => feature !== "symmetry") || isKnownToBeZero(instance, job)) return false;
  if (features.length > 0) return true;
  const sweep = sweepableOf(instance);
  return sweep !== undefined && (!sweep.isWide || (sweep.order?.cost ?? 0) <= MOST_COST);
}

/** The groups of the board's symmetries, each after all those that hold it. */
function groupsOfShape(instance: Instance): Group[] {
  const kinds = symmetriesOf(gridIn(instance)).map(({ kind }) => 1 << kind);
  return [...new Set(kinds.flatMap((one) => kinds.map((other) => generatedBy(one | other))))].sort((a, b) => b - a);
}

function* toursKeptBy(instance: Instance, group: Group, job: Job): Slices {
  const request = { engine: job.options.engine, undirected: true };
  if (actingPart(gridIn(instance), group) === TRIVIAL) return yield* listTours(instance, request, job);
  for (const quotient of quotientsOf(instance, group, quotientGraphOf(instance, group, job)))
    yield* listTours(withVoltages(quotient), request, job);
}

/** A tour with just this group, of which there must be one. */
function* exampleOf(instance: Instance, group: Group, job: Job): Generator<void, number[]> {
  const symmetries = symmetriesOf(gridIn(instance));
  for (const batch of toursKeptBy(instance, group, job)) {
    for (let at = 0; at < batch.count; at++) {
      const { indices } = partOf(batch, at, at + 1);
      if (groupOf(symmetries, indices, 0, indices.length, instance.closed) === group) return Array.from(indices);
    }
    yield;
  }
  throw new Error("a class that was counted has no tour");
}

export async function countBySymmetry(
  instance: Instance,
  tours: string,
  job: Job,
  store: CountStore,
): Promise<TallyData> {
  const [counts, groups] = [new SymmetricCounts(instance, { job, store }), groupsOfShape(instance)];
  let [drawings, kept] = [0n, [] as bigint[]];
  await job.inParts(
    ["all", "kept"],
    async (step) => {
      if (step === "all") drawings = (await countDirected(instance, { job, store })) / directionsOf(instance);
      else if (drawings > 0n) kept = await counts.keptBy(groups, drawings);
    },
    (step) => (step === "all" ? 1 : counts.relativeCost(groups)),
  );
  const own = automorphisms(instance).reduce((group, { kind }) => group | (1 << kind), 0);
  const exact = new Map<Group, bigint>();
  const rows = new Map<string, { count: bigint; example: number[] }>();
  for (let [at, count] of kept.entries()) {
    const group = groups[at];
    for (const [larger, others] of exact) if ((larger & group) === group) count -= others;
    exact.set(group, count);
    if (count === 0n) continue;
    const name = symmetryClassOf(group);
    const row = rows.get(name) ?? { count: 0n, example: await job.run(exampleOf(instance, group, job)) };
    // A class has as many drawings as the problem has symmetries, divided by those of them that keep one.
    row.count += count * (tours === "up-to-symmetry" ? BigInt(kindsIn(group & own).length) : 1n);
    rows.set(name, row);
  }
  const tally = new Tally();
  for (const [name, { count, example }] of rows) {
    const total =
      tours === "up-to-symmetry"
        ? count / BigInt(kindsIn(own).length)
        : tours === "directed"
          ? count * directionsOf(instance)
          : count;
    tally.add({ tours: String(total), rows: [[name, String(total), example]] });
  }
  return tally.toJSON();
}
