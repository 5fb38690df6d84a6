import type { Indices } from "../../board/types.js";
import type { Options } from "../../input/options.js";
import type { Instance } from "../../problem/instance.js";
import { placeOfStep, tourLength } from "../../problem/instance.js";
import type { Budget } from "../../runtime/budget.js";
import type { Job } from "../../runtime/job.js";
import type { Slices } from "../batch.js";
import { filterTours } from "../batch.js";
import { isRefuted } from "../certificates/certify.js";
import type { Interval, Lister, Task } from "../solver.js";
import { intervalOf } from "../solver.js";
import { NUMBERING, NumberingSearch } from "./search.js";

function* listStretch(search: NumberingSearch, interval: Interval): Slices {
  for (search.begin({ interval }); search.position() < Infinity; ) yield search.next();
}

/** The search is slow to see that the board itself has no tour, so a reason is sought if it begins without one. */
function* unlessRefuted(slices: Slices, instance: Instance, budget: Budget): Slices {
  let [seen, tours] = [0, 0];
  for (const batch of slices) {
    tours += batch.count;
    if (++seen === 3 && tours === 0 && isRefuted(instance, budget)) return;
    yield batch;
  }
}

const PROBES = 16;
/** The probes widen until they have this many tours, or have taken this many slices. */
const ENOUGH = { tours: 4000, slices: 200 };

/** Lists short stretches of the search tree, evenly spaced. It is mostly too low, since rich branches are rare. */
function estimateTours(instance: Instance, options: Options): number {
  const search = new NumberingSearch(instance, options);
  let slices = 0;
  for (let share = 2 ** -40; ; share *= 16) {
    let tours = 0;
    for (let probe = 0; probe < PROBES; probe++) {
      const middle = (probe + 0.5) / PROBES;
      for (const { count } of listStretch(search, [middle - share / PROBES / 2, middle + share / PROBES / 2])) {
        tours += count;
        if (search.position() < Infinity) slices++;
        if (tours >= ENOUGH.tours || slices >= ENOUGH.slices) return (tours + 1) / share;
      }
    }
    if (share === 1) return tours + 1;
  }
}

export const numberingLister: Lister = {
  ...NUMBERING,
  name: "numbering",
  usesKernel: true,
  mostParts: Infinity,
  partsNest: true,
  tasks(instance, request) {
    const { undirected, classes } = request;
    // Reversal swaps the squares in these two places.
    const one = placeOfStep(instance, instance.anchor === undefined ? 0 : 1);
    const other = placeOfStep(instance, instance.graph.vertexCount - 1);
    const keeps = (tours: Indices, from: number): boolean =>
      !(instance.reversible && tours[from + one] > tours[from + other]) && (classes?.isCanonical(tours, from) ?? true);
    const list: Task["list"] = (budget, part) => {
      const slices = unlessRefuted(
        listStretch(new NumberingSearch(instance, request), intervalOf(part)),
        instance,
        budget,
      );
      return undirected ? filterTours(slices, keeps) : slices;
    };
    return [{ list, survey: () => ({ tours: estimateTours(instance, request), fingerprint: null }) }];
  },
};

/** The directed tours from each start that has any. */
export function* countByNumbering(instance: Instance, job: Job): Generator<void, Map<number, bigint>> {
  const search = new NumberingSearch(instance, job.options);
  const length = tourLength(instance);
  const counts = new Map<number, number>();
  for (const { indices } of listStretch(search, [0, 1])) {
    for (let at = 0; at < indices.length; at += length) counts.set(indices[at], (counts.get(indices[at]) ?? 0) + 1);
    job.report(search.position());
    yield;
  }
  return new Map(Array.from(counts, ([start, count]) => [start, BigInt(count)]));
}
