// Where a count keeps its work. A count is a tree. Each node is counted by some method, which either sweeps, or visits the
// tours, or adds up the counts of several parts. A store stands for one node, and knows the path of names that leads to it.

import type { Instance } from "../instance/instance.js";
import type { Counts, Wanted } from "../solvers/sweep/counts.js";
import type { StateLender } from "../solvers/sweep/staged/state-store.js";
import { MemoryStore } from "../solvers/sweep/staged/state-store.js";

/**
 * JSON that says which of its parent's tours a part counts. Checkpoints store it, so a name must never come to mean other
 * tours. A version that divides a count otherwise then finds none of the saved parts, and so cannot add a wrong one.
 */
export type PartName = object;

/** The tours that were asked for. The other parts at the top count their drawings and classes. */
export const ALL_TOURS: PartName = { tours: "all" };

/** What a visit to every tour counts: what a sweep would, or else the drawings, or their classes. */
export type Visit = Wanted | "drawings" | "classes";

export interface CountStore extends StateLender {
  /** Gives the part's saved counts, or else has them worked out. */
  part(name: PartName, count: (store: CountStore) => Promise<Counts>): Promise<Counts>;
  /** The store for counting this node by a method. */
  by(method: string): CountStore;
  /** The method that an earlier run had reached at this node. */
  methodAtWork(): string | undefined;
  /** Visits every tour in shards, which it saves. A store that saves nothing has no such method. */
  visit?(instance: Instance, visit: Visit): Promise<Counts>;
}

/** A store that saves nothing. */
export function unsavedStore(lender: StateLender): CountStore {
  const store: CountStore = {
    ...lender,
    part: (_, count) => count(store),
    by: () => store,
    methodAtWork: () => undefined,
  };
  return store;
}

export const IN_MEMORY: CountStore = /* @__PURE__ */ unsavedStore({ lend: (sweep) => sweep(new MemoryStore()) });
