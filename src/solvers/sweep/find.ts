import { Drawing } from "../../instance/drawing.js";
import { unlessSpent } from "../../runtime/budget.js";
import { Random } from "../../runtime/random.js";
import type { Finder } from "../solver.js";
import { smallDiagramOf } from "./counted-diagram.js";

/** Past this, even choosing an order is not cheap. */
const MOST_VERTICES = 3000;

/**
 * Finds a tour of a narrow graph or proves that it has none, if its sweep has at most `mostStates` states. A search can
 * take very long to refute such a graph, since it meets the same bottleneck again below each earlier choice.
 */
export const sweepFinder = (mostStates: number): Finder => ({
  honours: ["through"],
  fits: ({ graph: { vertexCount } }) => vertexCount > 1 && vertexCount <= MOST_VERTICES,
  find: (instance, { seed = 0 }, budget) =>
    unlessSpent(() => {
      budget.check();
      const diagram = smallDiagramOf(instance, mostStates, budget);
      if (!diagram?.total) return diagram ? "none" : "unknown";
      const [drawing, random] = [new Drawing(instance), new Random(seed)];
      diagram.draw(random.bigBelow(diagram.total), drawing);
      return drawing.toTour(random);
    }),
});
