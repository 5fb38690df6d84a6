// Lists symmetric tours: another lister's sublistings for each quotient, with every tour lifted.

import { requireGrid } from "../../board/board-graph.js";
import type { Group } from "../../board/symmetry.js";
import { newLifting } from "../../engine/index.js";
import { MOST_LIFTED } from "../../engine/lift.js";
import type { Indices } from "../../graph/types.js";
import type { Options } from "../../input/options.js";
import type { Instance } from "../../instance/instance.js";
import { tourLength } from "../../instance/instance.js";
import { cluesOf } from "../../rules/clues/clues.js";
import { generatorOf, groupsOf, keepsDrawing } from "../../rules/symmetry/groups.js";
import { Budget } from "../../runtime/budget.js";
import type { Slices } from "../batch.js";
import { canonicalOnly, filterTours, NO_TOURS, partOf, withReverses } from "../batch.js";
import { plainReason } from "../certificates/certify.js";
import type { AnyLister, Layout, Lister, ListRequest, Sublisting } from "../lister.js";
import { innerRequest } from "../lister.js";
import { coveringOf, placerOf } from "./lift.js";
import type { Quotient } from "./quotient.js";
import { casesOf, SYMMETRIC } from "./quotient.js";
import type { Folded } from "./voltages.js";
import { FILTERED_LIFTS } from "./voltages.js";

function* drawingsOf(quotient: Quotient, slices: Slices, options: Options): Slices {
  const covering = coveringOf(quotient);
  const { length } = covering;
  const lifting = newLifting(options, covering);
  const most = Math.max(1, Math.floor(MOST_LIFTED.indices / length));
  const batch = { count: most, length, indices: quotient.parent.graph.newIndices(most * length) };
  for (const paths of slices) {
    if (paths.count === 0) yield NO_TOURS;
    for (let from = 0; from < paths.count; from += most) {
      lifting.begin(partOf(paths, from, Math.min(paths.count, from + most)).indices);
      for (let count = most; count === most; ) {
        count = lifting.run(batch.indices);
        yield partOf(batch, 0, count);
      }
    }
  }
}

/** The drawings that the tours of one of a quotient's sublistings stand for. */
const lifted = <Inner extends Sublisting>(quotient: Quotient, inner: Inner, options: Options): Inner => ({
  ...inner,
  list: (budget, range) => filterTours(drawingsOf(quotient, inner.list(budget, range), options), placerOf(quotient)),
});

function liftedSublistings(quotient: Quotient, lister: AnyLister, request: ListRequest): Sublisting[] {
  const { instance } = quotient;
  if (plainReason(instance)) return [];
  return Array.from(lister.split(instance, innerRequest(request)), (inner) => lifted(quotient, inner, request));
}

/**
 * Lists the drawings of a folded instance, for counting. Its sublistings keep the inner lister's layouts, so no layout
 * names this lister, and `restore` is here only because every `Lister` must have one.
 */
export const liftingLister = (lister: AnyLister): Lister => ({
  name: "lifts",
  honours: ["clues", "voltages", FILTERED_LIFTS],
  needs: "voltages",
  usesKernel: true,
  split: (instance, request) => liftedSublistings((instance as Folded).quotient, lister, request),
  restore: (instance, request, layout) =>
    lifted(
      (instance as Folded).quotient,
      lister.restore((instance as Folded).quotient.instance, request, layout),
      request,
    ),
});

/**
 * A tour that both of the problem's groups keep belongs to the first. For the second group, this gives a test for such
 * tours; for the first it gives undefined.
 */
export function repeatTest(parent: Instance, group: Group): ((tours: Indices, from: number) => boolean) | undefined {
  const [earliest] = groupsOf(parent);
  const [image, length] = [generatorOf(requireGrid(parent.whole), earliest), tourLength(parent)];
  return group === earliest ? undefined : (tours, from) => keepsDrawing(image, tours, from, length, parent.closed);
}

export interface QuotientLayout extends Layout {
  /** Tells the quotient from the others of its instance. */
  readonly quotient: unknown;
  readonly inner: Layout;
}

const nameOf = ({ group, first, lastKind, instance }: Quotient): unknown => [
  group,
  first ? [first.square, first.kind, lastKind ?? -1] : [],
  cluesOf(instance).map(({ square, place }) => [square, place]),
  instance.opening,
  instance.end ?? -1,
];

/** Turns a sublisting of drawings into one of the parent's tours: without repeats, and in the directions requested. */
function asTours(quotient: Quotient, drawings: Sublisting, request: ListRequest): Sublisting<QuotientLayout> {
  const { parent, group } = quotient;
  const repeats = repeatTest(parent, group);
  return {
    ...drawings,
    list(budget, range) {
      const all = drawings.list(budget, range);
      const slices = canonicalOnly(repeats ? filterTours(all, (...tour) => !repeats(...tour)) : all, request.classes);
      return parent.reversible && !request.undirected ? withReverses(parent, slices) : slices;
    },
    layout: () => ({ method: "quotient", quotient: nameOf(quotient), inner: drawings.layout() }),
  };
}

export const symmetricLister = (lister: AnyLister): Lister<QuotientLayout> => ({
  ...SYMMETRIC,
  name: "quotient",
  usesKernel: true,
  *split(parent, request) {
    for (const quotient of casesOf(parent, new Budget()).quotients) {
      for (const drawings of liftedSublistings(quotient, lister, request)) yield asTours(quotient, drawings, request);
    }
  },
  restore(parent, request, layout) {
    const isNamed = (quotient: Quotient): boolean =>
      JSON.stringify(nameOf(quotient)) === JSON.stringify(layout.quotient);
    const quotient = casesOf(parent, new Budget()).quotients.find(isNamed) as Quotient;
    const inner = lister.restore(quotient.instance, innerRequest(request), layout.inner);
    return asTours(quotient, lifted(quotient, inner, request), request);
  },
});
