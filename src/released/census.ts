// What version 0.1.0 did differently from today, kept only for the checkpoints that it wrote. Nothing here may change.
//
// Its sweep plan, its tasks on up to 64 squares, and its way of dividing one into parts are still today's. The
// digests in test/checkpoints/ pin them: whatever changes one of them must first copy it here.

import { onBitboard } from "../problem/bitboard-instance.js";
import type { Classes } from "../problem/canonical.js";
import { fixedSquares } from "../problem/check.js";
import type { Instance } from "../problem/instance.js";
import { filterTours } from "../solvers/batch.js";
import { depthFirstLister } from "../solvers/depth-first/list.js";
import { codingOf } from "../solvers/meet-in-the-middle/coding.js";
import { joinTasks } from "../solvers/meet-in-the-middle/list.js";
import { expectedWork } from "../solvers/meet-in-the-middle/straight-cut.js";
import type { ListRequest, Task } from "../solvers/solver.js";
import { ClassesByKey, ClassesByNeighbours } from "./classes.js";
import { ticketedTask } from "./tickets.js";

/** The record of a job on Redis stays under the key that 0.1.0 gave it. */
export const LEDGER_KEY_VERSION = "0.1.0";

/** The tasks of a census that 0.1.0 divided by this method. */
export function releasedTasks(instance: Instance, method: string, request: ListRequest): Task[] {
  if (method === "listing") return [ticketedTask(instance, request)];
  // It would take a lopsided cut.
  const tasksWith = (classes?: Classes): Task[] => [
    ...(method === "join"
      ? joinTasks(instance, { ...request, classes }, expectedWork)
      : depthFirstLister.tasks(instance, { ...request, classes })),
  ];
  const tasks = tasksWith();
  if (!request.classes) return tasks;

  const { problem } = instance;
  const isFreeCycle = problem.closed && fixedSquares(problem).length === 0;
  if (method === "join" && isFreeCycle && codingOf(onBitboard(instance)).isSymmetric) {
    const byKey = tasksWith(new ClassesByKey(instance));
    return tasks.map(({ survey }, at) => ({ survey, list: byKey[at].list }));
  }
  const classes = new ClassesByNeighbours(instance);
  return tasks.map(({ survey, list }) => ({
    survey,
    list: (budget, part) => filterTours(list(budget, part), (tours, from) => classes.isCanonical(tours, from)),
  }));
}
