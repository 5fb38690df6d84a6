// Of the cycles that a graph's symmetries make alike, only one need be found. The search first settles the edges of a
// few vertices that the symmetries move among themselves, an _orbit_, such as a board's corners. If some symmetry turns
// those edges into a lesser set, the search turns back. Otherwise every cycle below is written once for each different
// image of the edges. Where the edges are their own image, another orbit is settled too.

import type { CycleGraph, Mapping } from "./cycle-graph.js";
import type { Paths } from "./paths.js";
import type { SymmetryPlan } from "./symmetry-plan.js";

export class SymmetryBreaking {
  readonly plan: SymmetryPlan;
  /** A symmetry is a place in this list. The identity is first. */
  readonly mappings: readonly Mapping[];
  private readonly inverses: readonly Mapping[];
  private readonly all: readonly number[];

  constructor({ symmetries }: CycleGraph, plan: SymmetryPlan) {
    this.plan = plan;
    this.mappings = symmetries.filter(({ kind }) => plan.kinds.includes(kind)).map(({ mapping }) => mapping);
    this.all = this.mappings.map((_, symmetry) => symmetry);
    this.inverses = this.mappings.map((mapping) => {
      const inverse = mapping.slice();
      for (let vertex = 0; vertex < mapping.length; vertex++) inverse[mapping[vertex]] = vertex;
      return inverse;
    });
  }

  /** The vertex that a symmetry takes to this one. */
  sourceOf(symmetry: number, vertex: number): number {
    return this.inverses[symmetry][vertex];
  }

  /**
   * The next vertex to settle; or, once all are, the symmetries under which to write the cycles below; or undefined if
   * those cycles are written as the images of others.
   */
  examine(paths: Paths): number | readonly number[] | undefined {
    const { all, inverses } = this;
    const { orbits } = this.plan;
    const { exits } = paths;
    let ties = (1 << all.length) - 2;
    let done = 0;
    while (done < orbits.length && (done === 0 || ties !== 0)) {
      const orbit = orbits[done++];
      for (let symmetry = 1; symmetry < all.length; symmetry++) {
        for (let at = 0; at < orbit.length && (ties >> symmetry) & 1; at++) {
          if (!paths.isSettled(orbit[at]) || !paths.isSettled(inverses[symmetry][orbit[at]])) break;
          const difference = this.pairAt(orbit[at], symmetry, exits) - this.pairAt(orbit[at], 0, exits);
          if (difference < 0) return undefined;
          if (difference > 0) ties ^= 1 << symmetry;
        }
      }
      for (let at = 0; at < orbit.length; at++) if (!paths.isSettled(orbit[at])) return orbit[at];
    }
    if (ties === 0) return all;
    const settled = orbits.slice(0, done).flat();
    return all.filter(
      (symmetry) => all.findIndex((other) => this.compare(symmetry, other, settled, exits) === 0) === symmetry,
    );
  }

  /** The image of a cycle that the search does not pass over. A cycle is given as the exits of its ports. */
  leastImage(exits: Uint16Array): Uint16Array {
    const vertices = this.plan.orbits.flat();
    const least = this.all.reduce((best, symmetry) =>
      this.compare(symmetry, best, vertices, exits) < 0 ? symmetry : best,
    );
    return exits.map(
      (_, port) => 2 * this.mappings[least][exits[2 * this.inverses[least][port >> 1] + (port & 1)] >> 1],
    );
  }

  /** One number for the two neighbours that a vertex has in an image. */
  private pairAt(vertex: number, symmetry: number, exits: Uint16Array): number {
    const mapping = this.mappings[symmetry];
    const port = 2 * this.inverses[symmetry][vertex];
    const a = mapping[exits[port] >> 1];
    const b = mapping[exits[port + 1] >> 1];
    return a < b ? (a << 14) | b : (b << 14) | a;
  }

  /** Orders two images by their edges at some vertices. */
  private compare(one: number, other: number, vertices: readonly number[], exits: Uint16Array): number {
    let order = 0;
    for (let at = 0; at < vertices.length && order === 0; at++)
      order = this.pairAt(vertices[at], one, exits) - this.pairAt(vertices[at], other, exits);
    return order;
  }
}
