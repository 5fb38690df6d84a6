// How many tours make each move.

import { edgesAlong } from "../board/edge-set.js";
import { requireAtMost } from "../board/grid.js";
import { nameOf } from "../board/names.js";
import { TRIVIAL } from "../board/symmetry.js";
import type { Move, Problem } from "../board/types.js";
import { Graph } from "../graph/graph.js";
import type { CountOptions, ListOptions } from "../input/options.js";
import type { Signature } from "../input/signature.js";
import type { Instance } from "../problem/instance.js";
import type { Job } from "../runtime/job.js";
import { MemoryBudget } from "../runtime/memory.js";
import type { Sweepable } from "../solvers/frontier/count.js";
import { countBySweep } from "../solvers/frontier/count.js";
import { countChoices, diagramOf } from "../solvers/frontier/diagram.js";
import type { SweepOrder } from "../solvers/frontier/order.js";
import type { StateStore } from "../solvers/frontier/state-store.js";
import { MemoryStore } from "../solvers/frontier/state-store.js";
import { addTo, moveKey } from "../solvers/frontier/swept.js";
import type { Quotient } from "../solvers/quotient/quotient.js";
import { movesOfChoice } from "../solvers/quotient/voltages.js";
import type { Task } from "../solvers/solver.js";
import type { ListingLimit } from "./choose.js";
import { chooseCounters, chooseLister, isForNumbering, isSymmetric, NO_LIMIT } from "./choose.js";
import { directionsOf } from "./count.js";
import { countQuotients, termsOf } from "./count-symmetric.js";
import { countBy, inMemory, isKnownToBeZero, prepareCount, tableSignature, visitTours } from "./counting.js";

export interface MoveCount {
  move: Move;
  /** Directed tours that make it, either way. */
  count: bigint;
}

export const COUNT_EVERY_MOVE: Signature = /* @__PURE__ */ tableSignature("countEveryMove");

/** Past this the rows alone take most of a gigabyte. */
const MOST_SQUARES = 1_000_000;

/** The drawings with each move, by its `moveKey`. */
type MoveCounts = Map<number, bigint>;

async function byListing(
  { problem }: Instance,
  tasks: Iterable<Task>,
  limit: ListingLimit,
  job: Job,
): Promise<MoveCounts | undefined> {
  const { grid, closed } = problem;
  const counts = new Map<number, number>();
  const visits = visitTours(tasks, limit, job, ({ count, length, indices }) => {
    for (let from = 0; from < count * length; from += length) {
      for (let at = from + Number(!closed); at < from + length; at++) {
        const key = moveKey(grid, indices[at], indices[at > from ? at - 1 : from + length - 1]);
        counts.set(key, (counts.get(key) ?? 0) + 1);
      }
    }
  });
  if ((await job.run(visits)) === undefined) return undefined;
  return new Map(Array.from(counts, ([key, count]) => [key, BigInt(count)]));
}

/** The sweep does not see the opening, nor the move that closes a loop whose direction is given. */
async function bySweep(sweepable: Sweepable, job: Job, store: StateStore): Promise<MoveCounts> {
  const { problem, anchor, first } = sweepable.instance;
  const { grid, opening, closed } = problem;
  const { total, byEnd, byMove } = await countBySweep(sweepable, "moves", job, store);
  for (const [a, b] of edgesAlong(opening)) addTo(byMove, moveKey(grid, a, b), total);
  for (const [last, count] of closed && anchor === undefined ? byEnd : [])
    if (last !== first) addTo(byMove, moveKey(grid, opening[0], last), count);
  return byMove;
}

function tallyPlain(instance: Instance, job: Job, store: StateStore): Promise<MoveCounts> {
  const list = (limit: ListingLimit, strategy?: ListOptions["strategy"]): Promise<MoveCounts | undefined> => {
    const tasks = chooseLister(instance, { strategy }).tasks(instance, {
      engine: job.options.engine,
      undirected: true,
    });
    return byListing(instance, tasks, limit, job);
  };
  return countBy(isForNumbering(instance) ? { slices: Infinity } : chooseCounters(instance, job.options), {
    search: (slices) => list({ ...NO_LIMIT, slices }, "search"),
    list,
    sweep: (sweepable) => bySweep(sweepable, job, store),
  });
}

/** The kernel's sweep does not tell parallel edges apart, so a quotient needs a diagram. */
async function byDiagram(quotient: Quotient, order: SweepOrder, job: Job): Promise<MoveCounts> {
  const { grid } = quotient.whole.problem;
  const tally: MoveCounts = new Map();
  const diagram = await job.run(diagramOf(order, new MemoryBudget(job.options.memoryLimitMb)));
  await job.run(
    countChoices(diagram, (vertex, choice, tours) => {
      for (const [a, b] of movesOfChoice(quotient, vertex, choice)) addTo(tally, moveKey(grid, a, b), tours);
    }),
  );
  return tally;
}

async function tallyMoves(instance: Instance, job: Job, store: StateStore): Promise<MoveCounts> {
  const tally: MoveCounts = new Map();
  if (isKnownToBeZero(instance, job)) return tally;
  if (isForNumbering(instance) || !isSymmetric(instance)) return tallyPlain(instance, job, store);
  for (const [group, sign] of termsOf(instance, TRIVIAL)) {
    const tallies = await countQuotients(instance, group, job, (quotient) => ({
      list: (tasks, limit) => byListing(instance, tasks, limit, job),
      sweep: ({ order }) => byDiagram(quotient, order as SweepOrder, job),
    }));
    for (const own of tallies) for (const [key, count] of own) addTo(tally, key, sign * count);
  }
  return tally;
}

export async function countMoves(instance: Instance, job: Job, store: StateStore): Promise<MoveCount[]> {
  const { grid } = instance.problem;
  requireAtMost(MOST_SQUARES, grid, "a count of every move");
  const tally = await tallyMoves(instance, job, store);
  return new Graph(grid).edges().map(([a, b]) => ({
    move: [nameOf(grid, a), nameOf(grid, b)],
    count: directionsOf(instance) * (tally.get(moveKey(grid, a, b)) ?? 0n),
  }));
}

/** A row for each of the board's moves, in index order. The move that closes a tour counts only if the problem is `closed`. */
export async function countEveryMove(problem: Problem = {}, options: CountOptions = {}): Promise<MoveCount[]> {
  const { instance, job } = prepareCount(inMemory(COUNT_EVERY_MOVE), problem, options);
  const rows = await countMoves(instance, job, new MemoryStore());
  job.finish();
  return rows;
}
