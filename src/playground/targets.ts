// The searches that improve as they run: the best tour and the longest path. They run in the worker.
import { bestTour, type FindResult, longestPath, type ParsedGraph, type Problem, type Square } from "../index.js";
import type { Target } from "./scene.js";

/** The best that a search has so far. */
export interface Standing {
  readonly status: "found";
  readonly squares: readonly Square[];
  readonly value: number;
  readonly bound: number;
  readonly proven: boolean;
}

export const isPathTarget = (target: Target | undefined): boolean => target === "longest" || target === "uncrossed";

export function searchFor(
  problem: Problem,
  target: Target,
  { timeoutMs, weights = [] }: { timeoutMs: number; weights?: ParsedGraph["weights"] },
  report: (standing: Standing) => void,
): Standing | Exclude<FindResult, { status: "found" }> {
  function standingOf({
    bound,
    proven,
    ...found
  }: { bound: number; proven: boolean } & (
    | { squares: Square[] }
    | { tour: { squares: readonly Square[] }; value: number }
  )): Standing {
    const { squares } = "tour" in found ? found.tour : found;
    return { status: "found", squares, value: "value" in found ? found.value : squares.length, bound, proven };
  }
  const options = { timeoutMs, onImprove: (found: Parameters<typeof standingOf>[0]) => report(standingOf(found)) };
  const [side, cost] = target.split("-") as [string, "crossings" | "turns"];
  const aim =
    target === "lightest" ? { minimize: { weights } } : side === "fewest" ? { minimize: cost } : { maximize: cost };
  const result = isPathTarget(target)
    ? longestPath(problem, { ...options, uncrossed: target === "uncrossed" })
    : bestTour(problem, { ...options, ...aim });
  return result.status === "found" ? standingOf(result) : result;
}
