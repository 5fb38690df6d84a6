// Lists past 64 squares. A search tree decides the ends and every move that is not within a window, and at each leaf
// the window's moves are listed by meet in the middle. A leaf mostly has millions of tours, so the tree costs nothing.

import type { Indices } from "../../board/types.js";
import { newJoin } from "../../engine/index.js";
import type { Join } from "../../engine/types.js";
import { estimate } from "../../graph/belief-propagation.js";
import type { Shard } from "../../input/options.js";
import { fitsBitboard } from "../../problem/bitboard-instance.js";
import type { Instance } from "../../problem/instance.js";
import { reverseTour } from "../../problem/instance.js";
import type { Budget } from "../../runtime/budget.js";
import type { Slices } from "../batch.js";
import type { Lister, ListRequest, Task } from "../solver.js";
import { intervalOf } from "../solver.js";
import { leavesOf } from "../two-factor/list.js";
import { Contractor } from "./contraction.js";
import { Joiner } from "./joiner.js";
import { segmentWriter } from "./segment-writer.js";
import type { Window } from "./window.js";
import { windowOf } from "./window.js";

/** Either direction of a leaf's tour may be in hand. Parts of one leaf must be listed from the same. */
function oriented(instance: Instance, tour: Indices): Indices {
  const { anchor, reversible, problem } = instance;
  const [from, to] = anchor === undefined ? [0, -1] : anchor === problem.end ? [0, -2] : [1, -1];
  return reversible && tour[from] > (tour.at(to) as number) ? reverseTour(instance, tour) : tour;
}

/** The window must leave out a cycle's anchor, and keep to the kernel's limits. */
export function windowTask(instance: Instance, window: Window, request: ListRequest): Task {
  const contractor = new Contractor(instance, window);
  const isOutside = (a: number, b: number): boolean => !contractor.has(a) || !contractor.has(b);
  let join: Join | undefined;

  function* list(budget: Budget, part?: Shard): Slices {
    for (const [found, interval] of leavesOf(instance, request, isOutside, intervalOf(part), budget)) {
      const tour = oriented(instance, found);
      join ??= newJoin(request);
      for (let turns = instance.reversible && !request.undirected ? 2 : 1; turns > 0; turns--) {
        const contraction = contractor.contract(tour);
        const joiner = new Joiner(join, contraction.cut, segmentWriter(instance, window, contraction, request.classes));
        yield* joiner.list(interval, estimate(contraction.cut.problem));
        if (turns > 1) reverseTour(instance, tour);
      }
    }
  }
  return { list, survey: () => ({ fingerprint: window }) };
}

export const windowedMeetInTheMiddle: Lister = {
  name: "window",
  honours: ["required edges", "removed edges", "other moves"],
  fits: (instance) => !fitsBitboard(instance) && windowOf(instance) !== undefined,
  usesKernel: true,
  mostParts: Infinity,
  partsNest: true,
  tasks: (instance, request) => [windowTask(instance, windowOf(instance) as Window, request)],
};
