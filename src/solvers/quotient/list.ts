// Lists symmetric tours: another lister's tasks for each quotient, with every tour lifted.

import { newIndices } from "../../board/grid.js";
import type { Indices } from "../../board/types.js";
import type { Instance } from "../../problem/instance.js";
import { reverseTour } from "../../problem/instance.js";
import { generatorOf, groupsOf, keepsDrawing } from "../../problem/symmetric.js";
import { Budget } from "../../runtime/budget.js";
import type { Slices } from "../batch.js";
import { filterTours, partOf } from "../batch.js";
import { isRefuted } from "../certificates/certify.js";
import type { Lister, ListRequest, Task } from "../solver.js";
import { casesOf, SYMMETRIC } from "./find.js";
import { Lifter } from "./lift.js";
import type { Quotient } from "./quotient.js";

const BATCH_INDICES = 2 ** 16;

/** Each drawing of some tours of a quotient, once. */
function* lifted(quotient: Quotient, slices: Slices): Slices {
  const lifter = new Lifter(quotient);
  const { length } = lifter;
  const most = Math.ceil(BATCH_INDICES / length);
  const batch = { count: most, length, indices: newIndices(quotient.whole.graph.grid, most * length) };
  for (const paths of slices) {
    let count = 0;
    for (let at = 0; at < paths.count; at++) {
      lifter.begin(paths.indices, at * paths.length);
      while (lifter.next(batch.indices, count * length)) {
        if (++count < most) continue;
        yield partOf(batch, 0, count);
        count = 0;
      }
    }
    yield partOf(batch, 0, count);
  }
}

function* withReverses(whole: Instance, slices: Slices): Slices {
  let indices = newIndices(whole.graph.grid, 0);
  for (const { count, length, indices: tours } of slices) {
    if (indices.length < 2 * tours.length) indices = newIndices(whole.graph.grid, 2 * tours.length);
    indices.set(tours);
    indices.set(tours, tours.length);
    for (let at = tours.length; at < 2 * tours.length; at += length)
      reverseTour(whole, indices.subarray(at, at + length));
    yield partOf({ count, length, indices }, 0, 2 * count);
  }
}

/** The lister for an instance without symmetry. */
export type ListerOf = (instance: Instance) => Lister;

/** A quotient's drawings. */
export function tasksOfQuotient(
  quotient: Quotient,
  listerOf: ListerOf,
  { engine }: Pick<ListRequest, "engine">,
): Task[] {
  const { instance } = quotient;
  if (isRefuted(instance, new Budget())) return [];
  return Array.from(listerOf(instance).tasks(instance, { engine, undirected: true }), (task) => ({
    list: (budget, part) => lifted(quotient, task.list(budget, part)),
    survey: () => task.survey(),
  }));
}

/** Whether a tour is also kept by a group that comes before its quotient's, and so belongs to that one. */
export function isRepeat({
  whole: { problem },
  group,
}: Quotient): ((tours: Indices, from: number) => boolean) | undefined {
  const { grid, closed } = problem;
  const [earliest] = groupsOf(problem);
  const image = generatorOf(grid, earliest);
  const length = grid.width * grid.height - grid.holes.size;
  return group === earliest ? undefined : (tours, from) => keepsDrawing(image, tours, from, length, closed);
}

export function symmetricLister(listerOf: ListerOf): Lister {
  return {
    ...SYMMETRIC,
    name: "quotient",
    usesKernel: true,
    mostParts: 1024,
    partsNest: false,
    *tasks(whole, request) {
      const { undirected, classes } = request;
      for (const quotient of casesOf(whole, new Budget()).quotients) {
        const repeats = isRepeat(quotient);
        const keeps = (tours: Indices, from: number): boolean =>
          !repeats?.(tours, from) && (classes?.isCanonical(tours, from) ?? true);
        for (const task of tasksOfQuotient(quotient, listerOf, request)) {
          const list: Task["list"] = (budget, part) => {
            const slices = repeats || classes ? filterTours(task.list(budget, part), keeps) : task.list(budget, part);
            return whole.reversible && !undirected ? withReverses(whole, slices) : slices;
          };
          yield { ...task, list };
        }
      }
    },
  };
}
