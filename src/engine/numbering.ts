// The contract of the search over numberings.

/**
 * Asks to number a graph's vertices from 0 so that consecutive steps are neighbours. A vertex's _domain_ is the set of
 * steps that it may still take. With two colours, bit i is step 2i for the first `evens` vertices and step 2i + 1 for
 * the rest; without, `evens` is 0 and bit i is step i.
 */
export interface NumberingGraph {
  readonly size: number;
  readonly evens: number;
  /** How many int32s a domain has. */
  readonly words: number;
  /** A vertex's edges are from `starts[vertex]` up to `starts[vertex + 1]`, and at most 32. */
  readonly starts: Int32Array;
  readonly targets: Int32Array;
  /** Each edge's place among those of its target. */
  readonly backs: Int32Array;
  /** For each vertex, the set of its edges that every path has. */
  readonly required: Int32Array;
  /** If some edges lead one way: for each vertex, the set of the edges that may enter it, and of those that may leave. */
  readonly directions: Int32Array | undefined;
  /**
   * Sums of steps, end to end. Each is its least and greatest value, its number of terms, and the terms: a vertex whose
   * step is added, or the complement of one whose step is taken away.
   */
  readonly sums: Int32Array;
}

export interface NumberingStart {
  readonly domains: Int32Array;
  /** For each vertex, a number that breaks ties in the order of the search. */
  readonly ranks: Int32Array;
  /** If given, each vertex's step in a numbering near which to look first. It serves later searches too. */
  readonly guide?: Int32Array;
  /**
   * Whether the guide takes on each step that a vertex gets, and recent failures count most. What has been solved then stays
   * so after a restart, while the search keeps to the place that is hard.
   */
  readonly remembers: boolean;
  /** The tree's leaves lie along a line from 0 to 1. Only those from `least` up to `limit` are wanted. */
  readonly least: number;
  readonly limit: number;
}

/** A search by constraint propagation over one graph. It may be begun again. */
export interface Numbering {
  begin(start: NumberingStart): void;
  /** Goes back to the root of a search of the whole line that has not ended, and takes a new order. */
  restart(ranks: Int32Array): void;
  /** Searches for up to `nodes`, and returns the paths found, at most `most`, end to end. Valid until the next call. */
  run(nodes: number, most: number): Uint16Array;
  /** How far along the line it is; Infinity at the end. */
  position(): number;
}

export const MOST_NUMBERINGS = 256;
