// Of the paths that symmetry and reversal make alike, only one needs to be searched for. The paths from a1 to b1 of a
// square board, say, give those from h1 to g1 by reflection, and those from b1 to a1 by reversal.
//
// An operation is a symmetry, with or without reversal. Of the pairs of ends that operations take to each other, only
// the least is searched. Its paths are written once for each of those pairs, so every tour is written exactly once.

import type { BitboardGraph, VertexSet } from "../graph/bitboard.js";
import { MAX_VERTICES, members, only, vertexAt } from "../graph/bitboard.js";
import type { Symmetry } from "../graph/types.js";
import type { BitboardInstance } from "./bitboard-instance.js";
import { lastsFrom } from "./bitboard-instance.js";
import { automorphisms } from "./instance.js";

export interface Operation {
  readonly symmetry: Symmetry;
  /** Each vertex's image. */
  readonly mapping: Uint8Array;
  readonly reversed: boolean;
}

/** The paths from `first` to any of `lasts`. Each path gives one tour for each operation; the identity is first. */
export interface EndOrbit {
  readonly first: number;
  readonly lasts: VertexSet;
  readonly operations: readonly Operation[];
}

export function operationOf(graph: BitboardGraph, symmetry: Symmetry): Operation {
  const mapping = new Uint8Array(MAX_VERTICES);
  for (const vertex of graph.vertices) mapping[vertex] = vertexAt(graph, symmetry(graph.squareOf[vertex]));
  return { symmetry, mapping, reversed: false };
}

/** An operation as JSON. */
export type OperationData = readonly [kind: number, reversed: boolean];

export const toOperationData = ({ symmetry, reversed }: Operation): OperationData => [symmetry.kind, reversed];

export function operationsOf({ instance, graph }: BitboardInstance, data: readonly OperationData[]): Operation[] {
  const symmetries = instance.whole.symmetries();
  return data.map(([kind, reversed]) => ({
    ...operationOf(graph, symmetries.find((symmetry) => symmetry.kind === kind) as Symmetry),
    reversed,
  }));
}

/** Without `useSymmetry`, the only operation is reversal. */
export function* endOrbits(bitboard: BitboardInstance, undirected: boolean, useSymmetry = true): Generator<EndOrbit> {
  const { instance, graph } = bitboard;
  const { anchor, reversible } = instance;
  const group = automorphisms(instance, anchor === undefined ? undefined : [anchor])
    .slice(0, useSymmetry ? undefined : 1)
    .map((symmetry) => operationOf(graph, symmetry));
  const directions = reversible ? [false, true] : [false];
  const operations = directions.flatMap((reversed) => group.map((operation) => ({ ...operation, reversed })));
  const covered = new Set<number>();

  for (const first of bitboard.firsts) {
    // Lasts that call for the same operations share one search.
    const orbits = new Map<number, EndOrbit>();
    for (const last of members(lastsFrom(bitboard, first))) {
      let chosen = 0;
      for (const [place, { mapping, reversed }] of operations.entries()) {
        const [from, to] = reversed ? [mapping[last], mapping[first]] : [mapping[first], mapping[last]];
        if (covered.has(from * MAX_VERTICES + to)) continue;
        covered.add(from * MAX_VERTICES + to);
        if (undirected && reversible) covered.add(to * MAX_VERTICES + from);
        chosen |= 1 << place;
      }
      if (chosen === 0) continue;
      const lasts = (orbits.get(chosen)?.lasts ?? 0n) | only(last);
      orbits.set(chosen, { first, lasts, operations: operations.filter((_, place) => chosen & (1 << place)) });
    }
    yield* orbits.values();
  }
}
