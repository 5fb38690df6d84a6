// Lists the drawings of an instance without its rules of order, and keeps their readings. The listers that know no such
// rule are so fast that this is the best way wherever the drawings are few, or a fair share of them have a reading.

import { fitsBitboard } from "../../instance/bitboard-instance.js";
import type { Instance } from "../../instance/instance.js";
import { relaxed, tourLength } from "../../instance/instance.js";
import { Reader } from "../../instance/readings.js";
import { memoized } from "../../runtime/remember.js";
import type { Slices } from "../batch.js";
import { canonicalOnly, partOf } from "../batch.js";
import { CycleGraph } from "../branching/cycle-graph.js";
import { estimatedDrawings } from "../branching/list.js";
import { plainReason } from "../certificates/certify.js";
import { terminalsOf } from "../legs/terminals.js";
import type { AnyLister, Lister, ListRequest, NestedLayout, Sublisting } from "../lister.js";
import { innerRequest } from "../lister.js";

export const ORDER_RULES = ["oneWay", "through", "magic"];

export const hasOrderRule = ({ features }: Instance): boolean => features.some((field) => ORDER_RULES.includes(field));

export const unorderedOf = /* @__PURE__ */ memoized((instance: Instance) =>
  relaxed(instance, ({ field }) => !ORDER_RULES.includes(field)),
);

function* readingsOf(instance: Instance, { undirected }: ListRequest, drawings: Slices): Slices {
  const reader = new Reader(instance, ["symmetry"]);
  const length = tourLength(instance);
  let indices = instance.graph.newIndices(0);
  for (const slice of drawings) {
    let count = 0;
    for (let from = 0; from < slice.count * length; from += length) {
      const found = reader.read(slice.indices, from);
      if (found === 0) continue;
      const taken = undirected ? 1 : found;
      if ((count + taken) * length > indices.length) {
        const filled = indices;
        indices = instance.graph.newIndices(2 * (count + taken) * length);
        indices.set(filled);
      }
      for (let at = 0, to = count * length; at < taken * length; at++) indices[to++] = reader.readings[at];
      count += taken;
    }
    yield { ...partOf({ count, length, indices }, 0, count), progress: slice.progress };
  }
}

const sieved = (instance: Instance, request: ListRequest, inner: Sublisting): Sublisting<NestedLayout> => ({
  list: (budget, range) => canonicalOnly(readingsOf(instance, request, inner.list(budget, range)), request.classes),
  markAt: inner.markAt.bind(inner),
  layout: () => ({ method: "sieve", inner: inner.layout() }),
});

/** The most drawings that are sieved: for magic lines, which a search prunes only late; for waypoints; and for several rules. */
const MOST_DRAWINGS = { magic: 1e10, through: 3e7, several: 5e6 };
/** Any loop has three terminals in order, and one loop in 60 has six. */
const FEW_TERMINALS = { always: 3, often: 6 };

/** Whether the sieve is the best lister of an instance. No other list takes a symmetry together with a rule of order. */
export function suitsSieve(instance: Instance): boolean {
  const { features } = instance;
  if (features.includes("symmetry")) return hasOrderRule(instance);
  if (features.includes("clues")) return false;
  const field = features.length > 1 ? "several" : features[0];
  if (field !== "magic" && field !== "through" && field !== "several") return false;
  const terminals = field === "through" ? terminalsOf(instance).length : Infinity;
  if (terminals <= FEW_TERMINALS.always) return true;
  if (!fitsBitboard(instance) || (field === "through" && terminals > FEW_TERMINALS.often)) return false;
  const plain = unorderedOf(instance);
  return Boolean(plainReason(plain)) || estimatedDrawings(new CycleGraph(plain)) <= MOST_DRAWINGS[field];
}

export const sieveLister = (lister: AnyLister): Lister<NestedLayout> => ({
  name: "sieve",
  honours: ["clues", "symmetry", ...ORDER_RULES],
  usesKernel: true,
  fits: suitsSieve,
  *split(instance, request) {
    const plain = unorderedOf(instance);
    if (plainReason(plain)) return;
    for (const inner of lister.split(plain, innerRequest(request))) yield sieved(instance, request, inner);
  },
  restore: (instance, request, { inner }) =>
    sieved(instance, request, lister.restore(unorderedOf(instance), innerRequest(request), inner)),
});
