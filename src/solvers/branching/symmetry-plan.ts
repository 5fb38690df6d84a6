// Chooses the symmetries that a search uses, and the orbits that it settles first. Each way to settle an orbit costs a
// start of the kernel, so a small problem makes do with small orbits, and so with fewer symmetries. The choice is made
// in integers, so that shards made on different machines fit together.

import type { CycleGraph, Mapping } from "./cycle-graph.js";
import type { Paths } from "./paths.js";

export interface SymmetryPlan {
  /** The kinds of the symmetries, which form a group. */
  readonly kinds: readonly number[];
  readonly orbits: readonly (readonly number[])[];
}

export const NO_SYMMETRY: SymmetryPlan = { kinds: [0], orbits: [] };

/** The first few orbits need only be affordable one by one. Each later one must be so together with those before it. */
const ORBITS = { singly: 2, most: 4 };
/** Roughly, the number of cycles doubles for each so much slack in all the vertices. */
const SLACK_A_BIT = 6;
/** Each way to settle an orbit should have about 2 to this power cycles below it. */
const BITS_BELOW = 9;

/** The orbits whose edges can be chosen in more than one way, those with the fewest ways first. */
function orbitsOf(paths: Paths, mappings: readonly Mapping[]): { vertices: number[]; bits: number }[] {
  const orbits: { vertices: number[]; bits: number }[] = [];
  for (let vertex = 0; vertex < paths.degrees.length && mappings.length > 1; vertex++) {
    if (paths.isSettled(vertex) || mappings.some((mapping) => mapping[vertex] < vertex)) continue;
    const vertices = [...new Set(mappings.map((mapping) => mapping[vertex]))];
    const moves = Math.min(16, paths.slacks[vertex] + 2 - paths.degrees[vertex]);
    const ways = paths.degrees[vertex] === 1 ? moves : (moves * (moves - 1)) / 2;
    orbits.push({ vertices, bits: (vertices.length * (31 - Math.clz32(ways * ways * ways * ways))) / 4 });
  }
  return orbits.sort((a, b) => a.bits - b.bits);
}

/** The paths must hold just the edges that every cycle has. */
export function planFor(graph: CycleGraph, paths: Paths): SymmetryPlan {
  let symmetries = graph.symmetries;
  let slack = 0;
  for (let at = 0; at < paths.visibleCount; at++) slack += paths.slacks[paths.order[at]];
  const isAffordable = (bits: number): boolean => bits <= slack / SLACK_A_BIT - BITS_BELOW;
  const orbitsNow = (): ReturnType<typeof orbitsOf> =>
    orbitsOf(
      paths,
      symmetries.map(({ mapping }) => mapping),
    );
  let orbits = orbitsNow();
  if (!graph.hasDummy && orbits.length > 0 && !isAffordable(orbits[0].bits)) {
    // Keep the largest group that has two of the orbit's vertices as an orbit.
    const [one, ...others] = orbits[0].vertices;
    const groups = others.map((other) =>
      symmetries.filter(({ mapping }) =>
        [one, other].every((vertex) => mapping[vertex] === one || mapping[vertex] === other),
      ),
    );
    symmetries = groups.sort((a, b) => b.length - a.length)[0] ?? symmetries;
    orbits = orbitsNow();
  }
  const bitsUpTo = (place: number): number => orbits.slice(0, place + 1).reduce((sum, { bits }) => sum + bits, 0);
  const chosen = orbits
    .slice(0, ORBITS.most)
    .filter(({ bits }, place) => isAffordable(place < ORBITS.singly ? bits : bitsUpTo(place)))
    .map(({ vertices }) => vertices);
  // A path's ends always come first, since a pair of the wrong colours would not show as a dead end until far below.
  const all = graph.hasDummy ? [[graph.root], ...chosen.filter(([vertex]) => vertex !== graph.root)] : chosen;
  return all.length > 0 ? { kinds: symmetries.map(({ kind }) => kind), orbits: all } : NO_SYMMETRY;
}
