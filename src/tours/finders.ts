// The methods of finding a tour, in order of preference.

import { plainKnightsGrid } from "../board/board-graph.js";
import { KnightwiseError } from "../error.js";
import { branchingLister } from "../solvers/branching/list.js";
import { certificates, plainCertificates, plainReason } from "../solvers/certificates/certify.js";
import { construction } from "../solvers/construction/construct.js";
import { directedFinder, twoWayFinder } from "../solvers/directed/find.js";
import { generalFinder } from "../solvers/general/search.js";
import { legFinder } from "../solvers/legs/find.js";
import type { AnyLister } from "../solvers/lister.js";
import { anyListerOf } from "../solvers/lister.js";
import { longestPath } from "../solvers/longest-path/find.js";
import { numbering, numberingByStart } from "../solvers/numbering/find.js";
import { numberingLister } from "../solvers/numbering/list.js";
import { requireRoomForClues } from "../solvers/numbering/search.js";
import { symmetricFinder } from "../solvers/quotient/find.js";
import { symmetricLister } from "../solvers/quotient/list.js";
import { rotationFinder } from "../solvers/rotation/find.js";
import { sieveFinder, symmetricFirst } from "../solvers/sieve/find.js";
import { sieveLister } from "../solvers/sieve/list.js";
import type { Find, Finder, Task } from "../solvers/solver.js";
import { findBy, withoutRules } from "../solvers/solver.js";
import { sweepFinder } from "../solvers/sweep/find.js";
import { bridgedMerging, cycleMerging, MOST_SEARCHED } from "../solvers/two-factor/find.js";
import { grouped } from "../words.js";

const searchBlock = /* @__PURE__ */ findBy({
  name: "finding",
  methods: [longestPath, /* @__PURE__ */ cycleMerging(Infinity)],
});

const again: Find = (instance, options, budget) => findAny(instance, options, budget);

/** The listers that a sieve needs for its first tour. The others would only add to an app that never lists. */
const FOR_SIEVING: AnyLister = /* @__PURE__ */ anyListerOf(() => ({
  name: "finding",
  methods: [branchingLister(again), sieveLister(FOR_SIEVING), numberingLister, symmetricLister(FOR_SIEVING)],
}));

/** The search by legs gives way for a while to the sweep, which is surer on a narrow board. */
const WITH_RULES: Task<Finder> = /* @__PURE__ */ (() => ({
  name: "finding",
  methods: [
    withoutRules(again),
    twoWayFinder(again),
    symmetricFirst(FOR_SIEVING),
    sieveFinder(FOR_SIEVING),
    numbering,
    numberingByStart,
    symmetricFinder(again),
    directedFinder(again),
    legFinder(4),
    { ...sweepFinder(2_000_000), needs: "through" },
    legFinder(Infinity),
    generalFinder,
  ],
}))();

/** A search that has not soon found a tour gives way to the certificates, and later to a small sweep. */
const FINDING: Task<Finder> = /* @__PURE__ */ (() => ({
  name: "finding",
  methods: [
    { honours: "all", fits: ({ features }) => features.length > 0, find: findBy(WITH_RULES) },
    longestPath,
    plainCertificates,
    construction(searchBlock),
    bridgedMerging,
    rotationFinder(50),
    cycleMerging(1),
    certificates,
    rotationFinder(1000),
    cycleMerging(8),
    sweepFinder(300_000),
    cycleMerging(Infinity),
  ],
}))();

const find = /* @__PURE__ */ findBy(FINDING);

export const findAny: Find = (instance, options, budget) => {
  const { graph, contradiction } = instance;
  if (contradiction) return contradiction;
  // Only the plain knight's tours can be constructed.
  if (graph.span > MOST_SEARCHED && !plainKnightsGrid(graph)) {
    const reason = plainReason(instance);
    if (reason) return reason;
    const message = `unless the moves are a knight's on a plane, finding takes a board of at most 5 million squares, not ${grouped(graph.span)}`;
    throw new KnightwiseError("too-large", message);
  }
  requireRoomForClues(instance);
  return find(instance, options, budget);
};
