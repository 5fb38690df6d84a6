// Squares that a tour cannot reach, or cannot pass through.

import type { Adjacency } from "../../graph/adjacency.js";
import { degreeOf } from "../../graph/adjacency.js";
import { componentFinder } from "../../graph/components.js";
import type { Instance } from "../../instance/instance.js";
import { fixedEnds } from "../../instance/instance.js";
import type { Reason } from "../../instance/reason.js";
import { sortedNames } from "../../instance/reason.js";
import type { Budget } from "../../runtime/budget.js";
import { listed } from "../../words.js";
import { colourReason } from "./colour.js";

export function disconnected(adjacency: Adjacency, budget: Budget): Reason | undefined {
  const parts = componentFinder(adjacency, budget)([]);
  if (parts.length === 1) return undefined;
  const smallest = parts.reduce((least, part) => (part.length < least.length ? part : least));
  const squares = sortedNames(adjacency.graph, smallest);
  return {
    code: "disconnected",
    message: `${adjacency.graph.aMove().replace(/^an?/, "no")} joins ${listed(squares, "or")} to the other squares`,
    squares,
  };
}

/** How many ends the tour may put where it likes, and that in words. */
export function endRule(instance: Instance): { freeEnds: number; rule: string } {
  if (instance.anchor !== undefined) return { freeEnds: 0, rule: "a closed tour has none" };
  const freeEnds = 2 - fixedEnds(instance).length;
  return { freeEnds, rule: ["both ends are fixed", "only one end is free", "a tour has only two"][freeEnds] };
}

export function deadEnds(instance: Instance, adjacency: Adjacency): Reason | undefined {
  const ends = fixedEnds(instance);
  const { freeEnds, rule } = endRule(instance);
  const dead = Array.from(adjacency.vertices.filter((at) => degreeOf(adjacency, at) < 2 && !ends.includes(at)));
  if (dead.length === 0) return undefined;
  const squares = sortedNames(instance.graph, dead);
  if (dead.length > freeEnds) {
    const subject =
      dead.length > 1
        ? `${listed(squares)} have one neighbour each, so each`
        : `${squares[0]} has one neighbour, so it`;
    return { code: "dead-end", message: `${subject} must be an end of the tour; but ${rule}`, squares };
  }
  const miscoloured = colourReason(instance, [...ends, ...dead]);
  if (!miscoloured) return undefined;
  const message = `${listed(squares)} must be ${dead.length > 1 ? "the ends" : "an end"} of the tour, having one neighbour; yet ${miscoloured.message}`;
  return { code: "dead-end", message, squares };
}
