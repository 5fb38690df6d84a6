// The tables alone would as soon have several short cycles as one long one, and where weights are distances the short
// ones are much cheaper. This finds sets of vertices that the cheap rows hardly leave, so that a table can ask them to.

import type { PricedGraph } from "./priced-graph.js";
import type { Relaxation } from "./relaxation.js";

/** A cycle leaves every set by at least 2 edges. A set is reported if the chances of those that leave add up to less than this. */
const TOO_FEW = 1.7;

/** For each such set, the edges that leave it and are not ruled out. Sets are grown along the likeliest edges first. */
export function narrowCuts({ edges, size }: PricedGraph, { values, odds }: Relaxation): number[][] {
  const chanceOf = (edge: number): number => (values[edge] === 1 ? 1 : odds[edge] / (1 + odds[edge]) || 0);
  const live = [...edges.keys()].filter((edge) => values[edge] !== 0).sort((a, b) => chanceOf(b) - chanceOf(a));
  const setOf = Array.from({ length: size }, (_, vertex) => vertex);
  const cuts = new Map<string, number[]>();
  for (const joining of live) {
    const [set, other] = edges[joining].map((vertex) => setOf[vertex]);
    if (set === other) continue;
    for (let vertex = 0; vertex < size; vertex++) if (setOf[vertex] === other) setOf[vertex] = set;
    const cut = live.filter((edge) => (setOf[edges[edge][0]] === set) !== (setOf[edges[edge][1]] === set));
    if (cut.length > 0 && cut.reduce((sum, edge) => sum + chanceOf(edge), 0) < TOO_FEW) cuts.set(String(cut), cut);
  }
  return [...cuts.values()];
}
