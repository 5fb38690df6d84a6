// A priced graph as small tables. A _variable_ is 0 or 1, and the first ones say which edges are in the cycle. A table
// has some variables as its columns, and a row for each way in which they may be set together. Every drawing picks one row
// of each table, and those rows' costs and its edges' weights add up to no more than its cost.

import { crossingPoint, type Point } from "../../graph/plane.js";
import type { Symmetry } from "../../graph/types.js";
import { generatorsOf } from "../../rules/symmetry/groups.js";
import type { Budget } from "../../runtime/budget.js";
import type { PricedGraph } from "./priced-graph.js";

export interface CostTable {
  readonly variables: readonly number[];
  /** Each row, as the set of its columns that are 1. */
  readonly masks: readonly number[];
  /** A missing cost is 0. */
  readonly costs?: readonly number[];
}

const MOST_COLUMNS = 31;
/** A table for a choice among more variables than this is split. */
const WIDEST_CHOICE = 8;
/** How many edges a table of crossings has at most. It has a row for nearly every subset. */
const CLUSTER = 8;

const range = (from: number, to: number): number[] => Array.from({ length: to - from }, (_, at) => from + at);

export class CostTables {
  readonly tables: CostTable[] = [];
  /** What each variable costs when it is 1. */
  readonly weights: number[];
  /** What every drawing costs beside. */
  constant = 0;
  private readonly graph: PricedGraph;

  constructor(graph: PricedGraph, budget: Budget) {
    this.graph = graph;
    this.weights = [...graph.weights];
    for (let vertex = 0; vertex < graph.size; vertex++) {
      budget.tick(64);
      this.addVertex(vertex);
    }
    if (graph.crossingCost !== 0) this.addCrossings(budget);
    if (graph.isDirected) this.addDirections();
    if (graph.instance.features.includes("symmetry")) this.addSymmetry(generatorsOf(graph.instance));
  }

  /** Asks for at least two of these edges, by choosing two _witnesses_, each of which needs its edge. */
  addCut(edges: readonly number[]): void {
    const witnesses = edges.map(() => [this.newVariable()]);
    for (const [at, edge] of edges.entries())
      this.tables.push({ variables: [edge, ...witnesses[at]], masks: [0, 1, 3] });
    this.addChoice(witnesses, 2);
  }

  private newVariable(weight = 0): number {
    return this.weights.push(weight) - 1;
  }

  /** A row for each pair of the vertex's edges. Where they are too many, each pair is priced as the cheapest. */
  private addVertex(vertex: number): void {
    const { starts, edgeOf, turnRows, turns } = this.graph.slots;
    const slots = range(starts[vertex], starts[vertex + 1]);
    const variables = slots.map((slot) => edgeOf[slot]);
    const hasTurns = this.graph.objective.ofTurn && vertex < this.graph.squares.length;
    const [masks, costs]: number[][] = [[], []];
    for (let one = 0; hasTurns && one < slots.length; one++) {
      for (let other = 0; other < one; other++) {
        masks.push((1 << one) | (1 << other));
        costs.push(turns[turnRows[slots[one]] + slots[other]]);
      }
    }
    if (hasTurns && slots.length <= MOST_COLUMNS) this.tables.push({ variables, masks, costs });
    else {
      this.constant += costs.reduce((least, cost) => Math.min(least, cost), costs[0] ?? 0);
      this.addChoice(
        variables.map((variable) => [variable]),
        2,
      );
    }
  }

  /**
   * Asks that some counters add up to `sum`, which is 1 or 2. A counter is a list of variables of which at most one is
   * set: the first stands for 1, and any second for 2. Many counters are summed in groups, so that the tables stay small.
   */
  private addChoice(counters: readonly number[][], sum: number): void {
    const rowsOf = (group: readonly number[][], total: number, shift = 0): number[] => {
      if (total === 0 || group.length === 0) return total === 0 ? [0] : [];
      const [{ length }, ...rest] = group;
      return range(0, Math.min(length, total) + 1).flatMap((count) =>
        rowsOf(rest, total - count, shift + length).map((mask) =>
          count > 0 ? mask | (1 << (shift + count - 1)) : mask,
        ),
      );
    };
    if (counters.length <= WIDEST_CHOICE + 1) {
      this.tables.push({ variables: counters.flat(), masks: rowsOf(counters, sum) });
      return;
    }
    const totals = range(0, Math.ceil(counters.length / WIDEST_CHOICE)).map((at) => {
      const group = counters.slice(at * WIDEST_CHOICE, (at + 1) * WIDEST_CHOICE);
      const total = range(0, sum).map(() => this.newVariable());
      const masks = total.flatMap((_, place) => rowsOf(group, place + 1, sum).map((mask) => mask | (1 << place)));
      this.tables.push({ variables: [...total, ...group.flat()], masks: [0, ...masks] });
      return total;
    });
    this.addChoice(totals, sum);
  }

  /** Sorts the pairs of edges that cross by the cell between four squares in which they do. A named graph is one cell. */
  private addCrossings(budget: Budget): void {
    const { edges, squares, slots, objective } = this.graph;
    const { crossingStarts, crossers } = slots;
    const pointsOf = (edge: number): Point[] => edges[edge].map((end) => (objective.points as Point[])[squares[end]]);
    const cells = new Map<string, Map<number, Set<number>>>();
    for (let edge = 0; edge < edges.length; edge++) {
      for (const other of crossers.subarray(crossingStarts[edge], crossingStarts[edge + 1])) {
        if (other > edge) continue;
        budget.tick(16);
        const [[a, b], [c, d]] = [pointsOf(edge), pointsOf(other)];
        const key = objective.isLattice ? String(crossingPoint(a, b, c, d).map(Math.floor)) : "";
        const cell = cells.get(key) ?? new Map<number, Set<number>>();
        cell.set(edge, (cell.get(edge) ?? new Set<number>()).add(other));
        cells.set(key, cell.set(other, (cell.get(other) ?? new Set<number>()).add(edge)));
      }
    }
    for (const cell of cells.values()) this.addClusters(cell, budget);
  }

  /** Gathers edges that cross each other often into clusters, until each pair is in one. It empties the sets of `pairs`. */
  private addClusters(pairs: Map<number, Set<number>>, budget: Budget): void {
    const { crossingCost } = this.graph;
    const uncovered = (edge: number): Set<number> => pairs.get(edge) as Set<number>;
    for (const [seed, left] of pairs) {
      while (left.size > 0) {
        const [variables, masks, costs] = [[], [0], [0]] as number[][];
        // For each edge outside the cluster, the members that it crosses.
        const crossed = new Map([[seed, 0]]);
        const gainOf = (edge: number): number => (crossed.get(edge) as number).toString(2).replaceAll("0", "").length;
        while (variables.length < CLUSTER && crossed.size > 0) {
          const edge = [...crossed.keys()].reduce((best, other) => (gainOf(other) > gainOf(best) ? other : best));
          const [members, bit] = [crossed.get(edge) as number, 1 << variables.length];
          budget.tick(masks.length + crossed.size);
          crossed.delete(edge);
          for (const member of variables) if (uncovered(edge).delete(member)) uncovered(member).delete(edge);
          for (const other of uncovered(edge)) crossed.set(other, (crossed.get(other) ?? 0) | bit);
          for (let row = masks.length - 1; row >= 0; row--) {
            let cost = costs[row];
            for (let set = masks[row] & members; set !== 0; set &= set - 1) cost += crossingCost;
            masks.push(masks[row] | bit);
            costs.push(cost);
          }
          variables.push(edge);
        }
        this.tables.push({ variables, masks, costs });
      }
    }
  }

  /** A variable for each direction of an edge. Each vertex has one arc in and one out. */
  private addDirections(): void {
    const { graph } = this;
    const counters = range(0, 2 * graph.size).map((): number[][] => []);
    for (const [edge, [a, b]] of graph.edges.entries()) {
      const variables = [edge];
      for (const [from, to] of [
        [a, b],
        [b, a],
      ]) {
        if (graph.ofArc(from, to) === Infinity) continue;
        const arc = this.newVariable(graph.ofArc(from, to) - graph.weights[edge]);
        variables.push(arc);
        counters[2 * from].push([arc]);
        counters[2 * to + 1].push([arc]);
      }
      this.tables.push({ variables, masks: variables.map((_, at) => (at === 0 ? 0 : 1 | (1 << at))) });
    }
    for (const arcs of counters) this.addChoice(arcs, 1);
  }

  /** A table for each orbit of edges, which allows the subsets that a generator keeps. One variable says which of two. */
  private addSymmetry(generators: readonly Symmetry[]): void {
    const { graph } = this;
    const { edges, squares } = graph;
    const choice = generators.length > 1 ? [this.newVariable()] : [];
    const seen = new Set<number>();
    const imageOf = (edge: number, image: Symmetry): number | undefined =>
      graph.edgeBetween(image(squares[edges[edge][0]]), image(squares[edges[edge][1]]));
    for (const [edge, [, b]] of edges.entries()) {
      if (b === squares.length || seen.has(edge)) continue;
      const members = new Set([edge]);
      for (const member of members) for (const image of generators) members.add(imageOf(member, image) ?? member);
      const orbit = [...members];
      for (const member of orbit) seen.add(member);
      const masks = generators.flatMap((image, which) => {
        const places = orbit.map((member) => orbit.indexOf(imageOf(member, image) as number));
        const isKept = (set: number): boolean =>
          places.every((place, at) => !((set >> at) & 1) || (place >= 0 && (set >> place) & 1));
        return range(0, 2 ** orbit.length).flatMap((set) => (isKept(set) ? set | (which << orbit.length) : []));
      });
      this.tables.push({ variables: [...orbit, ...choice], masks });
    }
  }
}
