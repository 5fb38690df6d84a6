import type { Instance } from "../../instance/instance.js";
import { canonicalOnly } from "../batch.js";
import type { Lister, ListRequest, Sublisting } from "../lister.js";
import { EVERYTHING, pathMarkAt } from "../marks.js";
import type { Find } from "../solver.js";
import { LegSearch } from "./search.js";
import { LEGS } from "./terminals.js";

export const legSublisting = (instance: Instance, request: ListRequest, find: Find): Sublisting => ({
  *list(budget, range = EVERYTHING) {
    const search = LegSearch.of(instance, budget);
    if (search) yield* canonicalOnly(search.list(range, { find, request, budget }), request.classes);
  },
  markAt(share, budget) {
    const search = LegSearch.of(instance, budget);
    return pathMarkAt(share, [], (mark) => search?.onward(mark) ?? []);
  },
  layout: () => ({ method: "legs" }),
});

export const legLister = (find: Find): Lister => ({
  ...LEGS,
  name: "legs",
  usesKernel: true,
  split: (instance, request) => [legSublisting(instance, request, find)],
  restore: (instance, request) => legSublisting(instance, request, find),
});
