// Lists past 64 squares, by holding most of a tour still and rearranging the part that lies in a _window_ (window.ts).
//
// A search tree (two-factor/leaves.ts) decides the ends and every move that is not within the window. At each leaf,
// contraction.ts reduces what is left to a problem small enough for meet in the middle. A leaf usually has millions of
// tours, so the tree takes a negligible share of the time.

import { newJoin } from "../../engine/index.js";
import { estimate } from "../../graph/belief-propagation.js";
import type { Indices } from "../../graph/types.js";
import { fitsBitboard } from "../../instance/bitboard-instance.js";
import type { Instance } from "../../instance/instance.js";
import { reverseTour } from "../../instance/instance.js";
import { once } from "../../runtime/remember.js";
import type { Layout, Lister, ListRequest, Sublisting } from "../lister.js";
import { EVERYTHING } from "../marks.js";
import { Leaves } from "../two-factor/leaves.js";
import { Contractor } from "./contraction.js";
import { fitsJoin, Joiner } from "./joiner.js";
import { markAt } from "./partition.js";
import { segmentWriter } from "./segment-writer.js";
import type { Window } from "./window.js";
import { windowOf } from "./window.js";

/** The tree may give a leaf's tour in either direction, but shards that divide the leaf must all use the same. */
function oriented(instance: Instance, tour: Indices): Indices {
  const { anchor, reversible, end } = instance;
  const [from, to] = anchor === undefined ? [0, -1] : anchor === end ? [0, -2] : [1, -1];
  return reversible && tour[from] > (tour.at(to) as number) ? reverseTour(instance, tour) : tour;
}

export type WindowLayout = Layout & Window;

/** The window must leave out a cycle's anchor, and keep to the kernel's limits. */
function sublistingOf(instance: Instance, request: ListRequest, window: Window): Sublisting<WindowLayout> {
  const contractor = new Contractor(instance, window);
  const leaves = new Leaves(instance, request, (a, b) => !contractor.has(a) || !contractor.has(b));
  const join = once(() => newJoin(request));
  return {
    *list(budget, range = EVERYTHING) {
      for (const [found, rest] of leaves.within(range, budget)) {
        const tour = oriented(instance, found);
        for (let turns = instance.reversible && !request.undirected ? 2 : 1; turns > 0; turns--) {
          const contraction = contractor.contract(tour);
          const writer = segmentWriter(instance, window, contraction, request.classes);
          yield* new Joiner(join(), contraction.cut, writer).list(rest, estimate(contraction.cut.problem));
          if (turns > 1) reverseTour(instance, tour);
        }
      }
    },
    markAt: (share, budget) =>
      leaves.markAt(share, budget, (shareOfLeaf, tour) => {
        const { cut } = contractor.contract(oriented(instance, tour));
        return markAt(shareOfLeaf, cut, estimate(cut.problem));
      }),
    layout: () => ({ method: "window", squares: window.squares, coreSize: window.coreSize }),
  };
}

export const windowedMeetInTheMiddle: Lister<WindowLayout> = {
  name: "window",
  fits: (instance, { strategy }) =>
    strategy !== "search" && !fitsBitboard(instance) && fitsJoin(instance) && windowOf(instance) !== undefined,
  usesKernel: true,
  split: (instance, request) => [sublistingOf(instance, request, windowOf(instance) as Window)],
  restore: sublistingOf,
};
