// How 0.2.0 cut each lister's work into parts. It stored only how many there were, and a fingerprint of the rest.

import { gridOf } from "../../board/board-graph.js";
import type { Shard } from "../../input/options.js";
import { fitsBitboard, onBitboard } from "../../instance/bitboard-instance.js";
import type { Instance } from "../../instance/instance.js";
import { Budget } from "../../runtime/budget.js";
import { canonicalOnly, filterTours, forwardTest } from "../../solvers/batch.js";
import type { Layout, ListRequest, Sublisting } from "../../solvers/lister.js";
import { markOf } from "../../solvers/lister.js";
import type { MarkRange } from "../../solvers/marks.js";
import { FIRST_MARK } from "../../solvers/marks.js";
import { codingOf } from "../../solvers/meet-in-the-middle/coding.js";
import { fitsJoin } from "../../solvers/meet-in-the-middle/joiner.js";
import type { Cutter, JoinLayout } from "../../solvers/meet-in-the-middle/list.js";
import { cutOf } from "../../solvers/meet-in-the-middle/list.js";
import type { WindowLayout } from "../../solvers/meet-in-the-middle/list-by-window.js";
import { outlinesOf } from "../../solvers/meet-in-the-middle/subproblems.js";
import { windowOf } from "../../solvers/meet-in-the-middle/window.js";
import { NumberingSearch } from "../../solvers/numbering/search.js";
import { symmetricLister } from "../../solvers/quotient/list.js";
import { ANY_LISTER, listerNamed } from "../../tours/listers.js";
import { depthFirstTasks } from "./depth-first.js";
import type { Format1Task } from "./task.js";
import { treeSublisting } from "./tree.js";

const rangeOf = (sublisting: Sublisting, { index, count }: Shard, budget: Budget): MarkRange => [
  markOf(sublisting, index / count, budget),
  markOf(sublisting, (index + 1) / count, budget),
];

/** A task in the form that a quotient can lift. Its range is `[[index], [count]]`, and its layout holds the fingerprint. */
const toSublisting = ({ list, fingerprint }: Format1Task): Sublisting => ({
  list: (budget, range) => list(budget, { index: range?.[0][0] ?? 0, count: range?.[1][0] ?? 1 }),
  markAt: () => FIRST_MARK,
  layout: () => ({ method: "", fingerprint: fingerprint() }),
});

/** The same sublisting, in the parts that format 1 cut it into. */
export function asFormat1(
  instance: Instance,
  request: ListRequest,
  sublisting: Sublisting,
  cutter?: Cutter,
): Sublisting {
  const layout = sublisting.layout();
  const byMarks: Format1Task["list"] = (budget, part) => sublisting.list(budget, rangeOf(sublisting, part, budget));

  if (layout.method === "numbering") {
    const list: Format1Task["list"] = (_, { index, count }) => {
      const slices = new NumberingSearch(instance, request)
        .begin({ interval: [index / count, (index + 1) / count] })
        .slices();
      return request.undirected ? canonicalOnly(filterTours(slices, forwardTest(instance)), request.classes) : slices;
    };
    return toSublisting({ list, fingerprint: () => null });
  }
  if (layout.method === "join") {
    const fingerprint = (): unknown => {
      const { cut } = cutOf(onBitboard(instance), layout as JoinLayout, cutter);
      const mark = sublisting.markAt(1 / 3, new Budget());
      const { first, last } = cut.problem;
      const third = mark.length > 0 && { values: mark.slice(0, -1), slice: mark.at(-1) };
      return [first, last, (layout as JoinLayout).images.length, [...cut.sides], third];
    };
    return toSublisting({ list: byMarks, fingerprint });
  }
  const { squares, coreSize } = layout as WindowLayout;
  return toSublisting({
    list: byMarks,
    fingerprint: () => (layout.method === "window" ? { squares, coreSize } : null),
  });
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

/** Whether any of the first few subproblems had enough tours for the join. */
function wasWorthJoining(instance: Instance): boolean {
  const bitboard = onBitboard(instance);
  if (bitboard.bodyLength < 33 || !fitsJoin(instance) || gridOf(instance.graph)?.surface !== "plane") return false;
  const outlines = [...outlinesOf(bitboard, { undirected: true }, codingOf(bitboard).isSymmetric)];
  return outlines.slice(0, 4).some((outline) => {
    const { estimated, cut } = cutOf(bitboard, outline);
    const patternBits = cut.digits.reduce((sum, { least, most }) => sum + (most - least > 1 ? 1.6 : 1), 0);
    return estimated.bits >= 7 + 0.35 * patternBits + 0.4 * (32 - Math.clz32(outlines.length - 1));
  });
}

/** The method that was chosen for a quotient, which a checkpoint does not name. */
function methodFor(instance: Instance): string {
  if (instance.features.length > 0) return "numbering";
  if (fitsBitboard(instance)) return wasWorthJoining(instance) ? "join" : "search";
  return fitsJoin(instance) && windowOf(instance) ? "window" : "tree";
}

/** The sublistings of any lister, with format 1's parts; those of a quotient too. */
export function format1Sublistings(instance: Instance, request: ListRequest, method?: string): Sublisting[] {
  if (instance.features.includes("symmetry"))
    return [...symmetricLister({ ...ANY_LISTER, split: format1Sublistings }).split(instance, request)];
  const name = method ?? methodFor(instance);
  if (name === "search") return depthFirstTasks(instance, request).map(toSublisting);
  const sublistings = listerNamed(name)?.split(instance, request) ?? [treeSublisting(instance, request)];
  return Array.from(sublistings, (sublisting) => asFormat1(instance, request, sublisting));
}
