// What a lister offers. A lister splits a listing into sublistings, such as one for each pair of ends, and can list any
// range of a sublisting without doing the work of the rest.

import type { ListOptions, Options } from "../input/options.js";
import type { Classes } from "../instance/canonical.js";
import type { TourTest } from "../instance/demands.js";
import type { Instance } from "../instance/instance.js";
import { Reader } from "../instance/readings.js";
import type { Budget } from "../runtime/budget.js";
import type { Slices } from "./batch.js";
import { canonicalOnly, filterTours, NO_TOURS } from "./batch.js";
import type { Mark, MarkRange } from "./marks.js";
import { FIRST_MARK, LAST_MARK } from "./marks.js";
import type { Solver, Task } from "./solver.js";
import { select } from "./solver.js";

export interface ListRequest extends Options, Pick<ListOptions, "strategy" | "shard"> {
  readonly undirected: boolean;
  /** If given, only canonical tours are listed, and `undirected` must be true. */
  readonly classes?: Classes;
}

/** The choices that settle which tours a sublisting has and what its marks mean, as JSON for checkpoints to store. */
export interface Layout {
  /** The lister's name. */
  readonly method: string;
}

/** The layout of a lister that turns its instance into another. */
export interface NestedLayout extends Layout {
  readonly inner: Layout;
}

/** What such a lister asks of the other instance: each drawing once. */
export const innerRequest = ({ engine, strategy }: ListRequest): ListRequest => ({
  engine,
  strategy,
  undirected: true,
});

/** A lister's sublistings are disjoint and complete, and the same on every machine. */
export interface Sublisting<Own extends Layout = Layout> {
  list(budget: Budget, range?: MarkRange): Slices;
  /** A mark with about `share` of the tours before it, 0 < share < 1. A larger share never gives an earlier mark. */
  markAt(share: number, budget: Budget): Mark;
  /** Roughly how many tours the sublisting has, if the lister can tell. */
  estimate?(): number | undefined;
  layout(): Own;
}

export interface Lister<Own extends Layout = Layout> extends Solver<ListRequest> {
  readonly name: string;
  /** Whether its hot loop is a kernel, so that the engine matters. */
  readonly usesKernel: boolean;
  split(instance: Instance, request: ListRequest): Iterable<Sublisting<Own>>;
  /** The sublisting that had this layout, whatever choices `split` would make now. */
  restore(instance: Instance, request: ListRequest, layout: Own): Sublisting<Own>;
}

/** For a lister that turns its instance into others: what lists those. */
export type AnyLister = Pick<Lister, "split" | "restore">;

/**
 * Splits by the best of some listers, and restores by the one that a layout names. Where drawings may have different
 * numbers of tours, an undirected listing is the directed one without all but the least tour of each drawing.
 */
export function anyListerOf(task: () => Task<Lister>): AnyLister {
  const isThinned = (instance: Instance, request: ListRequest): boolean => instance.isUneven && request.undirected;
  const asked = (instance: Instance, request: ListRequest): ListRequest =>
    isThinned(instance, request) ? { ...request, undirected: false, classes: undefined } : request;
  function thinned(instance: Instance, request: ListRequest, all: Sublisting): Sublisting {
    if (!isThinned(instance, request)) return all;
    const reader = new Reader(instance);
    const isLeast: TourTest = (tours, from) => reader.isLeast(tours, from);
    return {
      ...all,
      list: (budget, range) => canonicalOnly(filterTours(all.list(budget, range), isLeast), request.classes),
    };
  }
  return {
    *split(instance, request) {
      const [lister] = select(task(), instance, request);
      for (const all of lister.split(instance, asked(instance, request))) yield thinned(instance, request, all);
    },
    restore(instance, request, layout) {
      const lister = task().methods.find(({ name }) => name === layout.method) as Lister;
      return thinned(instance, request, lister.restore(instance, asked(instance, request), layout));
    },
  };
}

/** As `markAt`, for any share from 0 to 1. */
export const markOf = (sublisting: Sublisting, share: number, budget: Budget): Mark =>
  share <= 0 ? FIRST_MARK : share >= 1 ? LAST_MARK : sublisting.markAt(share, budget);

export function* listAll(sublistings: Iterable<Pick<Sublisting, "list">>, budget: Budget): Slices {
  for (const sublisting of sublistings) {
    yield NO_TOURS;
    yield* sublisting.list(budget);
  }
}
