// Chooses the cut on a board of up to 64 squares. Format 1 checkpoints store no cut, so src/node/format-1/ relies on
// the exact choices made by `expectedWork` and `balancedCost`.
import { requireGrid } from "../../board/board-graph.js";
import { MOST_PORTS } from "../../engine/join.js";
import { MAX_VERTICES } from "../../graph/bitboard.js";
import type { BitboardInstance } from "../../instance/bitboard-instance.js";
import type { PathProblem } from "./cut.js";
import { Cut, degreesOf } from "./cut.js";

/**
 * The cost of a cut. `share` is side 0's share of the edges, and `bits` the base-2 logarithm of the estimated number of
 * paths. `isBetweenLines` is whether the cut runs between two lines of edges' midpoints, and not through one.
 */
export type CutCost = (patterns: number, share: number, bits: number, isBetweenLines: boolean) => number;

// These were measured on 6x8 and 8x8.
const COST_OF_A_PATTERN = 0.7;
const PATTERNS_FOR_EACH_WITH_TOURS = 50;
const MOST_IMBALANCE = 0.05;

/** The base-2 logarithm of the work of finding all halves, rounded so that every JavaScript engine chooses alike. */
export const expectedWork = (patterns: number, share: number, bits: number): number => {
  if (patterns === Infinity) return Infinity;
  const withTours = Math.max(1, patterns / PATTERNS_FOR_EACH_WITH_TOURS);
  const toursEach = Math.max(1, 2 ** bits / withTours);
  const work = COST_OF_A_PATTERN * patterns + withTours * (toursEach ** share + toursEach ** (1 - share));
  return Math.round(64 * Math.log2(work)) / 64;
};

/** A lopsided cut has few patterns, but about one half for each tour, so it is taken only if no other cut fits. */
export const balancedCost: CutCost = (patterns, share, bits) =>
  expectedWork(patterns, share, bits) + (Math.abs(share - 0.5) > MOST_IMBALANCE ? 64 : 0);

/** Only a cut with `isBetweenLines` can have a mirror, which halves the work and so makes up for more imbalance. */
export const mirroredCost: CutCost = (patterns, share, bits, isBetweenLines) =>
  isBetweenLines && Math.abs(share - 0.5) <= 2 * MOST_IMBALANCE
    ? expectedWork(patterns, share, bits)
    : 64 + balancedCost(patterns, share, bits, false);

/** Sweeps a line along each axis, and takes the place that costs least. */
export function straightCut(
  { instance, graph }: BitboardInstance,
  problem: PathProblem,
  bits: number,
  costOf: CutCost,
): Cut {
  const { width } = requireGrid(instance.graph);
  const { needs } = problem;
  const edges = [...problem.edges, ...problem.fixed];
  const sumsOf = (place: (square: number) => number): number[] =>
    edges.map(([a, b]) => place(graph.squareOf[a]) + place(graph.squareOf[b]));
  const ranks = sumsOf((square) => Math.floor(square / width));
  const files = sumsOf((square) => square % width);
  let best = { cost: Infinity, beyond: [] as number[] };
  for (const [major, minor] of [
    [ranks, files],
    [files, ranks],
  ]) {
    const order = [...edges.keys()].sort((a, b) => major[a] - major[b] || minor[a] - minor[b]);
    const [free, all] = [problem.edges, edges].map((some) =>
      degreesOf(some, new Uint8Array(edges.length), MAX_VERTICES),
    );
    for (let kept = edges.length; kept > 0; kept--) {
      const cost = costOf(
        patternCount(free, all, needs),
        kept / edges.length,
        bits,
        major[order[kept - 1]] !== major[order[kept]],
      );
      if (cost <= best.cost) best = { cost, beyond: order.slice(kept) };
      for (const [near, far] of order[kept - 1] < problem.edges.length ? [free, all] : [all]) {
        for (const vertex of edges[order[kept - 1]]) {
          near[vertex]--;
          far[vertex]++;
        }
      }
    }
  }
  const sides = new Uint8Array(edges.length);
  for (const edge of best.beyond) sides[edge] = 1;
  return new Cut(problem, sides);
}

/**
 * Bounds the number of patterns, from the degrees on each side: first of the free edges, then of all edges. Infinity if
 * more vertices touch both sides than the kernel has ports.
 */
function patternCount([near, far]: readonly Uint8Array[], all: readonly Uint8Array[], needs: Uint8Array): number {
  let patterns = 1;
  let ports = 2;
  for (let vertex = 0; vertex < MAX_VERTICES; vertex++) {
    if (all[0][vertex] === 0 || all[1][vertex] === 0) continue;
    patterns *= Math.max(1, Math.min(needs[vertex], near[vertex]) - Math.max(0, needs[vertex] - far[vertex]) + 1);
    ports++;
  }
  return ports > MOST_PORTS ? Infinity : patterns;
}
