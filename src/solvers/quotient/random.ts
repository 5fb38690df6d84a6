import type { Indices } from "../../board/types.js";
import { tourLength } from "../../problem/instance.js";
import { unlessSpent } from "../../runtime/budget.js";
import { Random } from "../../runtime/random.js";
import { partOf } from "../batch.js";
import type { Finder } from "../solver.js";
import { SYMMETRIC } from "./find.js";
import type { ListerOf } from "./list.js";
import { symmetricLister } from "./list.js";

/** A listing is given up past any of these. */
const MOST = { squares: 64, tours: 20_000, slices: 400 };

/** Picks from a short listing. Mixing does not weigh one quotient against another, which shows most where tours are few. */
export function symmetricPicker(listerOf: ListerOf): Finder {
  return {
    honours: SYMMETRIC.honours,
    fits: (instance) => instance.features.includes("symmetry") && tourLength(instance) <= MOST.squares,
    find: (instance, { engine, seed }, budget) =>
      unlessSpent(() => {
        const random = new Random(seed);
        let picked: Indices | undefined;
        let [total, slices] = [0, 0];
        for (const task of symmetricLister(listerOf).tasks(instance, { engine, undirected: false })) {
          for (const batch of task.list(budget)) {
            total += batch.count;
            if (total > MOST.tours || ++slices > MOST.slices || budget.isSpent()) return "unknown";
            const ordinal = batch.count > 0 ? random.below(total) : 0;
            if (ordinal < batch.count) picked = partOf(batch, ordinal, ordinal + 1).indices.slice();
          }
        }
        return picked ?? "unknown";
      }),
  };
}
