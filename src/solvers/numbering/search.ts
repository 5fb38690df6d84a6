// Solves a problem with clues as one solves a Sudoku. Each square has a _domain_, the set of steps that it may still
// take. A square keeps step 12 only if one neighbour can take 11 and another 13, and a step that only one square can
// take goes there. When nothing more follows, the search guesses. The kernel does that work, and this file turns an
// instance into the kernel's graph and domains.

import { newNumbering } from "../../engine/index.js";
import type { Numbering, NumberingGraph } from "../../engine/numbering.js";
import { MOST_NUMBERINGS } from "../../engine/numbering.js";
import { requireAtMost } from "../../graph/graph.js";
import type { Indices } from "../../graph/types.js";
import type { Options } from "../../input/options.js";
import type { Instance } from "../../instance/instance.js";
import { placeOfStep, tourLength } from "../../instance/instance.js";
import type { Clue } from "../../rules/clues/clues.js";
import { givensOf } from "../../rules/clues/clues.js";
import type { Budget } from "../../runtime/budget.js";
import type { Random } from "../../runtime/random.js";
import type { Batch, Slices } from "../batch.js";
import type { Solver } from "../solver.js";

export const MOST_NUMBERED = 2500;

/** A vertex's edges are the bits of one word. */
const MOST_EDGES = 32;

const fitsKernel = ({ graph }: Instance): boolean =>
  graph.vertexCount <= MOST_NUMBERED && graph.mostMoves() <= MOST_EDGES;

/** Sums need each place to be its step plus a constant. That fails for a loop with no start, whose places wrap round. */
export const canBeNumbered = (instance: Instance): boolean =>
  fitsKernel(instance) &&
  (instance.anchor === undefined ||
    instance.opening.length > 0 ||
    !instance.rules.some(({ field, sums }) => sums && instance.features.includes(field)));

/** The other rules have better methods of their own. */
const needsNumbers = ({ features }: Instance): boolean => features.includes("clues") || features.includes("magic");

const hasFoothold = (instance: Instance): boolean => canBeNumbered(instance) && givensOf(instance).length > 0;

export const NUMBERING: Solver = {
  honours: ["clues", "oneWay", "through", "magic"],
  fits: (instance) => needsNumbers(instance) && hasFoothold(instance),
};

/** The instances that `NUMBERING` takes only one start at a time. */
export const NUMBERING_BY_START: Solver = {
  ...NUMBERING,
  fits: (instance) => needsNumbers(instance) && fitsKernel(instance) && !hasFoothold(instance),
};

export function requireRoomForClues({ features, graph }: Instance): void {
  if (features.includes("clues")) requireAtMost(MOST_NUMBERED, graph, "a problem with clues");
}

/** A node costs time in proportion to the number of vertices, so a slice has SLICE / vertexCount nodes. */
const SLICE = 64_000;

/** A search of the whole tree learns from the dead ends of earlier searches. With this interval it never does. */
export const ALL_AFRESH = [-1, 1] as const;

export interface Beginning {
  /** The part of the search tree that is wanted. The tree's leaves lie in order along a line from 0 to 1. */
  readonly interval?: readonly [from: number, to: number];
  /** Clues that must hold beside those of the instance. */
  readonly more?: readonly Clue[];
  /** Breaks the ties in the order of the search. */
  readonly random?: Random;
  /** A tour near which to look first. */
  readonly guide?: Indices;
  /** Whether each square tries first the step that it had last, also in an earlier search. */
  readonly remembers?: boolean;
  /** A clue that must be false. */
  readonly barred?: Clue;
}

/** The instance must have no contradiction, and pass `canBeNumbered`. */
export class NumberingSearch {
  readonly size: number;
  readonly nodesASlice: number;
  /** The share of the vertices whose steps are not given. */
  readonly freeShare: number;
  private readonly instance: Instance;
  /** The kernel's vertices: with colours, those of the even steps come first. */
  private readonly squares: readonly number[];
  private readonly vertexOf: ReadonlyMap<number, number>;
  private readonly graph: NumberingGraph;
  /** Each step's place in the tour. Steps count along the path, or round the cycle from its anchor. */
  private readonly places: readonly number[];
  private readonly domains: Int32Array;
  /** Undefined if the colours do not fit the steps. */
  private readonly kernel: Numbering | undefined;
  private tours: Indices;

  constructor(instance: Instance, options: Options) {
    const { graph, prefix } = instance;
    const { vertexCount } = graph;
    this.instance = instance;
    this.size = vertexCount;
    this.nodesASlice = Math.ceil(SLICE / vertexCount);
    this.places = Array.from({ length: vertexCount }, (_, step) => placeOfStep(instance, step));
    const givens = givensOf(instance).slice(prefix.length);
    this.freeShare = 1 - givens.length / vertexCount;
    // Without a given square, either colour may have the even steps.
    const colouring = givens.length > 0 ? graph.colouring : undefined;
    const parity = colouring ? colouring.of(givens[0].square) ^ (this.places.indexOf(givens[0].place) & 1) : 0;
    const all = graph.vertices();
    const evens = all.filter((square) => colouring?.of(square) === parity);
    this.squares = evens.concat(all.filter((square) => colouring?.of(square) !== parity));
    this.vertexOf = new Map(this.squares.map((square, vertex) => [square, vertex]));
    this.graph = this.numberingGraph(evens.length);
    this.domains = this.domainsFor(givens);
    this.tours = graph.newIndices(0);
    if (!colouring || evens.length === (vertexCount + 1) >> 1) this.kernel = newNumbering(options, this.graph);
  }

  begin({
    interval: [least, limit] = [0, 1],
    more = [],
    random,
    guide,
    remembers = false,
    barred,
  }: Beginning = {}): this {
    const { squares, places, vertexOf } = this;
    const domains = this.domains.slice();
    for (const { square, place } of more) this.confine(domains, square, [places.indexOf(place)]);
    if (barred) this.bar(domains, barred.square, places.indexOf(barred.place));
    const steps = guide && new Int32Array(squares.length);
    if (steps) for (const [step, place] of places.entries()) steps[vertexOf.get(guide[place]) as number] = step;
    const ranks = this.ranksBy(random);
    // Rounding may put the last leaves at 1 itself.
    this.kernel?.begin({ domains, ranks, guide: steps, remembers, least, limit: limit < 1 ? limit : Infinity });
    return this;
  }

  /** Starts a search of the whole tree again, in a new order. Tours that it has given may come again. */
  restart(random: Random | undefined): void {
    this.kernel?.restart(this.ranksBy(random));
  }

  /** How far the search is along the line from 0 to 1; or Infinity, once the wanted interval is done. */
  position(): number {
    return this.kernel?.position() ?? Infinity;
  }

  /** The tours of the next slice, valid until the next call. */
  next(most = MOST_NUMBERINGS, nodes = this.nodesASlice): Batch {
    const { instance, squares, places } = this;
    const paths = this.kernel?.run(nodes, most) ?? [];
    const [count, length] = [paths.length / squares.length, tourLength(instance)];
    if (this.tours.length < count * length) this.tours = instance.graph.newIndices(2 * count * length);
    const { tours } = this;
    for (let start = 0, at = 0; at < paths.length; start += length) {
      tours.set(instance.prefix, start);
      for (let step = 0; step < squares.length; step++) tours[start + places[step]] = squares[paths[at++]];
    }
    return { count, length, indices: tours.subarray(0, count * length) };
  }

  /** Every tour that is left. */
  *slices(): Slices {
    while (this.position() < Infinity) yield { ...this.next(), progress: Math.min(1, this.position()) };
  }

  /** The next tour; "none" if no more are left; or "unknown", after this many nodes or when the budget is spent. */
  nextTour(budget: Budget, nodes = Infinity): Indices | "none" | "unknown" {
    for (; this.position() < Infinity; nodes -= this.nodesASlice) {
      if (nodes <= 0) return "unknown";
      const { count, indices } = this.next(1, Math.min(nodes, this.nodesASlice));
      if (count > 0) return indices.slice();
      if (this.position() < Infinity && budget.isSpent()) return "unknown";
    }
    return "none";
  }

  private ranksBy(random: Random | undefined): Int32Array {
    return Int32Array.from(this.squares, (_, vertex) => (random ? random.below(2 ** 15) : vertex));
  }

  private numberingGraph(evens: number): NumberingGraph {
    const { squares, vertexOf } = this;
    const { graph, required, anchor, barred } = this.instance;
    const size = squares.length;
    const lists = squares.map((square) => graph.neighbours(square).map((other) => vertexOf.get(other) as number));
    const starts = new Int32Array(size + 1);
    for (const [vertex, list] of lists.entries()) starts[vertex + 1] = starts[vertex] + list.length;
    const [targets, backs] = [new Int32Array(starts[size]), new Int32Array(starts[size])];
    const forced = new Int32Array(size);
    const directions = barred.size > 0 ? new Int32Array(2 * size) : undefined;
    for (const [vertex, list] of lists.entries()) {
      for (const [edge, target] of list.entries()) {
        targets[starts[vertex] + edge] = target;
        backs[starts[vertex] + edge] = lists[target].indexOf(vertex);
        // A required move at the anchor may be the one that closes the cycle, which is no edge of the path.
        const [a, b] = [squares[vertex], squares[target]];
        if (required.has(a, b) && a !== anchor && b !== anchor) forced[vertex] |= 1 << edge;
        if (directions && this.mayFollow(b, a)) directions[2 * vertex] |= 1 << edge;
        if (directions && this.mayFollow(a, b)) directions[2 * vertex + 1] |= 1 << edge;
      }
    }
    const words = Math.ceil((evens || size) / 32);
    return { size, evens, words, starts, targets, backs, required: forced, directions, sums: this.sumsOfSteps() };
  }

  /** Whether a square may take the step after another's. A loop's steps run backwards from its end. */
  private mayFollow(square: number, next: number): boolean {
    const { anchor, end, barred } = this.instance;
    return anchor !== undefined && anchor === end ? !barred.has(next, square) : !barred.has(square, next);
  }

  private sumsOfSteps(): Int32Array {
    const { instance, vertexOf } = this;
    const { rules, features, prefix } = instance;
    const sums = rules.flatMap(({ field, sums }) => (sums && features.includes(field) ? sums(instance) : []));
    // A vertex's place is its step, after the prefix. The prefix's own squares are no vertices.
    const offsetOf = (squares: readonly number[]): number =>
      squares.reduce((sum, square) => sum + (vertexOf.has(square) ? prefix.length : prefix.indexOf(square)), 0);
    const verticesOf = (squares: readonly number[]): number[] =>
      squares.flatMap((square) => vertexOf.get(square) ?? []);
    return Int32Array.from(
      sums.flatMap(({ added, taken, least, most }) => {
        const offset = offsetOf(added) - offsetOf(taken);
        const terms = [...verticesOf(added), ...verticesOf(taken).map((vertex) => ~vertex)];
        return [least - offset, most - offset, terms.length, ...terms];
      }),
    );
  }

  private domainsFor(givens: readonly Clue[]): Int32Array {
    const { squares, places } = this;
    const { graph, required, anchor } = this.instance;
    const { size, evens, words } = this.graph;
    const domains = new Int32Array(size * words);
    for (let vertex = 0; vertex < size; vertex++) {
      const bits = vertex < evens ? evens : size - evens;
      for (let word = 0; 32 * word < bits; word++)
        domains[vertex * words + word] = 2 ** Math.min(32, bits - 32 * word) - 1;
    }
    for (const { square, place } of givens) this.confine(domains, square, [places.indexOf(place)]);
    if (anchor !== undefined) for (const square of required.at(anchor)) this.confine(domains, square, [1, size - 1]);
    const lasts =
      anchor === undefined
        ? this.instance.lasts
        : graph.neighbours(anchor).filter((last) => this.mayFollow(last, anchor));
    if (lasts) for (const square of squares) if (!lasts.includes(square)) this.bar(domains, square, size - 1);
    return domains;
  }

  private bar(domains: Int32Array, square: number, step: number): void {
    const [word, bit] = this.bitOf(square, step);
    domains[word] &= ~bit;
  }

  private confine(domains: Int32Array, square: number, steps: readonly number[]): void {
    const kept = steps.map((step) => this.bitOf(square, step)).filter(([word, bit]) => domains[word] & bit);
    const first = (this.vertexOf.get(square) as number) * this.graph.words;
    domains.fill(0, first, first + this.graph.words);
    for (const [word, bit] of kept) domains[word] |= bit;
  }

  /** The word and bit of the domains that let a square take a step. The bit is 0 if colour rules the step out. */
  private bitOf(square: number, step: number): [word: number, bit: number] {
    const { evens, words } = this.graph;
    const vertex = this.vertexOf.get(square) as number;
    const place = evens > 0 ? step >> 1 : step;
    return [vertex * words + (place >> 5), evens > 0 && (step & 1) !== Number(vertex >= evens) ? 0 : 1 << place];
  }
}
