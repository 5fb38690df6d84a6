// The methods of listing, in order of preference.

import { requireAtMost } from "../graph/graph.js";
import type { Instance } from "../instance/instance.js";
import type { Budget } from "../runtime/budget.js";
import type { Slices } from "../solvers/batch.js";
import { branchingLister } from "../solvers/branching/list.js";
import { directedLister } from "../solvers/directed/list.js";
import { generalLister } from "../solvers/general/search.js";
import { legLister } from "../solvers/legs/list.js";
import type { AnyLister, Lister, ListRequest } from "../solvers/lister.js";
import { anyListerOf, listAll } from "../solvers/lister.js";
import { meetInTheMiddle } from "../solvers/meet-in-the-middle/list.js";
import { windowedMeetInTheMiddle } from "../solvers/meet-in-the-middle/list-by-window.js";
import { numberingByStartLister, numberingLister } from "../solvers/numbering/list.js";
import { loneClueLister } from "../solvers/numbering/lone-clue.js";
import { requireRoomForClues } from "../solvers/numbering/search.js";
import { liftingLister, symmetricLister } from "../solvers/quotient/list.js";
import { sieveLister } from "../solvers/sieve/list.js";
import type { Task } from "../solvers/solver.js";
import { select } from "../solvers/solver.js";
import { findAny } from "./finders.js";

/** Each tour costs time in proportion to the board. */
export const MOST_LISTED = 10_000;

export function requireListable(instance: Instance): void {
  requireAtMost(MOST_LISTED, instance.graph, "listing");
  requireRoomForClues(instance);
}

/** For an instance that can be listed, and has no contradiction. */
export function listerFor(instance: Instance, request: ListRequest): Lister {
  requireRoomForClues(instance);
  const [lister] = select(LISTING, instance, request);
  return lister;
}

export const listerNamed = (method: string | undefined): Lister | undefined =>
  LISTING.methods.find(({ name }) => name === method);

export const ANY_LISTER: AnyLister = /* @__PURE__ */ anyListerOf(() => LISTING);

const LISTING: Task<Lister> = /* @__PURE__ */ (() => ({
  name: "listing",
  methods: [
    meetInTheMiddle,
    windowedMeetInTheMiddle,
    branchingLister(findAny),
    loneClueLister(ANY_LISTER),
    sieveLister(ANY_LISTER),
    directedLister(findAny),
    legLister(findAny),
    numberingLister,
    numberingByStartLister,
    symmetricLister(ANY_LISTER),
    liftingLister(ANY_LISTER),
    generalLister,
  ],
}))();

/** Every tour of an instance that has no contradiction. */
export const listTours = (instance: Instance, request: ListRequest, budget: Budget): Slices =>
  listAll(ANY_LISTER.split(instance, request), budget);
