import type { Instance } from "../../instance/instance.js";
import type { Batch, Slices } from "../batch.js";
import { canonicalOnly } from "../batch.js";
import { plainReason } from "../certificates/certify.js";
import type { AnyLister, Lister, ListRequest, NestedLayout, Sublisting } from "../lister.js";
import { innerRequest } from "../lister.js";
import type { Split } from "./split-graph.js";
import { DIRECTED, splitOf } from "./split-graph.js";

/** The listers give a vertex 14 bits, and a square or a required move takes two vertices. */
const MOST_NODES = 8000;

function* joined(split: Split, slices: Slices): Slices {
  let room: Batch["indices"] | undefined;
  for (const slice of slices) {
    const batch = split.join(slice, room);
    if (batch.indices.length > (room?.length ?? 0)) room = batch.indices;
    yield { ...batch, progress: slice.progress };
  }
}

const asTours = (instance: Instance, { classes }: ListRequest, inner: Sublisting): Sublisting<NestedLayout> => ({
  ...inner,
  list: (budget, range) => canonicalOnly(joined(splitOf(instance), inner.list(budget, range)), classes),
  layout: () => ({ method: "directed", inner: inner.layout() }),
});

export const directedLister = (lister: AnyLister): Lister<NestedLayout> => ({
  ...DIRECTED,
  name: "directed",
  usesKernel: true,
  fits: ({ graph, required }) => graph.vertexCount > 1 && graph.vertexCount + required.size <= MOST_NODES,
  *split(instance, request) {
    const plain = splitOf(instance).instance;
    if (plainReason(plain)) return;
    for (const inner of lister.split(plain, innerRequest(request))) yield asTours(instance, request, inner);
  },
  restore: (instance, request, { inner }) =>
    asTours(instance, request, lister.restore(splitOf(instance).instance, innerRequest(request), inner)),
});
