// A quotient knows only the orbit that a clue is on. Where two givens are few steps apart, nearly every route between
// their orbits may lift to the wrong square of the second, and the search can take very long to try another. So the
// short gaps are filled on the board itself, which leaves the quotient only the long ones.

import { requireGrid } from "../../board/board-graph.js";
import { kindsIn, symmetryOf } from "../../board/symmetry.js";
import type { Indices } from "../../graph/types.js";
import type { Instance } from "../../instance/instance.js";
import { compile, relaxed, tourLength } from "../../instance/instance.js";
import type { Clue } from "../../rules/clues/clues.js";
import { givensOf, sortedClues } from "../../rules/clues/clues.js";
import { withClues } from "../../rules/clues/rule.js";
import { groupsOf } from "../../rules/symmetry/groups.js";
import type { Random } from "../../runtime/random.js";
import { generates } from "./quotient.js";

const LONGEST_GAP = 10;

/** Guesses how the symmetry moves a tour along itself, and gives a clue with its images. */
function guessImages(parent: Instance, random: Random): (clue: Clue) => Clue[] {
  const [group] = random.shuffled(groupsOf(parent));
  const [kind] = random.shuffled(kindsIn(group).filter((each) => generates(each, group)));
  const [image, length, order] = [
    symmetryOf(requireGrid(parent.whole), kind),
    tourLength(parent),
    kindsIn(group).length,
  ];
  const isShift = parent.closed && length % order === 0 && (order > 2 || random.below(2) === 0);
  const pivots = parent.closed ? random.below(length) : length - 1;
  return (clue) => {
    const all = [clue];
    for (let { square, place } = clue; all.length < order; all.push({ square, place })) {
      square = image(square);
      place = (isShift ? place + length / order : pivots + length - place) % length;
    }
    return all;
  };
}

/**
 * The problem with more clues, which may leave it no tour; or undefined if the guess fails at once. `find` is given the
 * problem without its symmetry.
 */
export function withGapsFilled(
  parent: Instance,
  random: Random,
  find: (instance: Instance) => Indices | undefined,
): Instance | undefined {
  const withImages = guessImages(parent, random);
  const givens = sortedClues(givensOf(parent).flatMap(withImages));
  const tour = find(compile(withClues(relaxed(parent), givens)));
  if (!tour) return undefined;
  const filled = new Map<number, Clue>();
  for (const [at, { place: from }] of givens.entries()) {
    const to = givens[at + 1]?.place ?? (parent.closed ? givens[0].place + tour.length : from);
    for (let step = from; step < to && to - from <= LONGEST_GAP; step++) {
      const place = step % tour.length;
      if (!filled.has(place))
        for (const clue of withImages({ square: tour[place], place })) filled.set(clue.place, clue);
    }
  }
  const narrowed = compile(withClues(parent, sortedClues([...givens, ...filled.values()])));
  return narrowed.contradiction ? undefined : narrowed;
}
