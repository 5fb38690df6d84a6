// A Markov chain on the tours that meet some clues, in which all of them are equally likely. A change rubs out a few
// runs of a tour's numbers, say 5 to 12 and 40 to 47, lists every way to write them in again, and takes one way at
// random. The runs are chosen without regard to the tour, and every way would give the same list, so a change is as
// likely as its reverse.

import { requireGrid } from "../../board/board-graph.js";
import type { Indices } from "../../graph/types.js";
import type { Options } from "../../input/options.js";
import type { Instance } from "../../instance/instance.js";
import { judgeOf } from "../../instance/violation.js";
import { generatorOf, groupsOf, keepsDrawing } from "../../rules/symmetry/groups.js";
import type { Budget } from "../../runtime/budget.js";
import type { Random } from "../../runtime/random.js";
import { NumberingSearch } from "../numbering/search.js";

/** A listing that needs more nodes than this is given up, and the tour stays as it was. */
const MOST_NODES = 400;
const MOST_RUNS = 8;
/**
 * The trial run goes on until it has made `least` listings and changed each square's number about `changesASquare`
 * times. It stops sooner if its listings times the squares reach `work`.
 */
const EFFORT = { changesASquare: 8, least: 250, work: 30_000 };

export function renumbered(
  instance: Instance,
  first: Indices,
  options: Options,
  random: Random,
  budget: Budget,
): Indices {
  const { prefix, graph, whole, closed } = instance;
  const size = graph.vertexCount;
  const search = new NumberingSearch(instance, options);
  const judge = instance.rules.length > 1 ? judgeOf(instance) : undefined;
  const symmetries = groupsOf(instance).map((group) => generatorOf(requireGrid(whole), group));
  const tour = first.slice();

  /** About `count` squares in a few runs; and their images under the tour's symmetry, which must change with them. */
  function squaresToFree(count: number): Set<number> {
    const free = new Set<number>();
    for (let runs = 1 + random.below(MOST_RUNS), left = Math.round(count); runs > 0; runs--) {
      const [from, length] = [random.below(size), Math.ceil(left / runs)];
      for (let step = 0; step < length; step++) free.add(tour[prefix.length + ((from + step) % size)]);
      left -= length;
    }
    const image = symmetries.find((each) => keepsDrawing(each, tour, 0, tour.length, closed));
    // The set is its own queue, so the images of images are added too.
    if (image) for (const square of free) if (graph.has(image(square))) free.add(image(square));
    return free;
  }

  /** Returns how many squares have a new number, or undefined if the listing was given up. */
  function rewrite(count: number): number | undefined {
    const free = squaresToFree(count);
    const more = Array.from(tour, (square, place) => ({ square, place })).filter(
      ({ square }) => graph.has(square) && !free.has(square),
    );
    const { length, indices } = search.begin({ more }).next(undefined, MOST_NODES);
    budget.check();
    if (search.position() < Infinity) return undefined;
    let [chosen, seen]: [Indices, number] = [tour, 0];
    for (let from = 0; from < indices.length; from += length) {
      const other = indices.subarray(from, from + length);
      if (!judge?.(other, 0) && random.below(++seen) === 0) chosen = other;
    }
    const changes = Array.from(chosen).reduce(
      (sum: number, square: number, place: number) => sum + Number(square !== tour[place]),
      0,
    );
    tour.set(chosen);
    return changes;
  }

  // A trial run finds how many squares can be freed at once, and how many listings are enough. A second run keeps those
  // two numbers fixed, since adapting them would bias the tour.
  let [count, listings, changes] = [Math.min(size, 16), 0, 0];
  for (
    ;
    (listings < EFFORT.least || changes < EFFORT.changesASquare * size) && listings * size < EFFORT.work;
    listings++
  ) {
    const changed = rewrite(count);
    count = changed === undefined ? 0.9 * count : Math.min(2 * size, 1.04 * count);
    changes += changed ?? 0;
  }
  for (; listings > 0; listings--) rewrite(count);
  return tour;
}
