// Counts the drawings that each group of symmetries keeps; and from those, the classes of drawings.

import { requireGrid } from "../board/board-graph.js";
import type { Group } from "../board/symmetry.js";
import { generatedBy, TRIVIAL } from "../board/symmetry.js";
import type { Instance } from "../instance/instance.js";
import { automorphisms } from "../instance/instance.js";
import { actingPart } from "../rules/symmetry/groups.js";
import { SYMMETRIC } from "../solvers/quotient/quotient.js";
import type { Counts } from "../solvers/sweep/counts.js";
import { visitApart } from "./count-by-visits.js";
import { costOf, costOfKept, countKeptBy, termsOf } from "./count-parts.js";
import type { PartName } from "./count-store.js";
import type { CountMeans } from "./counter.js";
import { countApart, isKnownToBeZero } from "./counters.js";

/** Past this many squares, weighing a count against its quotients would hold up the count, or its refusal. */
const MOST_WEIGHED = 1000;
/** What the quotients are then taken to cost, beside the count. */
const USUAL_COST = 0.1;

export class SymmetricCounts {
  private readonly instance: Instance;
  private readonly means: CountMeans;
  private readonly known = new Map<Instance, Counts>();

  constructor(instance: Instance, means: CountMeans) {
    this.instance = instance;
    this.means = means;
  }

  /** For each group, the instance's drawings that it keeps. `drawings` is how many the instance has. */
  keptBy(groups: readonly Group[], drawings: bigint): Promise<bigint[]> {
    const { instance, means, known } = this;
    const countPart = (folded: Instance, name: PartName): Promise<Counts> => countApart(folded, name, "total", means);
    return means.job.inParts(
      groups,
      async (group) =>
        this.keepsAll(group) ? drawings : (await countKeptBy(instance, group, means.job, countPart, known)).total,
      (group) => this.costOfKept(group),
    );
  }

  /** The likely cost of `keptBy`, where counting the instance costs 1. */
  relativeCost(groups: readonly Group[]): number {
    const { instance, means } = this;
    if (instance.graph.vertexCount > MOST_WEIGHED) return USUAL_COST;
    if (isKnownToBeZero(instance, means.job)) return 0;
    return groups.reduce((sum, group) => sum + this.costOfKept(group), 0) / (costOf(instance, means.job) || 1);
  }

  /** The likely cost of `classes`, in the same measure. */
  costOfClasses(): number {
    const groups = this.ownGroups();
    return groups.length === 1 ? 0 : this.isListed() ? 1 : this.relativeCost([...new Set(groups)]);
  }

  /** By Burnside's lemma, the mean over the instance's symmetries of the drawings that each keeps. */
  async classes(drawings: bigint): Promise<bigint> {
    const groups = this.ownGroups();
    if (groups.length === 1) return drawings;
    if (this.isListed()) return visitApart(this.instance, "classes", this.means);
    const distinct = [...new Set(groups)];
    const kept = await this.keptBy(distinct, drawings);
    return groups.reduce((sum, group) => sum + kept[distinct.indexOf(group)], 0n) / BigInt(groups.length);
  }

  /** The group that each of the instance's symmetries generates. */
  private ownGroups(): Group[] {
    return automorphisms(this.instance).map(({ kind }) => generatedBy(1 << kind));
  }

  /** A quotient knows of no rule but symmetry and clues, so the classes of other tours are listed. */
  private isListed(): boolean {
    return !this.instance.features.every((feature) => SYMMETRIC.honours?.includes(feature));
  }

  private keepsAll(group: Group): boolean {
    if (group === TRIVIAL) return true;
    const [grid, own] = [requireGrid(this.instance.whole), termsOf(this.instance, TRIVIAL)];
    return termsOf(this.instance, group).every(([term], at) => actingPart(grid, term) === own[at][0]);
  }

  private costOfKept(group: Group): number {
    return this.keepsAll(group) ? 0 : costOfKept(this.instance, group, this.means.job);
  }
}
