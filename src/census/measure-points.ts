// The shape of a tour of a named graph whose vertices have points.

import type { Edge } from "../graph/edge-set.js";
import { edgesAlong } from "../graph/edge-set.js";
import type { Point } from "../graph/plane.js";
import { angleAt, crossingFinder, isTurn } from "../graph/plane.js";
import type { Turn } from "./by-turns.js";

export function measureAt(
  points: readonly Point[],
  path: readonly number[],
  closed: boolean,
): { crossings: number; turns: Turn[]; turnCount: number } {
  const edges: Edge[] = edgesAlong(closed ? [...path, path[0]] : path);
  const crossersOf = crossingFinder(points, edges);
  const counts = new Map<number, number>();
  let turnCount = 0;
  for (const [at, [from, corner]] of edges.slice(0, closed ? undefined : -1).entries()) {
    const [a, b, c] = [from, corner, edges[(at + 1) % edges.length][1]].map((vertex) => points[vertex]);
    const angle = angleAt(a, b, c);
    counts.set(angle, (counts.get(angle) ?? 0) + 1);
    turnCount += Number(isTurn(a, b, c));
  }
  return {
    crossings: edges.reduce((sum, _, edge) => sum + crossersOf(edge).length, 0) / 2,
    turns: Array.from(counts, ([angle, count]) => ({ angle, count })).sort((a, b) => a.angle - b.angle),
    turnCount,
  };
}
