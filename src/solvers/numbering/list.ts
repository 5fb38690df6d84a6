// Lists the tours that fit some clues, by the search in search.ts. A range of marks takes several searches, each with
// extra clues that fix a few more squares.

import type { Options } from "../../input/options.js";
import type { Instance } from "../../instance/instance.js";
import { startingOn, startsOf, tourLength } from "../../instance/instance.js";
import type { Clue } from "../../rules/clues/clues.js";
import { givensOf } from "../../rules/clues/clues.js";
import { Budget } from "../../runtime/budget.js";
import { once, remembered } from "../../runtime/remember.js";
import type { Slices } from "../batch.js";
import { canonicalOnly, filterTours, forwardTest } from "../batch.js";
import { isRefuted, plainReason } from "../certificates/certify.js";
import type { Layout, Lister, ListRequest, Sublisting } from "../lister.js";
import type { MarkRange, Onward } from "../marks.js";
import { EVERYTHING, pathMarkAt, pathsIn } from "../marks.js";
import { ALL_AFRESH, NUMBERING, NUMBERING_BY_START, NumberingSearch } from "./search.js";

/** The search is slow to see that a board has no tour, so after three empty slices a certificate is sought. */
function* unlessRefuted(slices: Slices, instance: Instance, budget: Budget): Slices {
  let [seen, tours] = [0, 0];
  for (const batch of slices) {
    tours += batch.count;
    if (++seen === 3 && tours === 0 && isRefuted(instance, budget)) return;
    yield batch;
  }
}

const PROBE_NODES = 16;
const PROBES = 16;
/** The probes widen until they have this many tours, or have taken this many slices. */
const ENOUGH = { tours: 4000, slices: 200 };

/** Scales up the count in short, evenly spaced stretches of the tree. Rich branches are rare, so it is usually low. */
function estimateTours(instance: Instance, options: Options): number {
  const search = new NumberingSearch(instance, options);
  let slices = 0;
  for (let share = 2 ** -40; ; share *= 16) {
    let tours = 0;
    for (let probe = 0; probe < PROBES; probe++) {
      const middle = (probe + 0.5) / PROBES;
      for (const { count } of search
        .begin({ interval: [middle - share / PROBES / 2, middle + share / PROBES / 2] })
        .slices()) {
        tours += count;
        if (search.position() < Infinity) slices++;
        if (tours >= ENOUGH.tours || slices >= ENOUGH.slices) return (tours + 1) / share;
      }
    }
    if (share === 1) return tours + 1;
  }
}

/** A mark lists the squares that follow the earliest given square in a tour, or those that lead up to it. */
interface NumberingLayout extends Layout {
  /** The given square's place, and then the place of each square of a mark. */
  readonly places: readonly number[];
}

function layoutOf(instance: Instance): NumberingLayout {
  const givens = givensOf(instance).slice(instance.prefix.length);
  const ahead = tourLength(instance) - givens[0].place;
  const [{ place }, step] = 2 * ahead >= instance.graph.vertexCount ? [givens[0], 1] : [givens[0], -1];
  return {
    method: "numbering",
    places: Array.from({ length: step > 0 ? ahead : place + 1 }, (_, at) => place + step * at),
  };
}

function sublistingOf(instance: Instance, request: ListRequest, layout: NumberingLayout): Sublisting<NumberingLayout> {
  const { places } = layout;
  const root = givensOf(instance).flatMap(({ square, place }) => (place === places[0] ? [square] : []));
  const cluesAlong = (path: readonly number[]): Clue[] => path.map((square, at) => ({ square, place: places[at] }));
  const onward: Onward = (path) =>
    path.length < places.length
      ? instance.graph.neighbours(path[path.length - 1]).filter((next) => !path.includes(next))
      : [];
  const prober = once(() => new NumberingSearch(instance, request));
  // The marks of neighbouring shards begin alike, so the last ways onward at each depth are kept.
  const viableAt = places.map(() => remembered<number[]>());

  function* listPaths(range: MarkRange): Slices {
    const search = new NumberingSearch(instance, request);
    for (const path of pathsIn(range, root, onward)) yield* search.begin({ more: cluesAlong(path) }).slices();
  }
  return {
    list(budget, range = EVERYTHING) {
      const slices = unlessRefuted(listPaths(range), instance, budget);
      return request.undirected ? canonicalOnly(filterTours(slices, forwardTest(instance)), request.classes) : slices;
    },
    markAt(share) {
      // Clues rule out most ways onward, so the shares go only to those that a short search cannot refute. Every
      // shard must find the same marks, so that search heeds neither the clock nor what was searched before.
      const mayHaveTour = (path: readonly number[]): boolean =>
        prober()
          .begin({ more: cluesAlong(path), interval: ALL_AFRESH })
          .nextTour(new Budget(), PROBE_NODES) !== "none";
      return pathMarkAt(share, root, (path) =>
        viableAt[path.length - 1](path, () => onward(path).filter((next) => mayHaveTour([...path, next]))),
      );
    },
    estimate: () => estimateTours(instance, request),
    layout: () => layout,
  };
}

export const numberingLister: Lister<NumberingLayout> = {
  ...NUMBERING,
  name: "numbering",
  usesKernel: true,
  split: (instance, request) => [sublistingOf(instance, request, layoutOf(instance))],
  restore: sublistingOf,
};

interface StartLayout extends Layout {
  readonly start: number;
  readonly inner: NumberingLayout;
}

function fromStart(
  instance: Instance,
  request: ListRequest,
  start: number,
  layout?: NumberingLayout,
): Sublisting<StartLayout> {
  const own = startingOn(instance, start);
  const inner = sublistingOf(own, { ...request, undirected: false }, layout ?? layoutOf(own));
  const isKept = forwardTest(instance);
  return {
    ...inner,
    list: (budget, range) =>
      request.undirected
        ? canonicalOnly(filterTours(inner.list(budget, range), isKept), request.classes)
        : inner.list(budget, range),
    layout: () => ({ method: "numbering-by-start", start, inner: inner.layout() }),
  };
}

export const numberingByStartLister: Lister<StartLayout> = {
  ...NUMBERING_BY_START,
  name: "numbering-by-start",
  usesKernel: true,
  *split(instance, request) {
    for (const start of startsOf(instance))
      if (!plainReason(startingOn(instance, start))) yield fromStart(instance, request, start);
  },
  restore: (instance, request, { start, inner }) => fromStart(instance, request, start, inner),
};
