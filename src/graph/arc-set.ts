import type { Edge } from "./edge-set.js";

/** Directed edges. One that is given twice counts once. */
export class ArcSet {
  /** In order of their first vertices, and then of their second. */
  readonly arcs: readonly Edge[];
  private readonly targets = new Map<number, Set<number>>();

  constructor(arcs: readonly Edge[]) {
    const distinct: Edge[] = [];
    for (const [from, to] of arcs) {
      if (this.has(from, to)) continue;
      this.targets.set(from, (this.targets.get(from) ?? new Set<number>()).add(to));
      distinct.push([from, to]);
    }
    this.arcs = distinct.sort((p, q) => p[0] - q[0] || p[1] - q[1]);
  }

  get size(): number {
    return this.arcs.length;
  }

  has(from: number, to: number): boolean {
    return this.targets.size > 0 && this.targets.get(from)?.has(to) === true;
  }

  /** The reverse of each arc whose reverse is not in the set. */
  missingReverses(): Edge[] {
    return this.arcs.filter(([from, to]) => !this.has(to, from)).map(([from, to]) => [to, from]);
  }
}

export const NO_ARCS: ArcSet = /* @__PURE__ */ new ArcSet([]);
