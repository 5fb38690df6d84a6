// A census by symmetry that visits no more tours than it needs for examples. Those with just one group of symmetries are
// those that it keeps, less those of each larger group.

import type { Group } from "../board/symmetry.js";
import { generatedBy, kindsIn, symmetriesOf, TRIVIAL } from "../board/symmetry.js";
import { isTooLarge } from "../error.js";
import type { Instance } from "../problem/instance.js";
import { automorphisms, tourLength } from "../problem/instance.js";
import { actingPart } from "../problem/symmetric.js";
import type { Job } from "../runtime/job.js";
import { partOf } from "../solvers/batch.js";
import type { StateStore } from "../solvers/frontier/state-store.js";
import { tasksOfQuotient } from "../solvers/quotient/list.js";
import { quotientGraphOf, quotientsOf } from "../solvers/quotient/quotient.js";
import type { Task } from "../solvers/solver.js";
import { chooseCounters, chooseLister, isSymmetric } from "../tours/choose.js";
import { countDirected, directionsOf } from "../tours/count.js";
import { SymmetricCounts } from "../tours/count-symmetric.js";
import { isKnownToBeZero } from "../tours/counting.js";
import { listTasks } from "../tours/shards.js";
import { groupOf, symmetryClassOf } from "./by-symmetry.js";
import type { TallyData } from "./tally.js";
import { Tally } from "./tally.js";

/** Whether the tours can be counted by the kernel's sweep. Otherwise visiting them, on many threads, is the better way. */
export function isSwept(instance: Instance, job: Job): boolean {
  if (instance.features.includes("clues") || tourLength(instance) === 1 || isKnownToBeZero(instance, job)) return false;
  try {
    return isSymmetric(instance) || chooseCounters(instance, {}).sweep?.isWide === false;
  } catch (error) {
    if (isTooLarge(error)) return false;
    throw error;
  }
}

/** The groups of the board's symmetries, each after all those that hold it. */
function groupsOfShape({ problem: { grid } }: Instance): Group[] {
  const kinds = symmetriesOf(grid).map(({ kind }) => 1 << kind);
  return [...new Set(kinds.flatMap((one) => kinds.map((other) => generatedBy(one | other))))].sort((a, b) => b - a);
}

function* tasksKeptBy(instance: Instance, group: Group, job: Job): Generator<Task> {
  const request = { engine: job.options.engine, undirected: true };
  if (actingPart(instance.problem.grid, group) === TRIVIAL)
    return yield* chooseLister(instance, {}).tasks(instance, request);
  for (const quotient of quotientsOf(instance, group, quotientGraphOf(instance, group, job)))
    yield* tasksOfQuotient(quotient, (own) => chooseLister(own, {}), request);
}

/** A tour with just this group, of which there must be one. */
function* exampleOf(instance: Instance, group: Group, job: Job): Generator<void, number[]> {
  const { grid, closed } = instance.problem;
  const symmetries = symmetriesOf(grid);
  for (const batch of listTasks(tasksKeptBy(instance, group, job), job)) {
    for (let at = 0; at < batch.count; at++) {
      const { indices } = partOf(batch, at, at + 1);
      if (groupOf(symmetries, indices, 0, indices.length, closed) === group) return Array.from(indices);
    }
    yield;
  }
  throw new Error("a class that was counted has no tour");
}

export async function countBySymmetry(
  instance: Instance,
  tours: string,
  job: Job,
  store: StateStore,
): Promise<TallyData> {
  const drawings = (await countDirected(instance, job, store)) / directionsOf(instance);
  const counts = new SymmetricCounts(instance, job, drawings);
  const own = automorphisms(instance).reduce((group, { kind }) => group | (1 << kind), 0);
  const exact = new Map<Group, bigint>();
  const rows = new Map<string, { count: bigint; example: number[] }>();
  for (const group of drawings > 0n ? groupsOfShape(instance) : []) {
    let count = await counts.keptBy(group);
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
