// The search for a best tour. Several methods take turns, and share the best tour so far and the bound. The turns are
// measured in counted work and never by the clock, so a seed always leads to the same tours in the same order.

import { KnightwiseError } from "../../error.js";
import { annealFreely, annealStripes } from "./anneal.js";
import type { Effort, Request } from "./method.js";
import { prove } from "./prove.js";
import { rework } from "./rework.js";
import type { Standing } from "./standing.js";

/** A listing's slice takes about this long, and pricing a tour takes this long for each square. */
const LISTING_NS = { slice: 500_000, square: 30 };
/** Without a rule, a board with more squares than this has too many tours to price. */
const MOST_PRICED = 42;
/** On a board with more squares than this, annealing with every edge free does worse than with stripes. */
const MOST_MELTED = 1000;
/** Each method but annealing has a larger share until it has done this many nanoseconds of work. */
const HEAD_START = 50e6;

/** A rule or a small board can leave so few tours that pricing each is the quickest way. */
function* priceEach(standing: Standing, { list }: Request): Effort {
  const { graph } = standing;
  if (graph.instance.features.length === 0 && graph.size > MOST_PRICED) return;
  const links = new Int32Array(2 * graph.size);
  let [least, ties] = [Infinity, 0];
  try {
    for (const { count, length, indices } of list()) {
      for (let from = 0; from < count * length; from += length) {
        const value = standing.offer(graph.linksOf(indices, from, links));
        if (value < least) [least, ties] = [value, 0];
        if (value === least) ties++;
      }
      yield LISTING_NS.slice + LISTING_NS.square * count * length;
    }
  } catch (error) {
    // The other methods take instances that no lister does.
    if (error instanceof KnightwiseError && ["too-large", "unsupported"].includes(error.code)) return;
    throw error;
  }
  standing.raise(least);
  standing.ties = BigInt(ties);
}

/** A method at work. The one that is due first goes next, and its work delays it the less, the larger its share. */
interface Turn {
  readonly effort: Effort;
  readonly share: (turn: Turn) => number;
  due: number;
  /** The work that it has done; and all the methods' work when it last found a better tour. */
  work: number;
  gainedAt: number;
}

/** Pauses often, and ends when the answer is complete or no method can add to it. */
export function* optimise(standing: Standing, request: Request): Generator<void, void> {
  const { size, instance } = standing.graph;
  let [now, total] = [0, 0];
  /** A method that looks for better tours gets little time, unless it is expected to do well or has lately done so. */
  function seeking(turn: Turn, isFavoured: boolean, share = 1): number {
    if (standing.isProven) return 0;
    return isFavoured || 1.5 * turn.gainedAt > total ? share : 1 / 10;
  }
  /** A proof's cost grows quickly with the gap that it has to close and with the board, so then it gets little time. */
  function proving({ work }: Turn): number {
    const gap = (standing.value - standing.bound) / standing.unit;
    return Math.max(
      work < HEAD_START ? 1 : standing.root ? 1 / 12 : 1 / 5,
      Math.min(8, (12 / gap) ** 2, Math.max(1 / 2, (400 / size) ** 2)),
    );
  }
  /** Annealing knows of no rule, and the bound knows of none that is about the order of the squares. */
  const hasRules = instance.features.length > 0 || standing.graph.isDirected;
  const hasOrder = instance.features.some((feature) => feature !== "symmetry" && feature !== "oneWay");
  const methods: [(standing: Standing, request: Request) => Effort, Turn["share"]][] = [
    [annealStripes, (turn) => seeking(turn, size > MOST_MELTED && !hasRules)],
    [annealFreely, (turn) => seeking(turn, size <= MOST_MELTED && !hasRules)],
    [rework, (turn) => (standing.root ? seeking(turn, hasRules || turn.work < HEAD_START / 2, 2) : 0)],
    [prove, (turn) => (hasRules && !standing.root ? 8 : proving(turn))],
    [priceEach, ({ work }) => (hasOrder ? 4 : work < HEAD_START ? 2 : 1 / 4)],
  ];
  const turns = methods.map(([method, share]) => ({
    effort: method(standing, request),
    share,
    due: 0,
    work: 0,
    gainedAt: 0,
  }));
  while (!standing.isProven || (request.ties && standing.ties === undefined)) {
    const active = turns.filter((turn) => turn.share(turn) > 0);
    if (active.length === 0) return;
    const next = active.reduce((first, turn) => (turn.due < first.due ? turn : first));
    // A method that has had no share for a while has not saved any up.
    now = Math.max(now, next.due);
    const [before, share] = [standing.value, next.share(next)];
    const { done, value: work } = next.effort.next();
    if (done) turns.splice(turns.indexOf(next), 1);
    else [next.due, next.work, total] = [now + work / share, next.work + work, total + work];
    if (standing.value < before) next.gainedAt = total;
    yield;
  }
}
