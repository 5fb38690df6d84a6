// The top of the search tree, whose shape depends only on the instance and its layout. A mark is the vertices that are
// chosen on the way down.

import type { Mark } from "../marks.js";
import { pathMarkAt } from "../marks.js";
import type { CycleGraph } from "./cycle-graph.js";
import { Paths } from "./paths.js";
import { SymmetryBreaking } from "./symmetry-breaking.js";
import type { SymmetryPlan } from "./symmetry-plan.js";
import { NO_SYMMETRY, planFor } from "./symmetry-plan.js";

/** A choice of a neighbour for one vertex. A bare vertex takes two forks: for its lower neighbour, and its higher. */
export interface Fork {
  readonly vertex: number;
  /** At a bare vertex's second fork, the lower neighbour, which is not joined yet. */
  readonly lower?: number;
  /** How many edges are chosen above it. */
  readonly depth: number;
  /** The symmetries under which the cycles below are written, once that is known. */
  readonly images: readonly number[] | undefined;
}

export class Tree {
  readonly graph: CycleGraph;
  readonly paths: Paths;
  readonly symmetries: SymmetryBreaking;
  /** Undefined if the required edges lead to a dead end. */
  readonly root: Fork | undefined;

  /** Without a plan, it makes one. */
  constructor(graph: CycleGraph, plan?: SymmetryPlan) {
    const paths = new Paths(graph);
    const fits = graph.required.every(([a, b]) => {
      if (paths.isWhole) return paths.mates[a] === b && paths.degrees[a] === 1;
      if (!paths.mayJoin(a, b)) return false;
      paths.join(a, b);
      return true;
    });
    const isAlive = fits && paths.propagate();
    this.graph = graph;
    this.paths = paths;
    this.symmetries = new SymmetryBreaking(graph, plan ?? (isAlive ? planFor(graph, paths) : NO_SYMMETRY));
    this.root = isAlive ? this.forkHere(undefined) : undefined;
  }

  /** The paths must be as they were when the fork was made. */
  choicesAt({ vertex, lower }: Fork): number[] {
    const { paths, graph } = this;
    if (paths.isWhole) return [];
    const moves = paths.movesOf(vertex);
    if (lower === undefined) return paths.degrees[vertex] === 0 ? moves.slice(0, -1) : moves;
    return moves.filter((other) => other > lower && graph.allowsPair(vertex, lower, other));
  }

  /** Makes a choice at a fork on the way to the current one. Gives the next fork, or undefined at a dead end. */
  enter(fork: Fork, choice: number): Fork | undefined {
    const { paths } = this;
    const { vertex, lower, depth, images } = fork;
    paths.undo(depth);
    if (lower !== undefined) {
      if (paths.mates[lower] === choice && paths.visibleCount > 3) return undefined;
      paths.join(vertex, lower);
    } else if (paths.degrees[vertex] === 0) return { vertex, lower: choice, depth, images };
    return this.enterEdge(fork, choice);
  }

  /** Adds one edge at a fork's vertex to the paths as they are. */
  enterEdge({ vertex, images }: Fork, choice: number): Fork | undefined {
    const { paths } = this;
    if (!paths.isWhole) paths.join(vertex, choice);
    return paths.propagate() ? this.forkHere(images) : undefined;
  }

  /** The mark with about this share of the cycles before it, if all choices that are not dead ends had as many. */
  markAt(share: number): Mark {
    const forks = [this.root];
    return pathMarkAt(share, [], (path) => {
      if (path.length > 0) forks.push(this.enter(forks.at(-1) as Fork, path[path.length - 1]));
      const fork = forks.at(-1);
      return fork ? this.choicesAt(fork).filter((choice) => this.enter(fork, choice)) : [];
    });
  }

  private forkHere(known: Fork["images"]): Fork | undefined {
    const { paths } = this;
    const next = known ?? this.symmetries.examine(paths);
    if (next === undefined) return undefined;
    const depth = paths.edgeCount;
    if (typeof next === "number") return { vertex: next, lower: undefined, depth, images: undefined };
    return { vertex: paths.tightestVertex(), lower: undefined, depth, images: next };
  }
}
