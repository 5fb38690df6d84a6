// What a lister offers. A lister splits a listing into sublistings, such as one for each pair of ends, and can list any
// range of a sublisting without doing the work of the rest.

import type { ListOptions, Options } from "../input/options.js";
import type { Classes } from "../instance/canonical.js";
import type { Instance } from "../instance/instance.js";
import type { Budget } from "../runtime/budget.js";
import type { Slices } from "./batch.js";
import { NO_TOURS } from "./batch.js";
import type { Mark, MarkRange } from "./marks.js";
import { FIRST_MARK, LAST_MARK } from "./marks.js";
import type { Solver } from "./solver.js";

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

/** As `markAt`, for any share from 0 to 1. */
export const markOf = (sublisting: Sublisting, share: number, budget: Budget): Mark =>
  share <= 0 ? FIRST_MARK : share >= 1 ? LAST_MARK : sublisting.markAt(share, budget);

export function* listAll(sublistings: Iterable<Pick<Sublisting, "list">>, budget: Budget): Slices {
  for (const sublisting of sublistings) {
    yield NO_TOURS;
    yield* sublisting.list(budget);
  }
}
