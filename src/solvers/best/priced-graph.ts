// An instance's drawings as the Hamiltonian cycles of one graph, with what each edge, turn and crossing costs.

import type { PricedSlots } from "../../engine/annealing.js";
import { KnightwiseError } from "../../error.js";
import type { Edge } from "../../graph/edge-set.js";
import { crossingFinder } from "../../graph/plane.js";
import type { Indices } from "../../graph/types.js";
import { movesMade, UNCONSTRAINED } from "../../instance/demands.js";
import type { Instance } from "../../instance/instance.js";
import { automorphisms, compile } from "../../instance/instance.js";
import type { Budget } from "../../runtime/budget.js";
import { grouped } from "../../words.js";
import { CycleGraph } from "../branching/cycle-graph.js";
import type { Objective } from "./objective.js";

/** The most pairs of edges that may cross, or meet at a turn. */
const MOST_PAIRS = 2 ** 24;

function requireFewPairs(count: number, verb: string): void {
  if (count <= MOST_PAIRS) return;
  throw new KnightwiseError(
    "too-large",
    `a best tour takes at most ${grouped(MOST_PAIRS)} pairs of moves that ${verb}`,
  );
}

/** Where each of some lists would begin if they stood end to end, and then their total length. */
export function startsOf(lengths: ArrayLike<number>): Int32Array {
  const starts = new Int32Array(lengths.length + 1);
  for (let at = 0; at < lengths.length; at++) starts[at + 1] = starts[at] + lengths[at];
  return starts;
}

export class PricedGraph {
  readonly instance: Instance;
  readonly objective: Objective;
  /** A vertex is a place in this list. An open tour's dummy comes after them all. */
  readonly squares: readonly number[];
  readonly size: number;
  /** Each with its lower vertex first. The dummy's come last. */
  readonly edges: readonly Edge[];
  readonly slots: PricedSlots;
  /** What each edge costs, in the cheaper of its directions. */
  readonly weights: Float64Array;
  readonly crossingCost: number;
  readonly required: readonly number[];
  /** Whether some edge is barred in one direction, or costs more that way. */
  readonly isDirected: boolean;
  private readonly cycleGraph: CycleGraph;
  private readonly vertexOf: Int32Array;
  private readonly marks: Int8Array;

  constructor(instance: Instance, objective: Objective, budget: Budget) {
    const { whole, closed, opening, end } = instance;
    const ends = closed ? {} : { opening: opening.slice(0, 1), end };
    const demands = { ...UNCONSTRAINED, ...ends, whole, closed, demanded: movesMade(instance, budget) };
    this.cycleGraph = new CycleGraph(compile(demands, budget));
    const { squares, neighbours, required, size } = this.cycleGraph;
    this.instance = instance;
    this.objective = objective;
    this.squares = squares;
    this.size = size;
    this.crossingCost = objective.ofCrossing ?? 0;
    this.vertexOf = new Int32Array(whole.span);
    for (const [vertex, square] of squares.entries()) this.vertexOf[square] = vertex;
    const starts = startsOf(neighbours.map(({ length }) => length));
    const [owners, edgeOf, backs] = [0, 0, 0].map(() => new Int32Array(starts[size]));
    const edges: Edge[] = [];
    // Each vertex's neighbours are in order, so filling its slots from the lowest neighbour up keeps that order.
    const filled = starts.slice();
    for (let high = 0; high < size; high++) {
      budget.tick(neighbours[high].length);
      for (const low of neighbours[high]) {
        if (low > high) break;
        const [one, other] = [filled[low]++, filled[high]++];
        [owners[one], owners[other], backs[one], backs[other]] = [low, high, other, one];
        edgeOf[one] = edgeOf[other] = edges.push([low, high]) - 1;
      }
    }
    this.edges = edges;
    this.slots = {
      starts,
      owners,
      edgeOf,
      backs,
      ...this.tabulateTurns(starts, budget),
      ...this.findCrossings(budget),
    };
    this.weights = Float64Array.from(edges, ([a, b]) => Math.min(this.ofArc(a, b), this.ofArc(b, a)));
    this.isDirected = edges.some(([a, b]) => b < squares.length && this.ofArc(a, b) !== this.ofArc(b, a));
    this.required = required.map(([a, b]) => edgeOf[this.slotOf(a, b)]);
    this.marks = new Int8Array(edges.length);
  }

  /** What it costs to go from one vertex to another; or Infinity, if a tour cannot go that way. */
  ofArc(from: number, to: number): number {
    const { barred, opening, end } = this.instance;
    const [a, b] = [this.squares[from], this.squares[to]];
    if (a === undefined) return b === (opening[0] ?? b) && b !== end ? 0 : Infinity;
    if (b === undefined) return a === (end ?? a) && a !== opening[0] ? 0 : Infinity;
    return barred.has(a, b) ? Infinity : (this.objective.ofMove?.(a, b) ?? 0);
  }

  /** The slot of `from` that leads to `to`; or -1. */
  slotOf(from: number, to: number): number {
    const { starts, owners, backs } = this.slots;
    for (let low = starts[from], high = starts[from + 1]; low < high; ) {
      const middle = (low + high) >> 1;
      const target = owners[backs[middle]];
      if (target === to) return middle;
      if (target < to) low = middle + 1;
      else high = middle;
    }
    return -1;
  }

  /** The edge between two of the instance's vertices; or undefined. */
  edgeBetween(a: number, b: number): number | undefined {
    return this.slots.edgeOf[this.slotOf(this.vertexOf[a], this.vertexOf[b])];
  }

  /** Fills `links` with the tour at `tours[from]`: for each vertex, the slot by which it enters and then that by which it leaves. */
  linksOf(tours: Indices, from: number, links: Int32Array = new Int32Array(2 * this.size)): Int32Array {
    const { size, squares, vertexOf } = this;
    let before = size > squares.length ? size - 1 : vertexOf[tours[from + size - 1]];
    for (let at = 0; at < size; at++) {
      const vertex = at < squares.length ? vertexOf[tours[from + at]] : at;
      links[2 * vertex] = this.slotOf(vertex, before);
      links[2 * before + 1] = this.slots.backs[links[2 * vertex]];
      before = vertex;
    }
    return links;
  }

  /** Puts a cycle's slots, which each vertex may have in either order, in the order of `linksOf`. */
  orient(links: Int32Array): Int32Array {
    const { backs, owners } = this.slots;
    for (let at = 1, entry = backs[links[1]]; at < this.size; at++) {
      const place = 2 * owners[entry];
      links[place + 1] ^= links[place] ^ entry;
      links[place] = entry;
      entry = backs[links[place + 1]];
    }
    return links;
  }

  /** The cost of a cycle from `linksOf`. Unless `isAsRun`, each edge costs what its cheaper direction does. */
  costOf(links: Int32Array, isAsRun = this.isDirected): number {
    const { size, weights, marks } = this;
    const { edgeOf, turnRows, turns, owners, backs, crossingStarts, crossers } = this.slots;
    let cost = 0;
    for (let vertex = 0; vertex < size; vertex++) {
      const exit = links[2 * vertex + 1];
      cost += isAsRun ? this.ofArc(vertex, owners[backs[exit]]) : weights[edgeOf[exit]];
      cost += turns[turnRows[exit] + links[2 * vertex]];
    }
    if (this.crossingCost === 0) return cost;
    marks.fill(0);
    for (let vertex = 0; vertex < size; vertex++) {
      const edge = edgeOf[links[2 * vertex]];
      for (let at = crossingStarts[edge]; at < crossingStarts[edge + 1]; at++) cost += marks[crossers[at]];
      marks[edge] = this.crossingCost;
    }
    return cost;
  }

  /** For each symmetry that keeps both the drawings and their costs, the image of each edge. The identity is first. */
  symmetries(): Int32Array[] {
    const { instance, edges, slots } = this;
    // A rule about the order of a loop can depend on the start, which the drawings alone do not.
    const kinds = automorphisms(instance, instance.features.length > 0 ? undefined : []).map(({ kind }) => kind);
    const keepsCosts = (image: readonly number[]): boolean =>
      edges.every(([a, b]) => this.ofArc(a, b) === this.ofArc(image[a], image[b])) &&
      edges.every(([a, b]) => this.ofArc(b, a) === this.ofArc(image[b], image[a]));
    return this.cycleGraph.symmetries
      .filter(({ kind, mapping }) => kinds.includes(kind) && keepsCosts(mapping))
      .map(({ mapping }) => Int32Array.from(edges, ([a, b]) => slots.edgeOf[this.slotOf(mapping[a], mapping[b])]));
  }

  private tabulateTurns(starts: Int32Array, budget: Budget): Pick<PricedSlots, "turnRows" | "turns"> {
    const { squares, neighbours } = this.cycleGraph;
    const { ofTurn } = this.objective;
    // The vertices at which no turn costs anything share a row of zeros.
    let used = neighbours.reduce((most, { length }) => Math.max(most, length), 0);
    const pairs = ofTurn ? squares.reduce((sum, _, vertex) => sum + neighbours[vertex].length ** 2, 0) : 0;
    requireFewPairs(pairs / 2, "meet");
    const [turnRows, turns] = [new Int32Array(starts[this.size]), new Int8Array(used + pairs)];
    for (const [vertex, around] of neighbours.entries()) {
      turnRows.fill(-starts[vertex], starts[vertex], starts[vertex + 1]);
      if (!ofTurn || vertex === squares.length) continue;
      for (const [at, one] of around.entries()) {
        budget.tick(around.length);
        turnRows[starts[vertex] + at] += used;
        for (const other of around) {
          const isAtEnd = Math.max(one, other) === squares.length;
          turns[used++] = isAtEnd ? 0 : ofTurn(squares[one], squares[vertex], squares[other]);
        }
      }
    }
    return { turnRows, turns };
  }

  private findCrossings(budget: Budget): Pick<PricedSlots, "crossingStarts" | "crossers"> {
    const { edges, squares } = this;
    const { points, ofCrossing } = this.objective;
    const moves = points && ofCrossing ? edges.filter(([, b]) => b < squares.length) : [];
    const crossersOf = crossingFinder(points ? squares.map((square) => points[square]) : [], moves);
    const crossingStarts = new Int32Array(edges.length + 1);
    const crossers: number[] = [];
    for (let edge = 0; edge < edges.length; edge++) {
      for (const other of edge < moves.length ? crossersOf(edge) : []) crossers.push(other);
      crossingStarts[edge + 1] = crossers.length;
      budget.tick(256);
      requireFewPairs(crossers.length / 2, "cross");
    }
    return { crossingStarts, crossers: Int32Array.from(crossers) };
  }
}
