import type { Instance } from "../../instance/instance.js";
import { canonicalOnly, inBatches } from "../batch.js";
import type { Lister, ListRequest, Sublisting } from "../lister.js";
import { pathMarkAt } from "../marks.js";
import { LegSearch } from "./search.js";
import { LEGS } from "./terminals.js";

const sublistingOf = (instance: Instance, { classes }: ListRequest): Sublisting => ({
  list: (budget, range) =>
    canonicalOnly(inBatches(instance, true, LegSearch.of(instance, budget)?.tours(range) ?? []), classes),
  markAt(share, budget) {
    const search = LegSearch.of(instance, budget);
    return pathMarkAt(share, [], (mark) => search?.onward(mark) ?? []);
  },
  layout: () => ({ method: "legs" }),
});

export const legLister: Lister = {
  ...LEGS,
  name: "legs",
  usesKernel: false,
  split: (instance, request) => [sublistingOf(instance, request)],
  restore: sublistingOf,
};
