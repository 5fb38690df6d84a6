// An order of the vertices that keeps the frontier small: the vertices still to come that touch one already taken.
import type { Adjacency } from "./adjacency.js";
import { neighboursIn } from "./adjacency.js";

export interface NarrowOrder {
  readonly vertices: readonly number[];
  /** The sum of 3 to the power of the frontier's size, which a frontier method's work is roughly in proportion to. */
  readonly cost: number;
}

/** How many first vertices are tried, spread over the board. */
const TRIES = 8;

/** Always takes the vertex that adds the fewest to the frontier; of equals, the one that has been on it longest. */
function greedyOrder(adjacency: Adjacency, first: number, widest: number): NarrowOrder {
  const met = new Set([first]);
  const frontier = new Set(met);
  const vertices: number[] = [];
  const unmet = (vertex: number): number[] => neighboursIn(adjacency, vertex).filter((next) => !met.has(next));
  let cost = 0;
  while (vertices.length < adjacency.vertices.length) {
    const choices = frontier.size > 0 ? [...frontier] : [adjacency.vertices.find((at) => !met.has(at)) as number];
    const vertex = choices.reduce((best, other) => (unmet(other).length < unmet(best).length ? other : best));
    for (const next of [vertex, ...unmet(vertex)]) {
      met.add(next);
      frontier.add(next);
    }
    if (frontier.size > widest) return { vertices, cost: Infinity };
    frontier.delete(vertex);
    vertices.push(vertex);
    cost += 3 ** frontier.size;
  }
  return { vertices, cost };
}

/** Its cost is infinite if none is found in which each vertex and the frontier after it are at most `widest`. */
export function narrowOrder(adjacency: Adjacency, widest: number): NarrowOrder {
  const { vertices } = adjacency;
  const firsts = Array.from({ length: TRIES }, (_, at) => Math.floor((at * (vertices.length - 1)) / (TRIES - 1)));
  return firsts
    .map((at) => greedyOrder(adjacency, vertices[at], widest))
    .reduce((best, other) => (other.cost < best.cost ? other : best));
}
