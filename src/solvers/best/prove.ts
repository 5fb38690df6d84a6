// Raises the bound until it meets the best tour. Each search asks for a tour that costs at most a target just above the
// bound, so that it either finds a best tour or raises the bound past the target.

import type { Effort, Request } from "./method.js";
import type { Standing } from "./standing.js";
import { plantTree } from "./tree-search.js";

export function* prove(standing: Standing, request: Request): Effort {
  const { step, unit } = standing;
  const tree = yield* plantTree(standing, request, true);
  if (!tree) return;
  // The stride is chosen to make each search a few times as large as the last, so that the last takes most of the time.
  for (let stride = step * Math.ceil(unit / step / 4), size = 8; !standing.isProven; ) {
    const isLast = standing.value - standing.bound <= 1.5 * stride;
    const [target, before] = [(isLast ? standing.value : standing.bound + stride) - step, tree.nodes];
    tree.relaxation.restore(0);
    tree.limit = target;
    if (!(yield* tree.search(step))) return;
    standing.raise(target + step);
    const growth = (tree.nodes - before) / size;
    stride = step * Math.ceil((stride / step) * (growth < 1.5 ? 2 : growth < 3 ? 1.3 : growth < 6 ? 1 : 0.6));
    size *= Math.max(1, growth);
  }
  if (!request.ties) return;
  tree.relaxation.restore(0);
  tree.limit = standing.value;
  if (yield* tree.search(0)) standing.ties = BigInt(tree.ties);
}
