import { longestPathKernel } from "../../engine/index.js";
import type { LongestPathKernel } from "../../engine/longest-path.js";
import { UNDECIDED } from "../../engine/types.js";
import type { BitboardGraph, VertexSet } from "../../graph/bitboard.js";
import { adjacent, MAX_VERTICES, only, rowAt, sizeOf } from "../../graph/bitboard.js";
import type { Options, SearchOptions } from "../../input/options.js";
import type { BitboardInstance } from "../../instance/bitboard-instance.js";
import { Budget } from "../../runtime/budget.js";
import { hash32, numberOfSeed } from "../../runtime/random.js";

const EVERY_VERTEX = 2n ** BigInt(MAX_VERTICES) - 1n;
/** The most Pósa rotations that the heuristic makes. More would cost more time than they save the exact search. */
const ROTATIONS = 24;
const SLICE_NODES = 200;

export type PathFinding = Uint8Array | "none" | "unknown";

/** A graph and the edges that a Hamiltonian path of it must use. */
export type PathGraph = Pick<BitboardInstance, "graph" | "required">;

/**
 * Asks the longest-path kernel about one bipartite graph. The kernel is shared, so a finder must not be kept across a
 * yield. Each slice of the exact search is a step of the budget.
 */
export class PathFinder {
  private readonly kernel: LongestPathKernel;
  private readonly graph: BitboardGraph;
  private readonly required: Int32Array;
  private readonly seed: number;
  private readonly budget: Budget;

  constructor({ graph, required }: PathGraph, options: SearchOptions, budget: Budget) {
    this.kernel = longestPathKernel(options);
    this.kernel.load(graph, required);
    this.graph = graph;
    this.required = required;
    this.seed = hash32(numberOfSeed(options.seed ?? 0));
    this.budget = budget;
  }

  /** A long path within `all` from `first` to one of `lasts`, by the Warnsdorff-Pósa heuristic; or an empty path. */
  guess(all: VertexSet, first: number, lasts: VertexSet): Uint8Array {
    return this.kernel.path.slice(0, this.kernel.heuristicPath(all, first, lasts, ROTATIONS, this.seed));
  }

  /**
   * Searches exactly for a path within `all`, from `first` to one of `lasts`, of at least `length` >= 2 vertices.
   * "none" proves that there is no path of exactly that length.
   */
  search(all: VertexSet, first: number, lasts: VertexSet, length: number): PathFinding {
    if (all === EVERY_VERTEX) return this.searchAfterMove(first, lasts, length);
    this.kernel.begin(all, this.graph.dark, first, lasts, length);
    while (!this.budget.isSpent()) {
      const found = this.kernel.run(SLICE_NODES);
      if (found !== UNDECIDED) return found === 0 ? "none" : this.kernel.path.slice(0, found);
    }
    return "unknown";
  }

  /** A Hamiltonian path of `all`, which has `length` vertices. */
  hamiltonianPath(all: VertexSet, first: number, lasts: VertexSet, length: number): PathFinding {
    const guess = this.guess(all, first, lasts);
    if (guess.length === length) return guess;
    return length === 1 ? "none" : this.search(all, first, lasts, length);
  }

  /** The kernel takes at most 63 vertices, so with 64 each first move is tried here. */
  private searchAfterMove(first: number, lasts: VertexSet, length: number): PathFinding {
    const forced = rowAt(this.required, first);
    for (const second of adjacent(this.graph, first)) {
      if (forced !== 0n && forced !== only(second)) continue;
      if (length === 2) {
        if (lasts & only(second)) return Uint8Array.of(first, second);
        continue;
      }
      const rest = this.search(EVERY_VERTEX ^ only(first), second, lasts, length - 1);
      if (rest !== "none") return rest === "unknown" ? rest : Uint8Array.of(first, ...rest);
    }
    return "none";
  }
}

/** `isInfeasible` is limited by slices and not by a clock, so that a listing does the same work on every run. */
const LISTING_SLICES = 10;

/** Whether a short search proves that `all` has no Hamiltonian path from `first` to one of `lasts`. */
export function isInfeasible(
  of: PathGraph,
  all: VertexSet,
  first: number,
  lasts: VertexSet,
  { engine }: Options,
): boolean {
  if (!of.graph.isBipartite) return false;
  const finder = new PathFinder(of, { engine }, new Budget().limitedTo(LISTING_SLICES));
  return finder.hamiltonianPath(all, first, lasts, sizeOf(all)) === "none";
}
