import { fitsBitboard } from "../../problem/bitboard-instance.js";
import { tourAlong } from "../../problem/instance.js";
import { unlessSpent } from "../../runtime/budget.js";
import type { Finder } from "../solver.js";

/** Finds a tour where the other finders cannot, because they need two colours: plain backtracking in Warnsdorff's order. */
export const backtracking: Finder = {
  honours: ["required edges", "removed edges", "odd cycles", "another piece"],
  fits: (instance) => fitsBitboard(instance) && !instance.graph.colouring,
  find(instance, _, budget) {
    const { graph, anchor, lasts, required } = instance;
    const path: number[] = [];
    const free = (vertices: readonly number[]): number[] => vertices.filter((vertex) => !path.includes(vertex));
    const isFinished = (last: number): boolean =>
      anchor === undefined
        ? (lasts?.includes(last) ?? true)
        : graph.neighbours(anchor).includes(last) && required.at(anchor).every((at) => at === path[1] || at === last);

    function extend(vertex: number): boolean {
      budget.tick(64);
      path.push(vertex);
      if (path.length === graph.vertexCount && isFinished(vertex)) return true;
      const forced = vertex === anchor ? [] : free(required.at(vertex));
      const moves = forced.length > 0 ? forced.slice(0, 2 - forced.length) : free(graph.neighbours(vertex));
      const onward = (next: number): number => free(graph.neighbours(next)).length;
      if (moves.sort((a, b) => onward(a) - onward(b)).some(extend)) return true;
      path.pop();
      return false;
    }

    const first = anchor ?? instance.first;
    return unlessSpent(() =>
      (first === undefined ? graph.vertices() : [first]).some(extend) ? tourAlong(instance, path) : "none",
    );
  },
};
