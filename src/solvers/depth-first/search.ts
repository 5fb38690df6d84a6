// Drives the depth-first kernel over one orbit of end pairs, and keeps it out of subtrees that hold no tour.

import { pathSearchKernel } from "../../engine/index.js";
import type { Images, PathSearch } from "../../engine/types.js";
import { BATCH_BYTES } from "../../engine/types.js";
import { only } from "../../graph/bitboard.js";
import type { Options } from "../../input/options.js";
import type { BitboardInstance } from "../../instance/bitboard-instance.js";
import type { EndOrbit } from "../../instance/end-pairs.js";
import { isInfeasible } from "../longest-path/path-finder.js";

const SLICE_NODES = 40_000;

/** Where a search writes its paths: one record of `stride` bytes for each image of each. */
export interface Output {
  readonly images: Images;
  readonly stride: number;
  readonly batch: Uint8Array;
}

const NOTHING = /* @__PURE__ */ new Uint8Array(0);
const COUNT_ONLY: Output = { images: { count: 0, tables: NOTHING, reversed: 0 }, stride: 0, batch: NOTHING };

/** Yields the number of paths found in each slice of the search, which may be 0. */
export function* searchOrbit(
  bitboard: BitboardInstance,
  orbit: EndOrbit,
  options: Options,
  output = COUNT_ONLY,
): Generator<number> {
  const { graph, required, body } = bitboard;
  const { first, lasts } = orbit;
  const { images, stride, batch } = output;
  const search = pathSearchKernel(options)({ graph, required, all: body, first, lasts, images, stride });
  const most = images.count > 0 ? Math.floor(BATCH_BYTES / (images.count * stride)) : SLICE_NODES;
  while (search.prefix()) {
    const found = search.run(SLICE_NODES, most, batch);
    if (found === 0) backjump(bitboard, orbit, options, search);
    yield found;
  }
}

/**
 * Depth-first search can spend hours below one bad early move. After a fruitless slice, the exact solver finds the
 * earliest move after which no tour remains. No tour remains after any later move either, so bisection finds it.
 */
function backjump(bitboard: BitboardInstance, { lasts }: EndOrbit, options: Options, search: PathSearch): void {
  const prefix = search.prefix();
  if (!prefix) return;
  let feasible = 0;
  let infeasible = prefix.length + 1;
  while (infeasible - feasible > 1) {
    const length = (feasible + infeasible) >> 1;
    const ahead = prefix.subarray(0, length - 1).reduce((set, vertex) => set ^ only(vertex), bitboard.body);
    if (isInfeasible(bitboard, ahead, prefix[length - 1], lasts, options)) infeasible = length;
    else feasible = length;
  }
  if (infeasible <= prefix.length) search.abandon(infeasible);
}
