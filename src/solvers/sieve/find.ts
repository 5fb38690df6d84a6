import type { Indices } from "../../graph/types.js";
import type { SearchOptions } from "../../input/options.js";
import type { Instance } from "../../instance/instance.js";
import { compile } from "../../instance/instance.js";
import { judgeOf } from "../../instance/violation.js";
import { withSymmetry } from "../../rules/symmetry/rule.js";
import type { Budget } from "../../runtime/budget.js";
import { unlessSpent } from "../../runtime/budget.js";
import { Random } from "../../runtime/random.js";
import type { Slices } from "../batch.js";
import { partOf } from "../batch.js";
import { plainReason } from "../certificates/certify.js";
import type { AnyLister, Sublisting } from "../lister.js";
import { markOf } from "../lister.js";
import { FIRST_MARK, LAST_MARK } from "../marks.js";
import type { Finder, Finding } from "../solver.js";
import { ORDER_RULES, suitsSieve } from "./list.js";

/** A tour is at most this many squares where a listing is asked for one. */
const MOST_SQUARES = 2500;

/** A listing from a random place to its end, and then from its beginning. */
function* fromAnywhere(sublistings: readonly Sublisting[], random: Random, budget: Budget): Slices {
  for (const sublisting of random.shuffled(sublistings)) {
    const mark = markOf(sublisting, random.fraction(), budget);
    yield* sublisting.list(budget, [mark, LAST_MARK]);
    yield* sublisting.list(budget, [FIRST_MARK, mark]);
  }
}

/** The first tour of a listing that passes `accepts`. Each slice is a step of the budget. */
function firstListed(
  lister: AnyLister,
  instance: Instance,
  { engine, seed = 0 }: SearchOptions,
  budget: Budget,
  accepts: (tour: Indices) => boolean = () => true,
): Finding {
  return unlessSpent(() => {
    const sublistings = [...lister.split(instance, { engine, undirected: false })];
    const random = new Random(seed);
    for (const batch of fromAnywhere(sublistings, random, budget)) {
      const tours = Array.from({ length: batch.count }, (_, at) => partOf(batch, at, at + 1).indices).filter(accepts);
      if (tours.length > 0) return tours[random.below(tours.length)].slice();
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
    instance.features.some((field) => field === "symmetry" || field === "magic") &&
    suitsSieve(instance),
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
    const finding = firstListed(lister, loops, options, budget.limitedTo(SYMMETRIC_SLICES), (tour) => !judge(tour, 0));
    return finding === "none" ? "unknown" : finding;
  },
});
