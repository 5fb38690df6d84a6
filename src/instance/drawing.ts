import type { Indices } from "../graph/types.js";
import type { Random } from "../runtime/random.js";
import type { Instance } from "./instance.js";
import { tourAlong } from "./instance.js";
import { Reader } from "./readings.js";

/** Gathers the moves of one of an instance's tours, in any order, and strings them together. */
export class Drawing {
  private readonly instance: Instance;
  /** Each vertex's two partners, from `2 * vertex` on, or -1. */
  private readonly partners: Int32Array;
  private readonly vertices: readonly number[];
  private readonly path: Int32Array;
  private readonly reader: Reader | undefined;

  constructor(instance: Instance) {
    this.instance = instance;
    this.partners = new Int32Array(2 * instance.graph.span);
    this.vertices = instance.graph.vertices();
    this.path = new Int32Array(instance.graph.vertexCount);
    this.reader = instance.features.includes("through") ? new Reader(instance) : undefined;
  }

  clear(): void {
    this.partners.fill(-1);
  }

  /** Adds a move. Ignores the moves of an opening, and the move that closes a loop whose direction is given. */
  add(a: number, b: number): void {
    const { partners } = this;
    const { graph, prefix, closed, first, end } = this.instance;
    if (prefix.length > 0 && !(graph.has(a) && graph.has(b))) return;
    if (closed && prefix.length === 0 && ((a === first && b === end) || (a === end && b === first))) return;
    partners[2 * a + Number(partners[2 * a] >= 0)] = b;
    partners[2 * b + Number(partners[2 * b] >= 0)] = a;
  }

  /** The direction is random where the ends allow both and no waypoints settle it. Other rules may still fault the tour. */
  toTour(random: Random): Indices {
    const { instance, partners, path } = this;
    const { anchor, first, lasts } = instance;
    const isEnd = (vertex: number): boolean => partners[2 * vertex + 1] < 0;
    path[0] = anchor ?? first ?? lasts?.[0] ?? (this.vertices.find(isEnd) as number);
    for (let at = 1; at < path.length; at++) {
      const link = 2 * path[at - 1];
      path[at] = partners[link + Number(at > 1 && partners[link] === path[at - 2])];
    }
    if (anchor !== undefined && random.next() < 0) path.subarray(1).reverse();
    if (anchor === undefined && first === undefined && (lasts || random.next() < 0)) path.reverse();
    const tour = tourAlong(instance, path);
    return this.reader?.first(tour) ?? tour;
  }
}
