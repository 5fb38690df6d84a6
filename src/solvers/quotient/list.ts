// Lists symmetric tours: another lister's tasks for each quotient, with every tour lifted.

import { newIndices, squareCount } from "../../board/grid.js";
import type { Indices } from "../../board/types.js";
import { newLifting } from "../../engine/index.js";
import { MOST_LIFTED } from "../../engine/types.js";
import type { Options } from "../../input/options.js";
import type { Instance } from "../../problem/instance.js";
import { generatorOf, groupsOf, keepsDrawing } from "../../problem/symmetric.js";
import { Budget } from "../../runtime/budget.js";
import type { Slices } from "../batch.js";
import { filterTours, NO_TOURS, partOf, withReverses } from "../batch.js";
import { plainReason } from "../certificates/certify.js";
import type { Lister, Task } from "../solver.js";
import { casesOf, SYMMETRIC } from "./find.js";
import { coveringOf, placerOf } from "./lift.js";
import type { Quotient } from "./quotient.js";

function* drawingsOf(quotient: Quotient, slices: Slices, options: Options): Slices {
  const covering = coveringOf(quotient);
  const { length } = covering;
  const lifting = newLifting(options, covering);
  const most = Math.max(1, Math.floor(MOST_LIFTED.indices / length));
  const batch = { count: most, length, indices: newIndices(quotient.whole.graph.grid, most * length) };
  for (const paths of slices) {
    if (paths.count === 0) yield NO_TOURS;
    for (let from = 0; from < paths.count; from += most) {
      lifting.begin(partOf(paths, from, Math.min(paths.count, from + most)).indices);
      for (let count = most; count === most; ) {
        count = lifting.run(batch.indices);
        yield partOf(batch, 0, count);
      }
    }
  }
}

/** The lister for an instance without symmetry. */
export type ListerOf = (instance: Instance) => Lister;

/** A quotient's drawings. */
export function tasksOfQuotient(quotient: Quotient, listerOf: ListerOf, { engine }: Options): Task[] {
  const { instance } = quotient;
  if (plainReason(instance)) return [];
  return Array.from(listerOf(instance).tasks(instance, { engine, undirected: true }), (task) => ({
    list: (budget, part) => filterTours(drawingsOf(quotient, task.list(budget, part), { engine }), placerOf(quotient)),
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
  const length = squareCount(grid);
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
