// Counts the drawings that each group of symmetries keeps; and from those, the classes of drawings.

import { requireGrid } from "../board/board-graph.js";
import type { Group } from "../board/symmetry.js";
import { generatedBy, TRIVIAL } from "../board/symmetry.js";
import { classesOf } from "../instance/canonical.js";
import type { Instance } from "../instance/instance.js";
import { automorphisms } from "../instance/instance.js";
import { actingPart } from "../rules/symmetry/groups.js";
import type { Job } from "../runtime/job.js";
import { SYMMETRIC } from "../solvers/quotient/quotient.js";
import type { Counts } from "../solvers/sweep/counts.js";
import { countListed } from "./count-by-visits.js";
import { countKeptBy, termsOf } from "./count-parts.js";
import { countApart } from "./counters.js";

export class SymmetricCounts {
  private readonly instance: Instance;
  private readonly job: Job;
  private readonly drawings: bigint;
  private readonly known = new Map<Group, Counts[]>();

  /** `drawings` is how many the instance has. */
  constructor(instance: Instance, job: Job, drawings: bigint) {
    this.instance = instance;
    this.job = job;
    this.drawings = drawings;
  }

  /** The instance's drawings that every symmetry of a group keeps. */
  async keptBy(group: Group): Promise<bigint> {
    const { instance, job } = this;
    if (group === TRIVIAL) return this.drawings;
    const [grid, own] = [requireGrid(instance.whole), termsOf(instance, TRIVIAL)];
    if (termsOf(instance, group).every(([term], at) => actingPart(grid, term) === own[at][0])) return this.drawings;
    return (await countKeptBy(instance, group, job, (folded) => countApart(folded, "total", job), this.known)).total;
  }

  /** By Burnside's lemma, the mean over the instance's symmetries of the drawings that each keeps. */
  async classes(): Promise<bigint> {
    const symmetries = automorphisms(this.instance);
    if (symmetries.length === 1) return this.drawings;
    // A quotient knows of no other rule, so the classes of such tours are listed.
    if (!this.instance.features.every((feature) => SYMMETRIC.honours?.includes(feature)))
      return this.job.run(
        countListed(this.instance, { undirected: true, classes: classesOf(this.instance) }, this.job),
      );
    let sum = 0n;
    for (const { kind } of symmetries) sum += await this.keptBy(generatedBy(1 << kind));
    return sum / BigInt(symmetries.length);
  }
}
