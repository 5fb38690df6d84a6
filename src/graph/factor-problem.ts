import type { Edge } from "./edge-set.js";
import { EdgeSet } from "./edge-set.js";

/**
 * Asks for an f-factor: a choice of edges that gives each vertex as many as it needs. A Hamiltonian path is one in
 * which the ends need one edge and the rest two, and that has no cycle.
 */
export interface FactorProblem {
  /** How many more edges each vertex needs, besides its fixed ones. */
  readonly needs: Uint8Array;
  /** Those to choose from. */
  readonly edges: readonly Edge[];
  /** Those already chosen. */
  readonly fixed: readonly Edge[];
}

/** `degrees` count the fixed edges, and no vertex may have too many of those. */
export function withFixedEdges(degrees: Uint8Array, edges: readonly Edge[], fixed: readonly Edge[]): FactorProblem {
  if (fixed.length === 0) return { needs: degrees, edges, fixed };
  const needs = degrees.slice();
  for (const edge of fixed) for (const vertex of edge) needs[vertex]--;
  const taken = new EdgeSet(fixed);
  return { needs, edges: edges.filter(([a, b]) => needs[a] > 0 && needs[b] > 0 && !taken.has(a, b)), fixed };
}
