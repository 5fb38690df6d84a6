// The search for a best tour. Several methods take turns, and share the best tour so far and the bound. The turns are
// measured in counted work and never by the clock, so a seed always leads to the same tours in the same order.

import { annealFreely, annealStripes } from "./anneal.js";
import type { Effort, Request } from "./method.js";
import { prove } from "./prove.js";
import type { Standing } from "./standing.js";

/** A listing's slice takes about this long, and pricing a tour takes this long for each square. */
const LISTING_NS = { slice: 500_000, square: 30 };
/** A proof is within reach if the best tour is at most this many units above the bound. */
const NEAR = 6;

/** A rule can leave so few tours that pricing each is the quickest way. */
function* priceEach(standing: Standing, { list }: Request): Effort {
  const { graph } = standing;
  if (!list || graph.instance.features.length === 0) return;
  const links = new Int32Array(2 * graph.size);
  let [least, ties] = [Infinity, 0];
  for (const { count, length, indices } of list()) {
    for (let from = 0; from < count * length; from += length) {
      const value = standing.offer(graph.linksOf(indices, from, links));
      if (value < least) [least, ties] = [value, 0];
      if (value === least) ties++;
    }
    yield LISTING_NS.slice + LISTING_NS.square * count * length;
  }
  standing.raise(least);
  standing.ties = BigInt(ties);
}

/** Pauses often, and ends when the answer is complete or no method can add to it. */
export function* optimise(standing: Standing, request: Request): Generator<void, void> {
  let leader: unknown;
  /** A method that looks for better tours gets more of the time while the best so far is its own. */
  const seeking = (method: unknown): number => (standing.isProven ? 0 : leader === method ? 1 : 1 / 3);
  const proving = (): number => (standing.value - standing.bound <= NEAR * standing.unit ? 4 : 1 / 12);
  const turns = [
    { method: annealStripes, share: seeking },
    { method: annealFreely, share: seeking },
    { method: prove, share: proving },
    { method: priceEach, share: () => 1 },
  ].map((turn) => ({ ...turn, effort: turn.method(standing, request), time: 0 }));
  while (!standing.isProven || (request.ties && standing.ties === undefined)) {
    const active = turns.filter(({ method, share }) => share(method) > 0);
    if (active.length === 0) return;
    const next = active.reduce((first, turn) => (turn.time < first.time ? turn : first));
    const [before, share] = [standing.value, next.share(next.method)];
    const { done, value } = next.effort.next();
    if (done) turns.splice(turns.indexOf(next), 1);
    else next.time += value / share;
    if (standing.value < before) leader = next.method;
    yield;
  }
}
