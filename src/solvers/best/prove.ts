// Raises the bound until it meets the best tour. Each search asks for a tour that costs at most a target just above the
// bound, so that it either finds a best tour or raises the bound past the target.

import { CostTables } from "./cost-tables.js";
import type { Effort, Request } from "./method.js";
import { Relaxation } from "./relaxation.js";
import type { Standing } from "./standing.js";
import { TreeSearch } from "./tree-search.js";

/** Roughly the most rows that the tables may have. */
const MOST_ROWS = 2 ** 22;

/** Each vertex's two slots in the cycle that these values of the edges make. */
export function linksIn({ graph }: Standing, values: Int8Array): Int32Array {
  const links = new Int32Array(2 * graph.size);
  const { edgeOf } = graph.slots;
  for (let slot = 0, at = 0; slot < edgeOf.length; slot++) if (values[edgeOf[slot]] === 1) links[at++] = slot;
  return links;
}

export function* prove(standing: Standing, request: Request): Effort {
  const { graph, step, unit } = standing;
  // The tables take a while to make, so the other methods have that long first.
  const { edges, slots } = graph;
  const rows = slots.turns.length / 2 + 8 * slots.crossers.length + 8 * edges.length;
  if (rows > MOST_ROWS) return;
  yield 20 * rows;
  const relaxation = new Relaxation(graph, new CostTables(graph, request.budget), unit, request);
  const tree = new TreeSearch(relaxation, graph.symmetries());
  // What the root's bound rules out stays out, so the root keeps every tour that is as good as the best so far.
  tree.limit = standing.value;
  yield* tree.cool(undefined, (bound) => standing.raise(bound));
  relaxation.save(0);

  function* searchTo(target: number, visit: (value: number, images: number) => void, margin: number): Effort<boolean> {
    relaxation.restore(0);
    tree.limit = Math.min(target, standing.value - margin);
    const search = tree.search((images) => visit(standing.offer(linksIn(standing, relaxation.values)), images));
    for (let pause = search.next(); ; pause = search.next()) {
      if (pause.done) return pause.value;
      yield pause.value;
      if (margin > 0 && standing.isProven) return true;
      tree.limit = Math.min(tree.limit, standing.value - margin);
    }
  }

  // The stride is chosen to make each search a few times as large as the last, so that the last costs most of the time.
  for (let stride = step * Math.ceil(unit / step / 4), size = 8; !standing.isProven; ) {
    const isLast = standing.value - standing.bound <= 1.5 * stride;
    const [target, before] = [(isLast ? standing.value : standing.bound + stride) - step, tree.nodes];
    if (!(yield* searchTo(target, () => undefined, step))) return;
    standing.raise(target + step);
    const growth = (tree.nodes - before) / size;
    stride = step * Math.ceil((stride / step) * (growth < 1.5 ? 2 : growth < 3 ? 1.3 : growth < 6 ? 1 : 0.6));
    size *= Math.max(1, growth);
  }
  if (!request.ties) return;
  let ties = 0;
  const count = (value: number, images: number): void => {
    if (value === standing.value) ties += images;
  };
  if (yield* searchTo(standing.value, count, 0)) standing.ties = BigInt(ties);
}
