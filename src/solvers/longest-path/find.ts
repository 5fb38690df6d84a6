import { only } from "../../graph/bitboard.js";
import { fitsBitboard, lastsFrom, onBitboard, writeTour } from "../../instance/bitboard-instance.js";
import { tourLength } from "../../instance/instance.js";
import type { Finder } from "../solver.js";
import { PathFinder } from "./path-finder.js";

/**
 * Finds a tour of up to 64 squares, as a path through every square. From each possible first square it tries
 * Warnsdorff's rule, and then an exact search. That search turns back when a flow shows that the squares cannot all get
 * their moves, even if separate loops were allowed.
 */
export const longestPath: Finder = {
  fits: (instance) => fitsBitboard(instance) && instance.graph.colouring !== undefined,
  find(instance, options, budget) {
    const bitboard = onBitboard(instance);
    const { body, bodyLength } = bitboard;
    const finder = new PathFinder(bitboard, options, budget);
    let untried = body;
    for (const first of bitboard.firsts) {
      const lasts = lastsFrom(bitboard, first) & untried;
      if (lasts === 0n) continue;
      const path = finder.hamiltonianPath(body, first, lasts, bodyLength);
      if (path === "unknown") return path;
      if (path !== "none") {
        const indices = instance.graph.newIndices(tourLength(instance));
        writeTour(bitboard, path, 0, indices, 0);
        return indices;
      }
      if (instance.reversible) untried ^= only(first);
    }
    return "none";
  },
};
