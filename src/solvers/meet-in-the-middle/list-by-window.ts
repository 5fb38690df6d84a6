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
import { Budget, unlessSpent } from "../../runtime/budget.js";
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

/** A window is used only if one of the first few slices of a trial has this many bytes of tours. */
const TRIAL = { slices: 24, verticesASlice: 32, bytes: 2 ** 17 };

/**
 * A window can promise many tours and have few, because most of its halves close loops, or because the rest of the tour
 * leaves it no freedom. Only trying tells. The trial counts slices and not time, so every machine decides alike.
 */
function isFruitful(instance: Instance, window: Window, { engine }: ListRequest): boolean {
  const budget = new Budget().limitedTo(instance.graph.vertexCount);
  const verdict = unlessSpent(() => {
    let left = TRIAL.slices + Math.floor(instance.graph.vertexCount / TRIAL.verticesASlice);
    for (const { indices } of sublistingOf(instance, { engine, undirected: true }, window).list(budget)) {
      if (indices.byteLength >= TRIAL.bytes) return true;
      if (--left === 0) break;
    }
    return false;
  });
  return verdict === true;
}

export const windowedMeetInTheMiddle: Lister<WindowLayout> = {
  name: "window",
  fits(instance, request) {
    const window = request.strategy !== "search" && !fitsBitboard(instance) && fitsJoin(instance) && windowOf(instance);
    return !!window && (request.strategy === "join" || isFruitful(instance, window, request));
  },
  usesKernel: true,
  split: (instance, request) => [sublistingOf(instance, request, windowOf(instance) as Window)],
  restore: sublistingOf,
};
