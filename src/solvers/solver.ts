// What a solver offers. It sees only an instance, and tours/choose.ts alone decides which solver gets one.

import type { Indices } from "../board/types.js";
import type { Options, SearchOptions, Shard } from "../input/options.js";
import type { Classes } from "../problem/canonical.js";
import type { Feature, Instance } from "../problem/instance.js";
import type { Reason } from "../problem/reason.js";
import type { Budget } from "../runtime/budget.js";
import type { Slices } from "./batch.js";

export interface Solver {
  /** It is never given an instance with any other feature, so a new constraint cannot be ignored by mistake. */
  readonly honours: readonly Feature[];
  /** Any further limit, such as one of size. */
  fits?(instance: Instance): boolean;
}

/** For a solver that knows nothing of boards or colours. */
export const ANY_GRAPH: readonly Feature[] = [
  "required edges",
  "removed edges",
  "odd cycles",
  "other moves",
  "over 8 moves a square",
];

export const takes = (solver: Solver, instance: Instance): boolean =>
  instance.features.every((feature) => solver.honours.includes(feature)) && (solver.fits?.(instance) ?? true);

/** A tour; a reason why there is none; "none" after a complete search; or "unknown", which proves nothing. */
export type Finding = Indices | Reason | "none" | "unknown";

export const isTour = (finding: Finding): finding is Indices => ArrayBuffer.isView(finding);

export type Find = (instance: Instance, options: SearchOptions, budget: Budget) => Finding;

export interface Finder extends Solver {
  readonly find: Find;
}

export interface ListRequest extends Options {
  readonly undirected: boolean;
  /** If given, only canonical tours are listed, and `undirected` must be true. */
  readonly classes?: Classes;
}

/** A stretch of the line from 0 to 1, along which a task's tours may be laid. */
export type Interval = readonly [from: number, to: number];

export const intervalOf = ({ index, count }: Shard = { index: 0, count: 1 }): Interval => [
  index / count,
  (index + 1) / count,
];

/** Some of a listing's tours. A lister's tasks are disjoint and complete, and the same on every machine. */
export interface Task {
  /** Its tours, or those in one of `count` disjoint parts. A part starts without the work of those before it. */
  list(budget: Budget, part?: Shard): Slices;
  /** Roughly how many tours it has, if that can be told; and JSON that settles which tours its parts hold. */
  survey(): { tours?: number; fingerprint: unknown };
}

export interface Lister extends Solver {
  /** As checkpoints record it. */
  readonly name: string;
  /** Whether its hot loop is a kernel, so that the engine matters. */
  readonly usesKernel: boolean;
  /** Past this many, more parts of a task are only empty. */
  readonly mostParts: number;
  /** Whether part i of n is just the parts from i * k up to (i + 1) * k, of n * k. */
  readonly partsNest: boolean;
  tasks(instance: Instance, request: ListRequest): Iterable<Task>;
}
