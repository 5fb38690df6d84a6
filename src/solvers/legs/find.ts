import { unlessSpent } from "../../runtime/budget.js";
import { Random } from "../../runtime/random.js";
import type { Finder, Finding } from "../solver.js";
import { LegSearch } from "./search.js";
import { LEGS } from "./terminals.js";

/** Each choice takes time in proportion to the board. */
const MOST_SQUARES = 250_000;
/** A search can be stuck below a bad early choice, so it is restarted, each time with more slices. */
const GROWTH = 1.3;

/** Gives "none" only if one attempt searched its whole tree. */
export const legFinder = (attempts: number): Finder => ({
  ...LEGS,
  fits: ({ graph }) => graph.vertexCount <= MOST_SQUARES,
  find: (instance, { seed = 0 }, budget) =>
    unlessSpent((): Finding => {
      const search = LegSearch.of(instance, budget);
      if (!search) return "none";
      const random = new Random(seed);
      // The first attempt can at least make a choice for each square.
      const least = instance.graph.vertexCount ** 2 / 20_000;
      for (let attempt = 0; attempt < attempts; attempt++) {
        const finding = search.find(Math.max(1, least) * GROWTH ** attempt, random);
        if (finding !== "unknown") return finding;
      }
      return "unknown";
    }),
});
