import type { Indices } from "../../graph/types.js";
import { representative } from "../../graph/types.js";
import type { Options } from "../../input/options.js";
import type { Demands } from "../../instance/demands.js";
import { automorphisms, compile, startingOn, startsOf } from "../../instance/instance.js";
import type { Reason } from "../../instance/reason.js";
import { sortedNames } from "../../instance/reason.js";
import type { Clue } from "../../rules/clues/clues.js";
import { clueName, cluesOf } from "../../rules/clues/clues.js";
import { withClues } from "../../rules/clues/rule.js";
import type { Budget } from "../../runtime/budget.js";
import { Random } from "../../runtime/random.js";
import { listed } from "../../words.js";
import { plainReason } from "../certificates/certify.js";
import type { Finder } from "../solver.js";
import { findInTurns, isTour } from "../solver.js";
import type { Beginning } from "./search.js";
import { NUMBERING, NUMBERING_BY_START, NumberingSearch } from "./search.js";

/** A search can be stuck below a bad early choice, so it is restarted in a new order, each time with more nodes. */
const GROWTH = 1.15;

/** Where few squares are given, even a search that never turns back needs more nodes than there are squares. */
const firstNodesOf = ({ size, freeShare }: NumberingSearch): number =>
  Math.max(600, size * Math.max(0.5, 8 * freeShare ** 16));

/**
 * Gives "none" only if one attempt searched its whole tree. `accept` may reject a tour by returning undefined, or
 * return another tour in its place.
 */
export function findByRestarts(
  search: NumberingSearch,
  budget: Budget,
  beginning: Beginning,
  accept: (tour: Indices) => Indices | undefined = (tour) => tour,
): Indices | "none" | "unknown" {
  search.begin({ remembers: !beginning.guide, ...beginning });
  for (let attempt = 0; ; attempt++, search.restart(beginning.random)) {
    const nodes = Math.ceil(firstNodesOf(search) * GROWTH ** attempt);
    let finding = search.nextTour(budget, nodes);
    for (let left = nodes / search.size; isTour(finding); left--) {
      const tour = accept(finding);
      if (tour) return tour;
      finding = left > 0 && !budget.isSpent() ? search.nextTour(budget, nodes) : "unknown";
    }
    if (finding !== "unknown" || budget.isSpent()) return finding;
    if (search.position() === Infinity) return "none";
  }
}

/** A clue is dropped from the reason only if this many slices of search show that the other clues allow no tour. */
const SLICES_A_CLUE = 8;

/** The reason why clues allow no tour. It names as few of the clues as short searches can show to be enough. */
function conflictingClues(demands: Demands, options: Options, budget: Budget): Reason {
  function leaveNoTour(clues: readonly Clue[]): boolean {
    const instance = compile(withClues(demands, clues));
    if (instance.contradiction) return true;
    const search = new NumberingSearch(instance, options);
    return search.begin().nextTour(budget, SLICES_A_CLUE * search.nodesASlice) === "none";
  }
  let clues = cluesOf(demands);
  for (const clue of cluesOf(demands)) {
    const others = clues.filter((other) => other !== clue);
    if (others.length > 0 && !budget.isSpent() && leaveNoTour(others)) clues = others;
  }
  const { whole, opening, end } = demands;
  const outer = [
    opening.length > 0 && (opening.length > 1 ? "first moves" : "start"),
    end !== undefined && "end",
  ].filter(Boolean);
  const tours = outer.length > 0 ? `tour with the given ${outer.join(" and ")}` : "tour";
  return {
    code: "clues",
    message: `a complete search found no ${tours} that has ${listed(clues.map((clue) => clueName(whole, clue)))}`,
    squares: sortedNames(
      whole,
      clues.map(({ square }) => square),
    ),
  };
}

export const numbering: Finder = {
  ...NUMBERING,
  find(instance, options, budget) {
    const found = findByRestarts(new NumberingSearch(instance, options), budget, {
      random: new Random(options.seed ?? 0),
    });
    return found === "none" && String(instance.features) === "clues"
      ? conflictingClues(instance, options, budget)
      : found;
  },
};

/** One start may be hard and another easy, so they take turns. */
export const numberingByStart: Finder = {
  ...NUMBERING_BY_START,
  find(instance, options, budget) {
    const random = new Random(options.seed ?? 0);
    const symmetries = automorphisms(instance);
    const starts = random.shuffled(startsOf(instance).filter((start) => representative(symmetries, start) === start));
    return findInTurns(
      starts,
      budget,
      (start, turn) => {
        const own = startingOn(instance, start);
        return plainReason(own) ? "none" : findByRestarts(new NumberingSearch(own, options), turn, { random });
      },
      2,
    );
  },
};
