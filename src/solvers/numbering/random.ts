import type { Indices } from "../../board/types.js";
import { withoutClues } from "../../problem/instance.js";
import { Random } from "../../runtime/random.js";
import { partOf } from "../batch.js";
import type { Find, Finder } from "../solver.js";
import { isTour } from "../solver.js";
import { findByRestarts } from "./find.js";
import { NUMBERING, NumberingSearch } from "./search.js";

/** Tours are listed for up to this many slices, so that one can be picked from them all. */
const LISTING_SLICES = 40;
/** The listing is given up sooner if, at its pace so far, it would take more than this many. */
const HOPELESS_SLICES = 1000;

/** Where the tours are too many to list, the search follows a random tour of `findPlain` as far as the clues allow. */
export function randomNumbering(findPlain: Find): Finder {
  return {
    ...NUMBERING,
    find(instance, options, budget) {
      const random = new Random(options.seed);
      const guide = findPlain(withoutClues(instance), { seed: random.next() }, budget);
      if (!isTour(guide)) return "unknown";
      const search = new NumberingSearch(instance, options).begin();
      let picked: Indices | undefined;
      for (
        let slices = 0, total = 0;
        slices < LISTING_SLICES && slices < 3 + HOPELESS_SLICES * search.position();
        slices++
      ) {
        const batch = search.next();
        total += batch.count;
        const ordinal = batch.count > 0 ? random.below(total) : 0;
        if (ordinal < batch.count) picked = partOf(batch, ordinal, ordinal + 1).indices.slice();
        if (search.position() === Infinity) return picked ?? "unknown";
      }
      const finding = findByRestarts(search, budget, { random, guide });
      return isTour(finding) ? finding : (picked ?? "unknown");
    },
  };
}
