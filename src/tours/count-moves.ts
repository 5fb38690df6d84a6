// How many tours make each move.

import type { Move, Problem } from "../board/types.js";
import { NO_EDGES } from "../graph/edge-set.js";
import { requireAtMost } from "../graph/graph.js";
import type { CountOptions } from "../input/options.js";
import type { Instance } from "../instance/instance.js";
import { directionsOf } from "../instance/instance.js";
import type { Signature } from "../problem/signature.js";
import type { Job } from "../runtime/job.js";
import { moveKey } from "../solvers/sweep/counts.js";
import { inMemory, prepareCount, tableSignature } from "./count-call.js";
import type { CountStore } from "./count-store.js";
import { IN_MEMORY } from "./count-store.js";
import { count } from "./counters.js";

export interface MoveCount {
  move: Move;
  /** Directed tours that make it, either way. */
  count: bigint;
}

export const COUNT_EVERY_MOVE: Signature = /* @__PURE__ */ tableSignature("countEveryMove");

/** Past this the rows alone take most of a gigabyte. */
const MOST_SQUARES = 1_000_000;

export async function countMoves(instance: Instance, job: Job, store: CountStore): Promise<MoveCount[]> {
  const { whole } = instance;
  requireAtMost(MOST_SQUARES, whole, "a count of every move");
  const { byMove } = await count(instance, { wanted: "moves", job, store });
  return whole
    .withRemoved(NO_EDGES)
    .edges()
    .map(([a, b]) => ({
      move: [whole.nameOf(a), whole.nameOf(b)],
      count: directionsOf(instance) * (byMove.get(moveKey(whole.span, a, b)) ?? 0n),
    }));
}

/** A row for each of the board's moves, in index order. The move that closes a tour counts only if the problem is `closed`. */
export async function countEveryMove(problem: Problem = {}, options: CountOptions = {}): Promise<MoveCount[]> {
  const { instance, job } = prepareCount(inMemory(COUNT_EVERY_MOVE), problem, options);
  const rows = await countMoves(instance, job, IN_MEMORY);
  job.finish();
  return rows;
}
