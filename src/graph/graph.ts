// All that a solver knows of a board. A graph is implicit, so it costs nothing however large it is; a solver that needs a
// table of it asks for one, from adjacency.ts or bitboard.ts.

import { KnightwiseError } from "../error.js";
import type { Budget } from "../runtime/budget.js";
import { grouped } from "../words.js";
import type { Colouring } from "./colouring.js";
import { colouringOf } from "./colouring.js";
import type { Edge, EdgeSet } from "./edge-set.js";
import type { MoveTable } from "./move-table.js";
import { tabulateMoves } from "./move-table.js";
import type { Indices, Symmetry } from "./types.js";
import { IDENTITY, indicesBelow } from "./types.js";

/** The numbers from 0 up to `span`, without those of `holes`. */
export function numbersBelow(span: number, holes: ReadonlySet<number>): number[] {
  const numbers = new Array<number>(span - holes.size);
  for (let number = 0, at = 0; at < numbers.length; number++) {
    if (holes.size === 0 || !holes.has(number)) numbers[at++] = number;
  }
  return numbers;
}

/**
 * Its vertices are the numbers below `span` that are not holes, and its edges are the moves that are not removed. A kind
 * of graph gives the moves and the names. It overrides the other methods only where it knows a quicker or better way.
 */
export abstract class Graph {
  readonly span: number;
  readonly holes: ReadonlySet<number>;
  readonly removed: EdgeSet;
  readonly vertexCount: number;
  private coloured: { readonly colouring: Colouring | undefined } | undefined;

  constructor(span: number, holes: ReadonlySet<number>, removed: EdgeSet) {
    this.span = span;
    this.holes = holes;
    this.removed = removed;
    this.vertexCount = span - holes.size;
  }

  /** The vertices a move away, in order, with any holes and the ends of removed edges. */
  abstract movesFrom(vertex: number): number[];

  abstract nameOf(vertex: number): string;

  /** The same moves with other holes and removed edges. */
  protected abstract remade(holes: ReadonlySet<number>, removed: EdgeSet): Graph;

  has(vertex: number): boolean {
    return !this.holes.has(vertex);
  }

  /** In order. */
  vertices(): number[] {
    return numbersBelow(this.span, this.holes);
  }

  /** In order. The vertex itself need not be in the graph. */
  neighbours(vertex: number): number[] {
    return this.movesFrom(vertex).filter((other) => this.has(other) && !this.removed.has(vertex, other));
  }

  /** Each with its lower vertex first, and in order of their vertices. */
  edges(): Edge[] {
    return this.vertices().flatMap((a) => this.neighbours(a).flatMap((b): Edge[] => (a < b ? [[a, b]] : [])));
  }

  without(vertices: readonly number[]): Graph {
    if (vertices.length === 0) return this;
    const holes = new Set(this.holes);
    for (const vertex of vertices) holes.add(vertex);
    return this.remade(holes, this.removed);
  }

  /** The same vertices and moves, with these edges removed in place of its own. */
  withRemoved(removed: EdgeSet): Graph {
    return removed === this.removed
      ? this
      : Object.assign(this.remade(this.holes, removed), { coloured: this.coloured });
  }

  withoutEdges(edges: readonly Edge[], budget?: Budget): Graph {
    return this.withRemoved(this.removed.with(edges, budget));
  }

  /** Undefined if the moves, the removed ones included, may form an odd cycle. */
  get colouring(): Colouring | undefined {
    return this.colour();
  }

  /** Finds the colouring once, which on a large graph takes long enough to need a budget. */
  colour(budget?: Budget): Colouring | undefined {
    this.coloured ??= { colouring: this.findColouring(budget) };
    return this.coloured.colouring;
  }

  /** An array for vertices. */
  newIndices(length: number): Indices {
    return indicesBelow(this.span, length);
  }

  /** Whether two vertices are a move apart, even if that edge is removed. */
  isMove(from: number, to: number): boolean {
    return this.movesFrom(from).includes(to);
  }

  /** No vertex has more moves than this. */
  mostMoves(): number {
    return this.vertices().reduce((most, vertex) => Math.max(most, this.movesFrom(vertex).length), 0);
  }

  /** Every move, also those to holes. */
  moveTable(budget?: Budget): MoveTable {
    return tabulateMoves(this.span, (vertex) => this.movesFrom(vertex), budget);
  }

  /** The vertices, in an order that keeps neighbours near each other if one is known. */
  nearOrder(_budget?: Budget): Int32Array {
    return Int32Array.from(this.vertices());
  }

  /** Symmetries of the moves and the holes, of which no two move every vertex alike. The identity is first. */
  symmetries(): Symmetry[] {
    return [IDENTITY];
  }

  /** Whether it is known to have the same vertices and edges as another. */
  equals(other: Graph): boolean {
    return this === other;
  }

  /** Whether it is known to be a board, where short cycles lie side by side everywhere. */
  hasShape(): boolean {
    return false;
  }

  /** The fewest vertices that make a loop. */
  shortestLoop(): number {
    return 3;
  }

  /** For messages: what moves. */
  pieceName(): string {
    return "piece";
  }

  /** For messages, such as "a knight move". The suffix follows the piece's name, if that is given. */
  aMove(_suffix = ""): string {
    return "a move";
  }

  protected findColouring(budget?: Budget): Colouring | undefined {
    return colouringOf(this, budget);
  }
}

/** Refuses a graph with more vertices than `work` takes. */
export function requireAtMost(most: number, { vertexCount }: Pick<Graph, "vertexCount">, work: string): void {
  if (vertexCount <= most) return;
  const message = `${work} takes at most ${grouped(most)} squares, and this board has ${grouped(vertexCount)} in play`;
  throw new KnightwiseError("too-large", message);
}
