// What each kernel offers. Its Wasm and TypeScript twins visit the same nodes in the same order.
//
// Every kernel works in slices of `budget` nodes: V8 cannot optimise a Wasm call that is already running, and
// the gaps between slices are where iterators yield and clocks are read.

import type { BitboardGraph, VertexSet } from "../graph/bitboard.js";
import type { Indices } from "../graph/types.js";

export type EngineName = "wasm" | "ts";

export const UNDECIDED = -1;

/** Answers one question at a time, about the graph last loaded. */
export interface LongestPathKernel {
  /** The vertices of the path last found. */
  readonly path: Uint8Array;
  /** The graph must be bipartite. `required` edges are for paths over the whole of `all`, and those within it bind. */
  load(graph: BitboardGraph, required: Int32Array): void;
  /** The length of a long path from `first` to one of `lasts`, or 0: Warnsdorff's rule, and at most `turns` rotations. */
  heuristicPath(all: VertexSet, first: number, lasts: VertexSet, turns: number, seed: number): number;
  /** Asks for such a path of `length` >= 2 vertices. `all` must have at most 63. */
  begin(all: VertexSet, dark: VertexSet, first: number, lasts: VertexSet, length: number): void;
  /** The length of a path, which may be more than was asked; 0 if there is none; or UNDECIDED. */
  run(budget: number): number;
}

/** The size of one bucket of the game tree's transposition table. */
export const BUCKET_BYTES = 64;

/** Judges duel positions on the graph last loaded. A verdict is 1 if the mover wins, 0 if not, or UNDECIDED. */
export interface GameTreeKernel {
  /** Starts with an empty table. `buckets` is a power of two. The graph's adjacency may have one-way moves. */
  load(graph: BitboardGraph, buckets: number): void;
  /** Asks about the knight on `vertex`, with `free` unvisited. */
  begin(free: VertexSet, misere: boolean, vertex: number): number;
  run(budget: number): number;
  /** How many positions have been expanded since the graph was loaded. */
  nodes(): number;
  /** False if there is no room. */
  doubleTable(): boolean;
  /** Gives the table's memory back. */
  release(): void;
}

/** What the join is told, in tables that the caller fills. `assembly/join/` describes each. Side 0's part is first. */
export interface JoinTables {
  readonly adjacency: Int32Array;
  /** At most MOST_PORTS vertices may have exactly one edge, free or fixed, on either side. */
  readonly needs: Uint8Array;
  readonly fixedDegrees: Uint8Array;
  readonly fixedLinks: Uint8Array;
  readonly fixedMates: Uint8Array;
  /** KEY_LANES for each arc. */
  readonly edgeKeys: Int16Array;
  readonly fixedKey: Int16Array;
  /** For `writeImages`. There are JOIN_IMAGE.bytes for each image. */
  readonly codes: Uint8Array;
  readonly images: Uint8Array;
  readonly imagesByTies: Uint16Array;
  /** For `writeSegments`: two numbers for each arc, and the bytes that they point into. */
  readonly segments: Int32Array;
  readonly text: Uint8Array;
}

export const MOST_PORTS = 24;
/** An edge in one direction, on one side. */
export const arcOf = (side: number, from: number, to: number): number => (side << 12) | (from << 6) | to;
export const ARCS = 2 ** 13;
export const JOIN_TEXT_BYTES = 2 ** 17;
export const JOIN_IMAGE = {
  lowTable: 0,
  highTable: 16,
  pivot: 32,
  offset: 33,
  reversed: 34,
  isFlip: 35,
  flip: 36,
  shift: 37,
  bytes: 64,
} as const;
/** A slice of a side's halves is a range within this. */
export const WHOLE_SLICE = 2 ** 30;
export const JOIN_BATCH = { roomBefore: 256, bytes: 2 ** 18, mostTies: 4096 } as const;
export const CHUNK_STATE = { unfinished: 0, full: 1, exhausted: 2 } as const;

/** One listing's join. It holds megabytes, which are garbage once it is dropped. */
export interface Join extends JoinTables {
  /** Tours are written from JOIN_BATCH.roomBefore on. */
  readonly batch: Uint8Array;
  /** Ordinals in the batch. */
  readonly ties: Uint16Array;
  /**
   * With more than one lane, a path is wanted only if its key is lowest in the first. If it `reportsTies`, each must
   * be written as one tour, and those whose key is as low in another lane are noted in `ties`.
   */
  setPath(first: number, last: number, lanes: number, reportsTies: boolean): void;
  /** Each path is to be written as some images. `anchor` is a code that closes it into a cycle, or -1. */
  writeImages(anchor: number, length: number, stride: number, imageCount: number): void;
  /** Each path is to be written as its arcs' segments, between a prefix and a suffix with which `text` begins. */
  writeSegments(prefixBytes: number, suffixBytes: number, tourBytes: number): void;
  startSearch(side: number, from: number, to: number): void;
  startChunk(side: number): void;
  /** Returns a CHUNK_STATE. */
  fillChunk(side: number, budget: number): number;
  /** Of the chunk last started. */
  chunkSize(): number;
  /** The number of tours written, perhaps 0; or -1 once the two chunks have no more. */
  splice(): number;
  /** How many paths the last batch of images was written from. */
  splicedCount(): number;
  /** How many ties the last batch had. It must be asked once for each. */
  takeTies(): number;
}

/** The second word of a sweep's move. Its low 16 bits are the slots that are ports. */
export const SWEEP_MOVE = {
  slotP: 16,
  slotQ: 20,
  pIsPort: 1 << 24,
  qIsPort: 1 << 25,
  endsTour: 1 << 26,
  joins: 1 << 27,
  goesToP: 1 << 28,
  goesToQ: 1 << 29,
} as const;

/** On the way back there is a sum for each slot, then this one for the tour's ends, and then room for one more. */
export const ENDS_SUM = 16;

/** What `advance` returns in place of a number of runs. */
export const OVERFLOWED = -1;
export const OUT_OF_ROOM = -2;

/** Every number but a count of something is a place in the kernel's words. `assembly/sweep.ts` gives the layout. */
export interface Sweep {
  /** The words, at least this many and with their contents kept; or undefined if there is no room. */
  reserve(length: number): Uint32Array | undefined;
  link(
    patterns: number,
    table: number,
    alive: number,
    bit: number,
    runs: number,
    runCount: number,
    links: number,
  ): number;
  advance(
    patterns: number,
    bit: number,
    outerPorts: number,
    closing: number,
    source: number,
    limbs: number,
    runs: number,
    target: number,
    room: number,
    tape: number,
  ): number;
  /** By the last `advance`. */
  statesMade(): number;
  retreat(
    tape: number,
    states: number,
    countLimbs: number,
    backward: number,
    targetBackward: number,
    limbs: number,
    wanted: number,
    sums: number,
    sumLimbs: number,
  ): void;
}

/** What 4 GiB holds beside the kernel's own table. Places count words, so they are never negative as int32s. */
export const MOST_SWEEP_WORDS = 1_060_000_000;

/** Which edges of a board cross. Each edge has a number: for a move, its first square plus an offset. */
export interface CrossingTable {
  /** By the second square less the first, plus half this table's length. */
  readonly offsets: Int32Array;
  /** The numbers are below this. */
  readonly size: number;
  /** Each edge, and those later in this list that cross it. */
  readonly lists: readonly (readonly [edge: number, crossing: readonly number[]])[];
  /** Whether the move from a tour's last square to its first counts. */
  readonly closed: boolean;
}

/** Gives the crossings of the first tour of each `step`, valid until the next call. An index is at most two bytes. */
export type Crossings = (indices: Indices, length: number, step: number) => Uint32Array;

/** A slot holds up to 15 bytes of text, and has their number in its last byte. */
export const SLOT_BYTES = 16;

/** A line is one of the heads, a piece for each square, and the tail in place of the last piece's last byte. */
export interface LineFormat {
  /** A slot for each square of the board. The pieces all end in the same byte, and a hole has none. */
  readonly pieces: Uint8Array;
  /** The bytes of the longest. On a board of up to 256 squares, at most 8. */
  readonly longest: number;
  /** One slot. */
  readonly tail: Uint8Array;
  readonly heads: readonly Uint8Array[];
  /** No line is longer. */
  readonly lineBytes: number;
}

/** Gives the lines of some tours, valid until the next call. `kinds` has the number of each one's head. */
export type Lines = (indices: Indices, kinds: Uint8Array) => Uint8Array;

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

/** How a board's drawings lie over the tours of a quotient. A symmetry is its kind, or -1 for none. */
export interface Covering {
  /** The vertices of a tour, the squares of a drawing, and those of the whole rectangle. */
  readonly size: number;
  readonly length: number;
  readonly area: number;
  /** At `a * area + b`, the set of that edge's voltages; and at `kind * area + square`, that image. */
  readonly voltages: Record<number, number>;
  readonly images: Int32Array;
  /** The symmetries to which a cycle's voltages may add up, as a set; or 0 for a path. */
  readonly generators: number;
  /** Those of the pivots at a path's ends. */
  readonly firstKind: number;
  readonly lastKind: number;
}

/** The Wasm takes a board of this area, and so many indices at a time. */
export const MOST_LIFTED = { area: 256, indices: 65_536 };

export interface Lifting {
  /** Takes some tours, end to end. */
  begin(paths: Indices): void;
  /** Writes more of their drawings, and gives how many. It leaves room only when there are no more. */
  run(drawings: Indices): number;
}

/** A graph whose Hamiltonian cycles are to be written as tours. Its vertices are numbered from 0. */
export interface CycleSpelling {
  readonly size: number;
  /** For each of some symmetries, `size` numbers: the index to write for each vertex, or -1 to leave it out. */
  readonly labels: Int32Array;
  /** How many vertices are not left out. The root never is. */
  readonly labelled: number;
  /** What every tour begins with, in the kind of array that tours have. */
  readonly lead: Indices;
  /** Where a tour has the cycle's root. */
  readonly rootPlace: "first" | "last" | "none";
  /** If so, a tour leaves the root for the lower of its two neighbours' indices. If not, by the root's first edge. */
  readonly isReversible: boolean;
}

/** `assembly/branching/` describes these. */
export const BRANCHING = { mostSlack: 15, largestEndgame: 18, batchBytes: 2 ** 17 } as const;
/** The int32s of a frame of the search. */
export const FRAME = { visible: 0, bare: 2, moves: 4, planes: 6, slot: 14, depth: 15, mates: 16, words: 32 } as const;

/** How many indices a batch has room for: at least all the images of one cycle. */
export function batchRoom({ size, labels, lead }: CycleSpelling): number {
  return Math.max(BRANCHING.batchBytes / lead.BYTES_PER_ELEMENT, 2 * (labels.length / size) * (lead.length + size));
}

/** Finishes cycles of one graph, from one state after another. The caller fills the first four tables. */
export interface Branching {
  /** For each port, the port by which a walk that leaves there leaves the next vertex. */
  readonly exits: Uint16Array;
  readonly adjacency: Int32Array;
  readonly vertexOf: Uint16Array;
  /** For `begin`. */
  readonly mates: Uint8Array;
  readonly trail: Uint8Array;
  readonly frames: Int32Array;
  /** Drops the endgames that are remembered. It must be called whenever `adjacency` has changed. */
  forget(): void;
  /** Sets one image, and drops those after it. Those of one symmetry must be together. */
  setImage(ordinal: number, symmetry: number, pivot: number, reversed: boolean): void;
  /** Starts from the state with these visible slots. It must have a path, and no vertex with too few edges. */
  begin(low: number, high: number, endgameSize: number): void;
  /** Searches until it has done about `budget` steps or the batch is full, and returns the steps done. */
  run(budget: number, writes: boolean): number;
  /** How many cycles the last run found. */
  foundCount(): number;
  /** Whether some cycles are waiting for room in the batch. */
  isWriting(): boolean;
  frameCount(): number;
  /** How many of the trail's edges have stood since the last cycle was found. */
  settledEdges(): number;
  /** Empties the batch, and gives its tours. They are valid until the next run. */
  take(): Indices;
  /** Lets another listing have the kernel's memory. */
  release(): void;
}

/** How a step of the sampler changes one half of a pattern. Options are of one kind if they change that half alike. */
export interface HalfTransition {
  readonly kindOf: Uint16Array;
  readonly kinds: number;
  /** At `code * kinds + kind`, the code in the next layer; or -1, if a degree would leave its bounds. */
  readonly next: Int32Array;
  /** For each code, the set of the options that it allows, in as many int32s as they need. */
  readonly allowed: Int32Array;
}

export interface AttemptStep {
  readonly transitions: readonly HalfTransition[];
  /** In the next layer, a pattern's number is `rows[first code] + second code`, and there are this many. */
  readonly rows: Int32Array;
  readonly patterns: number;
  /** An option's edges are the vertices of `joins`, two by two, from `starts[option]` up to `starts[option + 1]`. */
  readonly starts: Int32Array;
  readonly joins: Uint16Array;
}

export interface AttemptPlan {
  readonly steps: readonly AttemptStep[];
  readonly vertices: number;
  /** How many attempts a round has. */
  readonly size: number;
}

/** Makes rounds of attempts to draw a cycle. */
export interface Attempts {
  /** For each step, room for the weights of the layer after it, which the caller fills. */
  readonly weights: readonly Float32Array[];
  /** At `step * size + attempt`, the option that was taken. */
  readonly choices: Uint16Array;
  /** The attempts that have not been abandoned. */
  readonly live: Int32Array;
  /** Starts a round from the first layer's one weight, with a state for the random numbers. */
  begin(weight: number, random: readonly number[]): void;
  /** Takes the next step, and returns how many attempts are still live. `scale` is that of the layer before it. */
  step(scale: number): number;
}

/**
 * A graph whose Hamiltonian cycles have costs. A _slot_ is one end of an edge, and a vertex's slots are from
 * `starts[vertex]` up to `starts[vertex + 1]`.
 */
export interface PricedSlots {
  readonly starts: Int32Array;
  /** For each slot: its vertex, its edge, and the slot at the edge's other end. */
  readonly owners: Int32Array;
  readonly edgeOf: Int32Array;
  readonly backs: Int32Array;
  /** Using two slots of one vertex costs `turns[turnRows[one] + other]`. */
  readonly turnRows: Int32Array;
  readonly turns: Int8Array;
  /** The edges that cross an edge are from `crossingStarts[edge]` up to `crossingStarts[edge + 1]`. */
  readonly crossingStarts: Int32Array;
  readonly crossers: Int32Array;
}

/** `assembly/annealing.ts` describes these. */
export interface AnnealingTables extends PricedSlots {
  readonly links: Int32Array;
  readonly bestLinks: Int32Array;
  readonly loads: Float64Array;
  readonly tolls: Float64Array;
  readonly xs: Float64Array;
  readonly ys: Float64Array;
  readonly places: Int32Array;
  readonly pivots: Int32Array;
  readonly kicks: Float64Array;
  readonly movable: Int32Array;
}

export const KICKS = 1024;

export interface Annealing {
  /** The kernel's own copies. */
  readonly tables: AnnealingTables;
  /** Starts from the cycle in `links`, which has this cost. */
  begin(cost: number, random: readonly number[]): void;
  /** Returns the least of `toBeat` and the costs of the cycles met. A cycle that beats it is put in `bestLinks`. */
  run(steps: number, temperature: number, toll: number, toBeat: number): number;
}

/** `assembly/diffusion.ts` describes these. */
export interface DiffusionTables extends Pick<PricedSlots, "starts" | "owners" | "edgeOf" | "backs"> {
  readonly ends: Int32Array;
  readonly rowStarts: Int32Array;
  readonly masks: Int32Array;
  readonly costs: Float64Array;
  readonly columnStarts: Int32Array;
  readonly variableOf: Int32Array;
  readonly tableOf: Int32Array;
  readonly holderStarts: Int32Array;
  readonly holders: Int32Array;
  readonly listStarts: Int32Array;
  readonly powers: Float64Array;
  // What a search must save, and restore when it turns back.
  readonly shares: Float64Array;
  readonly liveEnds: Int32Array;
  readonly values: Int8Array;
  readonly mates: Int32Array;
  readonly unsettled: Int32Array;
  readonly frees: Int32Array;
  readonly tally: Float64Array;
  // What the kernel works in.
  readonly odds: Float64Array;
  readonly excesses: Float64Array;
  readonly weights: Float64Array;
  readonly totals: Float64Array;
  readonly factors: Float64Array;
  readonly scratch: Float64Array;
  readonly penalties: Float64Array;
  readonly lists: Int32Array;
  readonly listEnds: Int32Array;
  readonly queue: Int32Array;
  readonly isQueued: Int8Array;
}

/** A variable's value before it is decided. */
export const OPEN = -1;
/** `powers` falls by a half in this many entries, and has this many in all. */
export const POWERS = { perOctave: 32, count: 2048 } as const;

export interface Diffusion {
  /** The kernel's own copies. */
  readonly tables: DiffusionTables;
  /** Decides an open variable, and all that follows. False if no cycle is left. */
  decide(variable: number, value: number): boolean;
  /** Gives the bound, and decides what a cost of at most `limit` forces. Infinity means that no such cycle is left. */
  tighten(limit: number): number;
  /** Moves costs between the tables, so that the bound rises. It must follow `tighten`. */
  diffuse(temperature: number, sweeps: number): void;
  /** How many rows have been looked at since the last call. */
  takeWork(): number;
}
