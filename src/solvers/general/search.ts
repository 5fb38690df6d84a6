// The fallback for a rule that no faster method handles: plain backtracking, on any graph. It extends a path one vertex
// at a time, and turns back as soon as the path breaks a rule or cuts off a vertex.

import type { Indices } from "../../graph/types.js";
import type { Instance } from "../../instance/instance.js";
import { placeOfStep } from "../../instance/instance.js";
import { judgeOf } from "../../instance/violation.js";
import { canonicalOnly, forwardTest, inBatches } from "../batch.js";
import type { Lister, ListRequest, Sublisting } from "../lister.js";
import type { MarkRange, Onward } from "../marks.js";
import { EVERYTHING, pathMarkAt, pathsIn } from "../marks.js";
import type { Finder, Solver } from "../solver.js";

/** A slice of work is this many vertices added to the path. */
const SLICE_NODES = 5000;

/** The most vertices that the search takes: each step uses stack, and time in proportion to the path's length. */
export const MOST_WALKED = 2500;

/** The vertices that every tour begins with. A cycle begins on its anchor, unless an end or a rule puts that later. */
function rootOf(instance: Instance): readonly number[] {
  const { opening, anchor } = instance;
  return anchor !== undefined && placeOfStep(instance, 0) === 0 && !instance.startsAnywhere ? [anchor] : opening;
}

function onwardIn({ whole }: Instance): Onward {
  return (path) =>
    (path.length > 0 ? whole.neighbours(path[path.length - 1]) : whole.vertices()).filter(
      (next) => !path.includes(next),
    );
}

/** The tours that begin with `opening`. It yields `undefined` after each slice of work. */
function* toursAfter(instance: Instance, opening: readonly number[]): Generator<Indices | undefined> {
  const { whole, closed } = instance;
  const judge = judgeOf(instance);
  const neighbours = new Map(whole.vertices().map((vertex) => [vertex, whole.neighbours(vertex)]));
  const visited = new Set(opening);
  const path = [...opening];
  const exitsOf = (vertex: number): number[] =>
    (neighbours.get(vertex) as number[]).filter((next) => !visited.has(next));
  let nodes = 0;

  function* extend(): Generator<Indices | undefined> {
    if (++nodes % SLICE_NODES === 0) yield undefined;
    const [here, left] = [path[path.length - 1], whole.vertexCount - path.length];
    if (left === 0) {
      if (!closed || whole.isMove(here, path[0])) yield whole.newIndices(path.length).map((_, at) => path[at]);
      return;
    }
    if (closed && path.length > 0 && exitsOf(path[0]).length === 0) return;
    // Warnsdorff's order: the vertex with the fewest exits first.
    const choices = (path.length > 0 ? exitsOf(here) : whole.vertices())
      .map((next) => ({ next, exits: exitsOf(next).length }))
      .sort((a, b) => a.exits - b.exits);
    if (left > 1 && choices[0]?.exits === 0) return;
    for (const { next } of choices) {
      path.push(next);
      visited.add(next);
      if (!judge(path, path.length - 1)) yield* extend();
      visited.delete(next);
      path.pop();
    }
  }
  if (!judge(path, 0)) yield* extend();
}

function sublistingOf(instance: Instance, { undirected, classes }: ListRequest): Sublisting {
  const [root, onward, isForward] = [rootOf(instance), onwardIn(instance), forwardTest(instance)];
  function* tours(range: MarkRange): Generator<Indices | undefined> {
    for (const opening of pathsIn(range, root, onward)) {
      for (const tour of toursAfter(instance, opening)) if (!tour || !undirected || isForward(tour, 0)) yield tour;
    }
  }
  return {
    list: (_, range = EVERYTHING) => canonicalOnly(inBatches(instance, true, tours(range)), classes),
    markAt: (share) => pathMarkAt(share, root, onward),
    layout: () => ({ method: "general" }),
  };
}

const GENERAL: Solver = {
  honours: "all",
  fits: ({ features, graph }) => features.length > 0 && graph.vertexCount <= MOST_WALKED,
};

export const generalLister: Lister = {
  ...GENERAL,
  name: "general",
  usesKernel: false,
  split: (instance, request) => [sublistingOf(instance, request)],
  restore: sublistingOf,
};

export const generalFinder: Finder = {
  ...GENERAL,
  find(instance, _, budget) {
    if (budget.isSpent()) return "unknown";
    for (const tour of toursAfter(instance, rootOf(instance))) {
      if (tour) return tour;
      if (budget.isSpent()) return "unknown";
    }
    return "none";
  },
};
