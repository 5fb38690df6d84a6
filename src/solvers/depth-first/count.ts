import { onBitboard } from "../../instance/bitboard-instance.js";
import { endOrbits } from "../../instance/end-pairs.js";
import type { Instance } from "../../instance/instance.js";
import type { Job } from "../../runtime/job.js";
import { searchOrbit } from "./search.js";

/** Counts each instance's directed tours; or gives undefined, if that takes more than `mostSlices` of the search. */
export function* countBySearch(
  instances: readonly Instance[],
  mostSlices: number,
  job: Job,
): Generator<void, bigint[] | undefined> {
  const counts = instances.map(() => 0n);
  let slices = 0;
  for (const [place, instance] of instances.entries()) {
    if (instance.contradiction) continue;
    const bitboard = onBitboard(instance);
    const orbits = [...endOrbits(bitboard, false)];
    for (const [done, orbit] of orbits.entries()) {
      if (mostSlices === Infinity) job.report((place + done / orbits.length) / instances.length);
      // An orbit's first slice is not counted, since most orbits are done in far less than a whole slice.
      slices--;
      for (const found of searchOrbit(bitboard, orbit, job.options)) {
        counts[place] += BigInt(found * orbit.operations.length);
        if (++slices > mostSlices) return undefined;
        yield;
      }
    }
  }
  return counts;
}
