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
import { quotientGraphOf, quotientsOf } from "../solvers/quotient/quotient.js";
import { withVoltages } from "../solvers/quotient/voltages.js";
import type { Task } from "../solvers/solver.js";
import type { ListingLimit } from "./choose.js";
import { chooseCounters, chooseLister, isSymmetric, NO_LIMIT } from "./choose.js";
import type { Methods } from "./counting.js";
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

/** The ways to one answer about a quotient: from the tasks that list its drawings, or by a sweep of it with its voltages. */
export interface QuotientMethods<Answer> extends Pick<Methods<Answer>, "sweep"> {
  list(tasks: Task[], limit: ListingLimit): Promise<Answer | undefined>;
}

/** An answer for each quotient of a group that may have tours. */
export function countQuotients<Answer>(
  whole: Instance,
  group: Group,
  job: Job,
  methodsFor: (quotient: Quotient) => QuotientMethods<Answer>,
): Promise<Answer[]> {
  const all = [...quotientsOf(whole, group, quotientGraphOf(whole, group, job))];
  return job.inParts(
    all.filter(({ instance }) => !isKnownToBeZero(instance, job)),
    (quotient) => {
      const { instance, allLiftsCount } = quotient;
      const methods = methodsFor(quotient);
      const list = (limit: ListingLimit): Promise<Answer | undefined> =>
        methods.list(
          tasksOfQuotient(quotient, (own) => chooseLister(own, {}), job.options),
          limit,
        );
      const counters = allLiftsCount
        ? chooseCounters(instance, job.options, withVoltages(quotient))
        : { slices: Infinity };
      return countBy(counters, { search: (slices) => list({ ...NO_LIMIT, slices }), list, sweep: methods.sweep });
    },
  );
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
    const counts = await countQuotients(instance, group, job, () => ({
      list: (tasks, limit) => job.run(visitTours(tasks, limit, job)),
      sweep: async (sweepable) => (await countBySweep(sweepable, "total", job, new MemoryStore())).total,
    }));
    const sum = counts.reduce((all, count) => all + count, 0n);
    known.set(group, sum);
    return sum;
  }
}
