// Keeps most of the best tour, and searches by branch and bound for a better way to do the rest. Unlike annealing, this
// knows of one-way moves and symmetry, and it sees at once where long straight lines should go.

import { generatorsOf } from "../../rules/symmetry/groups.js";
import type { Effort, Request } from "./method.js";
import type { Relaxation } from "./relaxation.js";
import type { Standing } from "./standing.js";
import type { Cooling } from "./tree-search.js";
import { TreeSearch } from "./tree-search.js";

const REGION: Cooling = { first: 0.3, last: 0.04, ratio: 0.6, sweeps: 6, progress: 0.06 };

/** A search may visit this many nodes, and one more for each of so many vertices. */
const NODES = { least: 40, vertices: 8 };
/** A way to choose frees this much more after a search that finished, and as much less after one that did not. */
const GROWTH = 1.2;

/** Given the best tour's edges and about how many to free, gives those to keep. */
type Chooser = (edges: number[], count: number) => number[];

/** Frees the vertices nearest to a random one, with their images under a symmetry that is asked for. */
function byNearness({ graph }: Standing, { random }: Request, isLive: (edge: number) => boolean): Chooser {
  const { instance, squares, slots, size } = graph;
  const images = instance.features.includes("symmetry") ? generatorsOf(instance) : [];
  return (edges, count) => {
    const near = new Set([random.below(squares.length)]);
    for (const vertex of near) {
      for (let slot = slots.starts[vertex]; slot < slots.starts[vertex + 1] && near.size < count; slot++) {
        const other = slots.owners[slots.backs[slot]];
        if (other < squares.length && isLive(slots.edgeOf[slot])) near.add(other);
      }
    }
    const free = new Set([...near].map((vertex) => squares[vertex]));
    for (const square of free) for (const image of images) free.add(image(square));
    const isFree = (vertex: number): boolean =>
      (vertex === size - 1 && size > squares.length) || free.has(squares[vertex]);
    return edges.filter((edge) => !graph.edges[edge].some(isFree));
  };
}

/** Frees the edges that the bound's cheap rows like least. */
const byOdds =
  ({ random }: Request, odds: Float64Array): Chooser =>
  (edges, count) =>
    edges
      .map((edge) => ({ edge, liking: 1 - 1 / (1 + odds[edge]) + 0.3 * random.fraction() }))
      .sort((a, b) => a.liking - b.liking)
      .slice(count)
      .map(({ edge }) => edge);

/** It must not begin until the standing has its root. */
export function* rework(standing: Standing, request: Request): Effort {
  const { graph, step } = standing;
  const relaxation = (standing.root as Relaxation).copyOfRoot(request);
  const tree = new TreeSearch(standing, relaxation, [Int32Array.from(graph.edges.keys())]);
  const { kernel, values } = relaxation;
  const ways = [
    { choose: byOdds(request, relaxation.odds.slice()), count: Math.min(150, graph.size >> 2) },
    { choose: byNearness(standing, request, (edge) => values[edge] !== 0), count: 30 },
  ];
  for (let turn = 0; ; turn++) {
    const way = ways[turn % ways.length];
    const links = graph.linksOf(standing.tour, 0);
    const edges = Array.from({ length: graph.size }, (_, vertex) => graph.slots.edgeOf[links[2 * vertex]]);
    relaxation.restore(0);
    tree.limit = standing.value - step;
    const isLeft = way.choose(edges, way.count).every((edge) => kernel.decide(edge, 1));
    yield 200 * graph.size;
    const isDone =
      !isLeft ||
      (yield* tree.cool(REGION)) === Infinity ||
      (yield* tree.search(step, NODES.least + way.count / NODES.vertices));
    way.count = Math.min(graph.size, Math.ceil(isDone ? way.count * GROWTH : way.count / GROWTH));
  }
}
