// Counts the drawings that a group of symmetries keeps, by its quotients; and from those, the classes of drawings.

import type { Group } from "../board/symmetry.js";
import { generatedBy, TRIVIAL } from "../board/symmetry.js";
import type { Instance } from "../problem/instance.js";
import { automorphisms } from "../problem/instance.js";
import { actingPart, groupsOf } from "../problem/symmetric.js";
import type { Job } from "../runtime/job.js";
import { countBySweep } from "../solvers/frontier/count.js";
import { MemoryStore } from "../solvers/frontier/state-store.js";
import { tasksOfQuotient } from "../solvers/quotient/list.js";
import type { Quotient } from "../solvers/quotient/quotient.js";
import { orbitsOf, quotientsOf } from "../solvers/quotient/quotient.js";
import { withVoltages } from "../solvers/quotient/voltages.js";
import type { ListingLimit } from "./choose.js";
import { chooseCounters, chooseLister, isSymmetric, NO_LIMIT } from "./choose.js";
import { countBy, isKnownToBeZero, visitTours } from "./counting.js";

/**
 * The problem's drawings that a group keeps, as sets to add or take away. Each is all that some group keeps, whatever
 * symmetry the problem asks for. Where either of two mirrors will do, those with both would be counted twice.
 */
export function termsOf(instance: Instance, group: Group): [Group, sign: bigint][] {
  const [one, other] = (isSymmetric(instance) ? groupsOf(instance.problem) : [TRIVIAL]).map((own) => own | group);
  const terms: [Group, bigint][] =
    other === undefined
      ? [[one, 1n]]
      : [
          [one, 1n],
          [other, 1n],
          [one | other, -1n],
        ];
  return terms.map(([set, sign]) => [generatedBy(set), sign]);
}

async function countQuotient(quotient: Quotient, job: Job): Promise<bigint> {
  const { instance, isExact } = quotient;
  if (isKnownToBeZero(instance, job)) return 0n;
  const list = (limit: ListingLimit): Promise<bigint | undefined> =>
    job.run(
      visitTours(
        tasksOfQuotient(quotient, (own) => chooseLister(own, {}), job.options),
        limit,
        job,
      ),
    );
  return countBy(isExact ? chooseCounters(instance, job.options, withVoltages(quotient)) : { slices: Infinity }, {
    search: (slices) => list({ ...NO_LIMIT, slices }),
    list,
    sweep: async (sweepable) => (await countBySweep(sweepable, "total", job, new MemoryStore())).total,
  });
}

export class SymmetricCounts {
  private readonly instance: Instance;
  private readonly job: Job;
  private readonly drawings: bigint | undefined;
  private readonly known = new Map<Group, bigint>();

  /** `drawings` is how many the problem has. It is needed unless the problem asks for a symmetry. */
  constructor(instance: Instance, job: Job, drawings?: bigint) {
    this.instance = instance;
    this.job = job;
    this.drawings = drawings;
  }

  /** The problem's drawings that every symmetry of a group keeps. */
  async keptBy(group: Group): Promise<bigint> {
    const terms = termsOf(this.instance, group);
    const own = termsOf(this.instance, TRIVIAL);
    const addsNothing = terms.every(([each], at) => actingPart(this.instance.problem.grid, each) === own[at][0]);
    if (addsNothing && this.drawings !== undefined) return this.drawings;
    let sum = 0n;
    for (const [each, sign] of terms) sum += sign * (await this.countAll(each));
    return sum;
  }

  /** By Burnside's lemma, the mean over the problem's symmetries of the drawings that each keeps. */
  async classes(): Promise<bigint> {
    const symmetries = automorphisms(this.instance);
    let sum = 0n;
    for (const { kind } of symmetries) sum += await this.keptBy(generatedBy(1 << kind));
    return sum / BigInt(symmetries.length);
  }

  private async countAll(group: Group): Promise<bigint> {
    const { instance, job, known } = this;
    if (known.has(group)) return known.get(group) as bigint;
    let sum = 0n;
    for (const quotient of quotientsOf(instance, group, orbitsOf(instance, group, job)))
      sum += await countQuotient(quotient, job);
    known.set(group, sum);
    return sum;
  }
}
