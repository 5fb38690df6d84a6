// A _cut square_ is the only way between two sides of the board. A tour passes it once, so the tour covers each side in
// one stretch, and each side holds an end of the tour.

import type { Adjacency } from "../../graph/adjacency.js";
import { signOf } from "../../graph/colouring.js";
import { cutVertices } from "../../graph/cut-vertices.js";
import type { Instance } from "../../instance/instance.js";
import { fixedEnds } from "../../instance/instance.js";
import type { Reason } from "../../instance/reason.js";
import { sortedNames } from "../../instance/reason.js";
import type { Budget } from "../../runtime/budget.js";
import { listed } from "../../words.js";
import { endRule } from "./connectivity.js";

/** Squares that only `cut` joins to the rest. */
interface Side {
  readonly cut: number;
  readonly size: number;
  /** How many more of the side's squares have colour 0 than colour 1. */
  readonly excess: number;
  /** Any one of the side's squares. */
  readonly sample: number;
  has(square: number): boolean;
}

function sidesOf(adjacency: Adjacency, budget: Budget): Side[] {
  const { order, places, splits } = cutVertices(adjacency, budget);
  const { colouring } = adjacency.graph;
  const signAt = (square: number): number => (colouring ? signOf(colouring, square) : 0);
  const sums = new Int32Array(splits.length > 0 ? order.length + 1 : 0);
  for (let at = 1; at < sums.length; at++) sums[at] = sums[at - 1] + signAt(order[at - 1]);
  return splits.flatMap(({ cut, from, to }) => {
    const has = (square: number): boolean => places[square] >= from && places[square] < to;
    const excess = sums[to] - sums[from];
    const rest = {
      cut,
      size: order.length - 1 - (to - from),
      excess: sums[order.length] - signAt(cut) - excess,
      sample: order[cut !== order[0] ? 0 : from > 1 ? 1 : to],
      has: (square: number) => square !== cut && !has(square),
    };
    return [{ cut, size: to - from, excess, sample: order[from], has }, rest];
  });
}

/** The reason, if more separate sides need an end of the tour than there are free ends. */
function tooManySides(instance: Instance, sides: readonly Side[]): Reason | undefined {
  const ends = fixedEnds(instance);
  const { freeEnds, rule } = endRule(instance);
  const apart: Side[] = [];
  for (const side of sides) {
    if (ends.some(side.has) || apart.some((other) => side.has(other.sample) || other.has(side.sample))) continue;
    if (apart.push(side) <= freeEnds) continue;
    const name = (square: number): string => instance.graph.nameOf(square);
    const parts = listed(
      apart.map(({ cut, sample }) => `${name(cut)} is the only way to the part with ${name(sample)}`),
    );
    const message = `${parts}, so ${apart.length > 1 ? "each" : "that"} part must hold an end of the tour; but ${rule}`;
    const cuts = new Set(apart.map(({ cut }) => cut));
    return { code: "bottleneck", message, squares: sortedNames(instance.graph, [...cuts]) };
  }
  return undefined;
}

/** A tour enters a side from the cut square, so the side has equal colours, or one more opposite to the cut's. */
function wrongColours(instance: Instance, { cut, excess, sample, has }: Side): Reason | undefined {
  const { graph } = instance;
  const { colouring } = graph;
  if (!colouring) return undefined;
  const end = fixedEnds(instance).find(has);
  const allowed = end === undefined ? [0, 1] : [colouring.of(end) ^ colouring.of(cut)];
  const surplus = -signOf(colouring, cut) * excess;
  if (allowed.includes(surplus)) return undefined;
  const [own, other] = [colouring.of(cut), 1 - colouring.of(cut)].map((colour) => colouring.names[colour]);
  const balance = (more: number): string =>
    more === 0
      ? "as many of each colour"
      : `${Math.abs(more)} more ${more > 0 ? other : own} than ${more > 0 ? own : other}`;
  const name = graph.nameOf(cut);
  const stretch = `one stretch from ${name}, which is ${own}${end === undefined ? "" : `, to ${graph.nameOf(end)}`}`;
  const message =
    `${name} is the only way to the part with ${graph.nameOf(sample)}, so a tour covers that in ${stretch}; ` +
    `its squares would then have ${listed(allowed.map(balance), "or")}, but they have ${balance(surplus)}${colouring.footnote}`;
  return { code: "bottleneck", message, squares: [name] };
}

/** The graph must be connected. */
export function cutSquare(instance: Instance, adjacency: Adjacency, budget: Budget): Reason | undefined {
  const sides = sidesOf(adjacency, budget).sort((a, b) => a.size - b.size);
  let reason = tooManySides(instance, sides);
  for (const side of sides) reason ??= wrongColours(instance, side);
  return reason;
}
