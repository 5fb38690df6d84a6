import type { Options } from "../../input/options.js";
import type { Instance } from "../../instance/instance.js";
import { compile } from "../../instance/instance.js";
import { judgeOf } from "../../instance/violation.js";
import { withSymmetry } from "../../rules/symmetry/rule.js";
import type { Budget } from "../../runtime/budget.js";
import { unlessSpent } from "../../runtime/budget.js";
import type { Batch } from "../batch.js";
import { partOf } from "../batch.js";
import { plainReason } from "../certificates/certify.js";
import type { AnyLister } from "../lister.js";
import { listAll } from "../lister.js";
import type { Finder, Finding } from "../solver.js";
import { ORDER_RULES, suitsSieve } from "./list.js";

/** A tour is at most this many squares where a listing is asked for one. */
const MOST_SQUARES = 2500;

/** The first tour of a listing that `accept` gives back. Each slice is a step of the budget. */
function firstListed(
  lister: AnyLister,
  instance: Instance,
  { engine }: Options,
  budget: Budget,
  accept = (tour: Batch["indices"]): Batch["indices"] | undefined => tour.slice(),
): Finding {
  return unlessSpent(() => {
    for (const batch of listAll(lister.split(instance, { engine, undirected: false }), budget)) {
      for (let at = 0; at < batch.count; at++) {
        const tour = accept(partOf(batch, at, at + 1).indices);
        if (tour) return tour;
      }
      budget.check();
    }
    return "none";
  });
}

/** For a symmetry with a rule of order, and for magic lines on a board with few tours. */
export const sieveFinder = (lister: AnyLister): Finder => ({
  honours: ["clues", "symmetry", ...ORDER_RULES],
  fits: (instance) =>
    instance.graph.vertexCount <= MOST_SQUARES &&
    String(instance.features) !== "through" &&
    suitsSieve(instance, lister),
  find: (instance, options, budget) => firstListed(lister, instance, options, budget),
});

/** Enough to list all 2,432,932 loops of the chessboard that have a half-turn. */
const SYMMETRIC_SLICES = 20_000;

/**
 * A half-turn of a loop adds or takes half the number of squares from each step, which balances opposite lines. So magic
 * tours are far commoner among such loops, and those are tried first.
 */
export const symmetricFirst = (lister: AnyLister): Finder => ({
  honours: ["clues", ...ORDER_RULES],
  needs: "magic",
  fits: ({ graph }) => graph.vertexCount <= MOST_SQUARES,
  find(instance, options, budget) {
    const loops = compile(withSymmetry({ ...instance, closed: true }, "half-turn"));
    if (plainReason(loops)) return "unknown";
    // An open tour loses the loop's closing move, which may have been a required one.
    const judge = judgeOf(instance);
    const accept = (tour: Batch["indices"]): Batch["indices"] | undefined =>
      judge(tour, 0) ? undefined : tour.slice();
    const finding = firstListed(lister, loops, options, budget.limitedTo(SYMMETRIC_SLICES), accept);
    return finding === "none" ? "unknown" : finding;
  },
});
