import type { Instance } from "../../instance/instance.js";
import { compile } from "../../instance/instance.js";
import type { Find, Finder } from "../solver.js";
import { isTour } from "../solver.js";
import { DIRECTED, splitOf } from "./split-graph.js";

/** The instance without its one-way moves: its tours are those of the given one that make no such move. */
export const twoWayPartOf = (instance: Instance): Instance =>
  compile({
    ...instance,
    whole: instance.whole.withoutEdges(instance.barred.arcs),
    rules: instance.rules.filter(({ barred }) => !barred),
  });

/** Where one-way moves are few, a tour can usually do without them, and then any method can find it. */
export const twoWayFinder = (find: Find): Finder => ({
  honours: "all",
  needs: "oneWay",
  find(instance, options, budget) {
    const finding = find(twoWayPartOf(instance), options, budget.limitedTo(64 + instance.graph.vertexCount / 100));
    return isTour(finding) ? finding : "unknown";
  },
});

/** The split graph has a list for each vertex, and so takes about a kilobyte a square. */
const MOST_SPLIT = 1_000_000;

export const directedFinder = (find: Find): Finder => ({
  ...DIRECTED,
  fits: ({ graph }) => graph.vertexCount > 1 && graph.vertexCount <= MOST_SPLIT,
  find(instance, options, budget) {
    if (budget.isSpent()) return "unknown";
    const split = splitOf(instance);
    const finding = find(split.instance, options, budget);
    // A reason would speak of entries and exits, which the caller does not know.
    return isTour(finding) ? split.join(finding) : finding === "unknown" ? finding : "none";
  },
});
