import type { Instance } from "../../instance/instance.js";
import type { Job } from "../../runtime/job.js";
import type { Find } from "../solver.js";
import { CycleGraph } from "./cycle-graph.js";
import { searchCycles } from "./list.js";

/** Counts each instance's directed tours; or gives undefined, if that takes more than `mostSlices` of the search. */
export function* countBySearch(
  instances: readonly Instance[],
  mostSlices: number,
  find: Find,
  job: Job,
): Generator<void, bigint[] | undefined> {
  const counts = instances.map(() => 0n);
  const work = { find, request: { engine: job.options.engine, undirected: false }, budget: job, writes: false };
  let slices = 0;
  for (const [place, instance] of instances.entries()) {
    if (instance.contradiction) continue;
    // An instance's first two slices are not counted, since they may be far shorter than the rest.
    slices -= 2;
    for (const { count, progress = 0 } of searchCycles(new CycleGraph(instance), work)) {
      if (mostSlices === Infinity) job.report((place + progress) / instances.length);
      counts[place] += BigInt(count);
      if (++slices > mostSlices) return undefined;
      yield;
    }
  }
  return counts;
}
