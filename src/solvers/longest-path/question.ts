// What is asked of a longest path, and how several methods close in on it together.

import type { Graph } from "../../graph/graph.js";
import type { Point } from "../../graph/plane.js";
import type { Demands } from "../../instance/demands.js";
import type { Line } from "./line.js";
import type { MoveLists } from "./move-lists.js";

/** There is an `end` only if there is an opening, which has it at most as its last vertex. */
export interface PathQuestion extends Pick<Demands, "opening" | "end" | "closed"> {
  readonly graph: Graph;
  /** The same graph as lists, with its one-way moves and the edges that may not cross. */
  readonly lists: MoveLists;
  /** Where each vertex lies, if edges may not cross. */
  readonly points?: readonly Point[] | undefined;
}

export const SHORTEST_LOOP = 3;

/** The best path so far, which is empty until one is found, and a length that no path passes. */
export class Incumbent implements Line {
  path: readonly number[] = [];
  most: number;
  private readonly least: number;
  /** Where colour settles whether a path has an odd number of vertices, that number modulo 2. */
  private readonly parity: number | undefined;

  constructor({ graph, opening, end, closed }: PathQuestion) {
    const { colouring } = graph;
    this.least = Math.max(opening.length, closed ? SHORTEST_LOOP : 1);
    if (colouring && closed) this.parity = 0;
    else if (colouring && end !== undefined) this.parity = Number(colouring.of(opening[0]) === colouring.of(end));
    this.most = this.possible(graph.vertexCount);
    if (!closed && end === undefined) this.offer(opening.length > 0 ? opening : graph.vertices().slice(0, 1));
  }

  /** The greatest length up to `length` that the question allows, or 0. */
  possible(length: number): number {
    const most = this.parity === undefined ? length : length - ((length - this.parity) & 1);
    return most < this.least ? 0 : most;
  }

  offer(path: ArrayLike<number>): void {
    if (path.length > this.path.length) this.path = Array.from(path);
  }

  /** Notes that no path which beats the best so far has more vertices than this. */
  limit(most: number): void {
    this.most = Math.max(this.path.length, Math.min(this.most, this.possible(most)));
  }
}

/**
 * Improves an incumbent. After each slice it yields the work done, in about microseconds; but that is counted and not
 * timed, so every run takes the same course. It returns when it has no more to give.
 */
export type Method = Generator<number, void>;

/** Gives the next turn to the method that has done the least work, until the incumbent is proved. */
export function* together(best: Line, methods: readonly Method[]): Method {
  const done = methods.map(() => 0);
  while (best.path.length < best.most) {
    const at = done.indexOf(Math.min(...done));
    const { value = Infinity } = methods[at].next();
    done[at] += value as number;
    yield value === Infinity ? 0 : (value as number);
  }
}

/** About a millisecond. */
export const SLICE_WORK = 1000;
