// Raises the bound until it meets the best tour. Each search asks for a tour that costs at most a target just above the
// bound, so that it either finds a best tour or raises the bound past the target.

import { CostTables } from "./cost-tables.js";
import type { Effort, Request } from "./method.js";
import { relax } from "./relaxation.js";
import type { Standing } from "./standing.js";
import { narrowCuts } from "./subtours.js";
import type { Cooling } from "./tree-search.js";
import { TreeSearch } from "./tree-search.js";

/** Roughly the most rows that the tables may have. */
const MOST_ROWS = 2 ** 22;
const NS_A_NEW_ROW = 50;
/** Cuts are added only for weights, since they hardly raise the bound on other costs. */
const CUTS = { vertices: 300, rounds: 12 };
const ROOT: Cooling = { first: 0.7, last: 0.006, ratio: 0.8, sweeps: 12, progress: 0 };

/** What the root's bound rules out stays out, so the root keeps every tour that is as good as the best so far. */
function* treeAtRoot(standing: Standing, request: Request): Effort<TreeSearch> {
  const { graph, unit } = standing;
  const [tables, symmetries] = [new CostTables(graph, request.budget), graph.symmetries()];
  const hasCuts = graph.objective.ofMove !== undefined && graph.size <= CUTS.vertices;
  for (let round = 0, before: Int8Array | undefined; ; round++) {
    const relaxation = relax(graph, tables, unit, request);
    for (const edge of graph.edges.keys()) if (before?.[edge] === 0) relaxation.kernel.decide(edge, 0);
    const tree = new TreeSearch(standing, relaxation, symmetries);
    yield* tree.cool(ROOT, (bound) => standing.raise(bound));
    const cuts = hasCuts && round < CUTS.rounds && !standing.isProven ? narrowCuts(graph, relaxation) : [];
    if (cuts.length === 0) return tree;
    for (const cut of cuts) tables.addCut(cut);
    before = relaxation.values;
  }
}

export function* prove(standing: Standing, request: Request): Effort {
  const { graph, step, unit } = standing;
  const rows = graph.slots.turns.length / 2 + 8 * (graph.slots.crossers.length + graph.edges.length);
  if (rows > MOST_ROWS) return;
  // The tables take a while to make, so the other methods have that long first.
  yield NS_A_NEW_ROW * rows;
  const tree = yield* treeAtRoot(standing, request);
  const { relaxation } = tree;
  relaxation.save(0);
  standing.root = relaxation;
  // The stride is chosen to make each search a few times as large as the last, so that the last takes most of the time.
  for (let stride = step * Math.ceil(unit / step / 4), size = 8; !standing.isProven; ) {
    const isLast = standing.value - standing.bound <= 1.5 * stride;
    const [target, before] = [(isLast ? standing.value : standing.bound + stride) - step, tree.nodes];
    relaxation.restore(0);
    tree.limit = target;
    if (!(yield* tree.search(step))) return;
    standing.raise(target + step);
    const growth = (tree.nodes - before) / size;
    stride = step * Math.ceil((stride / step) * (growth < 1.5 ? 2 : growth < 3 ? 1.3 : growth < 6 ? 1 : 0.6));
    size *= Math.max(1, growth);
  }
  if (!request.ties) return;
  relaxation.restore(0);
  tree.limit = standing.value;
  if (yield* tree.search(0)) standing.ties = BigInt(tree.ties);
}
