// Chooses marks among a cut's tours. A mark is a pattern's values, followed by a number from 0 to WHOLE_SLICE that
// divides side 0's halves for that pattern.
//
// The patterns are laid along a line from 0 to 1, each as long as its estimated share of the tours. A poor estimate
// makes shards uneven, but cannot lose or repeat a tour. Format 1 checkpoints store no marks, so src/node/format-1/
// relies on the exact marks chosen here.

import { WHOLE_SLICE } from "../../engine/join.js";
import type { Estimate } from "../../graph/belief-propagation.js";
import { propagate, weigh } from "../../graph/belief-propagation.js";
import type { Mark } from "../marks.js";
import { FIRST_MARK } from "../marks.js";
import type { Cut } from "./cut.js";

const ROUNDS_A_DIGIT = 8;
/** A digit's value that is estimated to have no tours still gets this much of the line. */
const LEAST_WEIGHT = 1e-12;

/** The mark at a point of the line from 0 to 1. A larger point never gives an earlier mark. */
export function markAt(point: number, cut: Cut, estimate: Estimate, rounds = ROUNDS_A_DIGIT): Mark {
  if (!cut.allows([], 0)) return FIRST_MARK;
  const odds = estimate.odds.slice();
  const demands = [...estimate.demands];
  const values: number[] = [];
  for (const [place, { vertex, least, most }] of cut.digits.entries()) {
    const { arcs, need } = demands[vertex];
    const [near, far] = [0, 1].map((side) => arcs.filter((arc) => cut.sides[arc >> 1] === side));
    const total = weigh(odds, demands[vertex]);
    const options: { value: number; weight: number }[] = [];
    for (let value = least; value <= most; value++) {
      values[place] = value;
      const weight =
        (weigh(odds, { arcs: near, need: value }) * weigh(odds, { arcs: far, need: need - value })) / total;
      if (cut.allows(values, place + 1)) options.push({ value, weight: weight + LEAST_WEIGHT });
    }

    let rest = point * options.reduce((sum, { weight }) => sum + weight, 0);
    let at = point === 1 ? options.length - 1 : 0;
    while (at < options.length - 1 && rest >= options[at].weight) rest -= options[at++].weight;
    if (point < 1) point = Math.min(1, rest / options[at].weight);

    values[place] = options[at].value;
    demands[vertex] = { arcs: near, need: values[place] };
    demands.push({ arcs: far, need: need - values[place] });
    if (point > 0 && point < 1) propagate(odds, demands, rounds);
  }
  return [...values, Math.floor(point * WHOLE_SLICE)];
}
