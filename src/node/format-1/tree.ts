// How 0.2.0 listed past 64 squares without a window: by a search tree that decides every move.

import type { Indices } from "../../graph/types.js";
import type { Instance } from "../../instance/instance.js";
import type { Budget } from "../../runtime/budget.js";
import { canonicalOnly, inBatches } from "../../solvers/batch.js";
import type { ListRequest, Sublisting } from "../../solvers/lister.js";
import type { Mark, MarkRange } from "../../solvers/marks.js";
import { EVERYTHING } from "../../solvers/marks.js";
import { Leaves } from "../../solvers/two-factor/leaves.js";

/** A leaf here is one tour, so a mark that falls within a leaf is put after that tour. */
const PAST_LEAF: Mark = [1];

export function treeSublisting(instance: Instance, request: ListRequest): Sublisting {
  const leaves = new Leaves(instance, request, () => true);
  function* tours(range: MarkRange, budget: Budget): Generator<Indices> {
    for (const [tour, [from]] of leaves.within(range, budget)) if (from.length === 0) yield tour;
  }
  return {
    list: (budget, range = EVERYTHING) =>
      canonicalOnly(inBatches(instance, request.undirected, tours(range, budget)), request.classes),
    markAt: (share, budget) => leaves.markAt(share, budget, () => PAST_LEAF),
    layout: () => ({ method: "tree" }),
  };
}
