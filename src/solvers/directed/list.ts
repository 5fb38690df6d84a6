// Lists the tours of an instance with one-way moves as those of its split instance: by branching, which writes them as the
// parent's tours at once; or with waypoints by legs, one at a time.

import type { Indices } from "../../graph/types.js";
import type { Instance } from "../../instance/instance.js";
import type { Slices } from "../batch.js";
import { canonicalOnly, inBatches, partOf } from "../batch.js";
import type { BranchingLayout } from "../branching/list.js";
import { branchingSublisting } from "../branching/list.js";
import { plainReason } from "../certificates/certify.js";
import { legSublisting } from "../legs/list.js";
import type { Layout, Lister, ListRequest, NestedLayout, Sublisting } from "../lister.js";
import { innerRequest } from "../lister.js";
import type { Find } from "../solver.js";
import type { Split } from "./split-graph.js";
import { DIRECTED, splitOf } from "./split-graph.js";

/** Branching gives a vertex 14 bits, and a square or a required move takes two vertices. */
const MOST_NODES = 8000;

function* joined(split: Split, slices: Slices): Generator<Indices | undefined> {
  for (const slice of slices) {
    for (let at = 0; at < slice.count; at++) yield split.join(partOf(slice, at, at + 1).indices);
    yield undefined;
  }
}

function sublistingOf(instance: Instance, request: ListRequest, find: Find, layout?: Layout): Sublisting<NestedLayout> {
  const split = splitOf(instance);
  const hasWaypoints = split.instance.features.includes("through");
  const inner = hasWaypoints
    ? legSublisting(split.instance, innerRequest(request), find)
    : branchingSublisting(split.instance, innerRequest(request), find, layout as BranchingLayout, split.relabelling);
  return {
    ...inner,
    list(budget, range) {
      const slices = inner.list(budget, range);
      return canonicalOnly(hasWaypoints ? inBatches(instance, true, joined(split, slices)) : slices, request.classes);
    },
    layout: () => ({ method: "directed", inner: inner.layout() }),
  };
}

export const directedLister = (find: Find): Lister<NestedLayout> => ({
  ...DIRECTED,
  name: "directed",
  usesKernel: true,
  fits: ({ graph, required }) => graph.vertexCount > 1 && graph.vertexCount + required.size <= MOST_NODES,
  split: (instance, request) =>
    plainReason(splitOf(instance).instance) ? [] : [sublistingOf(instance, request, find)],
  restore: (instance, request, { inner }) => sublistingOf(instance, request, find, inner),
});
