// How 0.2.0 cut each lister's work into parts. It stored only how many there were, and a fingerprint of the rest.

import { members, vertexAt } from "../../graph/bitboard.js";
import type { Shard } from "../../input/options.js";
import type { BitboardInstance } from "../../instance/bitboard-instance.js";
import { onBitboard } from "../../instance/bitboard-instance.js";
import type { Instance } from "../../instance/instance.js";
import { Budget } from "../../runtime/budget.js";
import type { Slices } from "../../solvers/batch.js";
import { canonicalOnly, filterTours, forwardTest } from "../../solvers/batch.js";
import type { SearchLayout } from "../../solvers/depth-first/list.js";
import { listOpenings, onwardIn, orbitOf } from "../../solvers/depth-first/list.js";
import type { Layout, ListRequest, Sublisting } from "../../solvers/lister.js";
import { markOf } from "../../solvers/lister.js";
import type { MarkRange } from "../../solvers/marks.js";
import type { Cutter, JoinLayout } from "../../solvers/meet-in-the-middle/list.js";
import { cutOf } from "../../solvers/meet-in-the-middle/list.js";
import type { WindowLayout } from "../../solvers/meet-in-the-middle/list-by-window.js";
import { NumberingSearch } from "../../solvers/numbering/search.js";
import { symmetricLister } from "../../solvers/quotient/list.js";
import { ANY_LISTER, listerFor, listerNamed } from "../../tours/listers.js";

/** A sublisting as format 1 knew it. */
export interface Format1Task {
  /** One of `count` parts. */
  list(budget: Budget, part: Shard): Slices;
  fingerprint(): unknown;
}

/** The depth-first search had no more parts than this, and gave each at least so many ways to begin a tour. */
const SEARCH = { mostParts: 1024, openingsAPart: 24 };

/** The parts took turns at the openings. */
function openingsOf(bitboard: BitboardInstance, first: number, { index, count }: Shard): (readonly number[])[] {
  const [parts, onward] = [Math.min(count, SEARCH.mostParts), onwardIn(bitboard)];
  const inKernelOrder = (a: number, b: number): number => vertexAt(bitboard.graph, a) - vertexAt(bitboard.graph, b);
  let openings = [[first]];
  for (
    let length = 1;
    parts > 1 && openings.length < SEARCH.openingsAPart * parts && 2 * length < bitboard.bodyLength;
    length++
  )
    openings = openings.flatMap((opening) =>
      onward(opening)
        .toSorted(inKernelOrder)
        .map((next) => [...opening, next]),
    );
  return openings.filter((_, at) => at % parts === index);
}

const rangeOf = (sublisting: Sublisting, { index, count }: Shard, budget: Budget): MarkRange => [
  markOf(sublisting, index / count, budget),
  markOf(sublisting, (index + 1) / count, budget),
];

/** The same sublisting, but its range is `[index, count]`: a part as format 1 cut it. Its layout holds the fingerprint. */
export function asFormat1(
  instance: Instance,
  request: ListRequest,
  sublisting: Sublisting,
  cutter?: Cutter,
): Sublisting {
  const layout = sublisting.layout();
  const inParts = (list: Format1Task["list"], fingerprint: () => unknown): Sublisting => ({
    ...sublisting,
    list: (budget, range) => list(budget, { index: range?.[0][0] ?? 0, count: range?.[1][0] ?? 1 }),
    layout: () => ({ ...layout, fingerprint: fingerprint() }),
  });
  const byMarks: Format1Task["list"] = (budget, part) => sublisting.list(budget, rangeOf(sublisting, part, budget));

  if (layout.method === "search") {
    const bitboard = onBitboard(instance);
    const orbit = orbitOf(bitboard, layout as SearchLayout);
    const first = bitboard.graph.squareOf[orbit.first];
    return inParts(
      (_, part) =>
        canonicalOnly(listOpenings(bitboard, orbit, request, openingsOf(bitboard, first, part)), request.classes),
      () => [orbit.first, members(orbit.lasts), orbit.operations.length],
    );
  }
  if (layout.method === "numbering") {
    const list: Format1Task["list"] = (_, { index, count }) => {
      const slices = new NumberingSearch(instance, request)
        .begin({ interval: [index / count, (index + 1) / count] })
        .slices();
      return request.undirected ? canonicalOnly(filterTours(slices, forwardTest(instance)), request.classes) : slices;
    };
    return inParts(list, () => null);
  }
  if (layout.method === "join") {
    return inParts(byMarks, () => {
      const { cut } = cutOf(onBitboard(instance), layout as JoinLayout, cutter);
      const mark = sublisting.markAt(1 / 3, new Budget());
      const { first, last } = cut.problem;
      const third = mark.length > 0 && { values: mark.slice(0, -1), slice: mark.at(-1) };
      return [first, last, (layout as JoinLayout).images.length, [...cut.sides], third];
    });
  }
  const { squares, coreSize } = layout as WindowLayout;
  return inParts(byMarks, () => (layout.method === "window" ? { squares, coreSize } : null));
}

export function toTask(sublisting: Sublisting): Format1Task {
  return {
    list: (budget, { index, count }) => sublisting.list(budget, [[index], [count]]),
    fingerprint() {
      const layout = sublisting.layout() as Layout & { fingerprint?: unknown; inner?: { fingerprint: unknown } };
      return (layout.inner ?? layout).fingerprint;
    },
  };
}

/** The sublistings of any lister, with format 1's parts; those of a quotient too. */
export function format1Sublistings(instance: Instance, request: ListRequest, method?: string): Sublisting[] {
  if (instance.features.includes("symmetry"))
    return [...symmetricLister({ ...ANY_LISTER, split: format1Sublistings }).split(instance, request)];
  const lister = listerNamed(method) ?? listerFor(instance, request);
  return Array.from(lister.split(instance, request), (sublisting) => asFormat1(instance, request, sublisting));
}
