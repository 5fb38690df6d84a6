// Hall's condition. Each square needs two moves, or one if it is an end. There is no tour if some squares of one colour
// need more moves than their neighbours can take.

import type { Adjacency } from "../../graph/adjacency.js";
import { neighboursIn } from "../../graph/adjacency.js";
import type { Colouring } from "../../graph/colouring.js";
import type { Instance } from "../../instance/instance.js";
import { fixedEnds } from "../../instance/instance.js";
import { otherEndColour } from "../../instance/parity.js";
import type { Reason } from "../../instance/reason.js";
import { sortedNames } from "../../instance/reason.js";
import type { Budget } from "../../runtime/budget.js";
import { unlessSpent } from "../../runtime/budget.js";
import { Random } from "../../runtime/random.js";
import { counted, listed } from "../../words.js";
import type { Network } from "../two-factor/network.js";
import { networkOf } from "../two-factor/network.js";
import { IN } from "../two-factor/propagator.js";
import { TwoFactor } from "../two-factor/two-factor.js";

/** The flow is given up after about a second of work. */
const MOST_STEPS = 50;

/** A failed flow suggests the squares. Their shortage is then counted afresh, so the reason stands by itself. */
export function shortage(instance: Instance, adjacency: Adjacency, budget: Budget): Reason | undefined {
  const [first, ...lasts] = fixedEnds(instance);
  const query = { anchor: instance.anchor, first, lasts: lasts.length > 0 ? lasts : undefined };
  const network = instance.graph.colouring && networkOf(adjacency, query, budget);
  if (!network) return undefined;
  const swapped = { ...network, colours: network.colours.map((colour) => 1 - colour) };
  return [network, swapped]
    .flatMap((either) => countShortage(instance, adjacency, hallViolator(either, budget)) ?? [])
    .sort((a, b) => a.squares.length - b.squares.length)[0];
}

function hallViolator(network: Network, budget: Budget): number[] {
  const states = new Uint8Array(network.near.length);
  const factor = new TwoFactor(network, states, new Random(0));
  for (const edge of network.required) {
    states[edge] = IN;
    factor.use(edge);
  }
  factor.fillGreedily(budget);
  unlessSpent(() => factor.fill(budget.limitedTo(MOST_STEPS)));
  return Array.from(factor.violator).flatMap((vertex) => network.adjacency.vertices[vertex] ?? []);
}

function countShortage(
  instance: Instance,
  adjacency: Adjacency,
  needy: readonly number[],
): Required<Reason> | undefined {
  if (needy.length === 0) return undefined;
  const colouring = instance.graph.colouring as Colouring;
  const colour = colouring.of(needy[0]);
  const fixed = fixedEnds(instance);
  const other = instance.anchor === undefined ? otherEndColour(colouring.excess, colour) : undefined;
  const endsOfColour = other === undefined ? 0 : other === colour ? 2 : 1;
  const ends = endsOfColour - fixed.filter((end) => colouring.of(end) === colour && !needy.includes(end)).length;
  const needed = 2 * needy.length - ends;

  const offers = new Map<number, number>();
  for (const next of needy.flatMap((square) => neighboursIn(adjacency, square)))
    offers.set(next, (offers.get(next) ?? 0) + 1);
  let supply = 0;
  for (const [next, offer] of offers) supply += Math.min(offer, fixed.includes(next) ? 1 : 2);
  if (supply >= needed) return undefined;

  const squares = sortedNames(instance.graph, needy);
  const allowance = ends > 0 ? `, allowing for ${counted(ends, "end")} of the tour` : "";
  const limit = fixed.some((end) => offers.has(end)) ? "two at most, and an end one" : "two at most";
  const message =
    `the ${colouring.names[colour]} squares ${listed(squares)} need ${needed} moves in or out${allowance}; ` +
    `but their neighbours can take only ${supply}, since each takes ${limit}${colouring.footnote}`;
  return { code: "shortage", message, squares };
}
