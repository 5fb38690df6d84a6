// The longest path from every vertex of a narrow graph. A path is a walk through the diagram of `pathSpec`, so the best
// walk through each arc is found by going over the arcs backwards and then forwards.

import type { Edge } from "../../graph/edge-set.js";
import { EdgeSet } from "../../graph/edge-set.js";
import type { Graph } from "../../graph/graph.js";
import type { Budget } from "../../runtime/budget.js";
import type { Level } from "./diagram.js";
import { diagramOf, edgesOfChoice } from "./diagram.js";
import { FINISHED, finish } from "./executor.js";
import { ENDING } from "./schedule.js";
import { pathSpec } from "./spec.js";

/** A wider frontier has too many states. */
export const MOST_SLOTS = 13;

const UNREACHABLE = -(2 ** 30);

/**
 * For each state of one level, the best walk from there to the diagram's start, or to its finish: how many edges the
 * walk adds, and which of its arcs touches the state.
 */
interface BestWalks {
  readonly edges: Int32Array;
  readonly arcs: Int32Array;
}

const newWalks = (states: number): BestWalks => ({
  edges: new Int32Array(states).fill(UNREACHABLE),
  arcs: new Int32Array(states),
});

function offer(walks: BestWalks, state: number, edges: number, arc: number): void {
  if (edges <= walks.edges[state]) return;
  walks.edges[state] = edges;
  walks.arcs[state] = arc;
}

/** Tells `onArc` each arc of a level, with the number of edges that its choice adds. */
function forEachArc(
  { transition, starts, arcs }: Level,
  onArc: (state: number, arc: number, next: number, edges: number, isEnding: boolean) => void,
): void {
  const endings = transition.choices.map(({ slots }) => slots.includes(ENDING));
  const sizes = transition.choices.map(({ slots }, at) => slots.length - Number(endings[at]));
  for (let state = 0; state + 1 < starts.length; state++) {
    for (let arc = starts[state]; arc < starts[state + 1]; arc++)
      onArc(state, arc, arcs[2 * arc + 1], sizes[arcs[2 * arc]], endings[arcs[2 * arc]]);
  }
}

/**
 * A longest path from each of `firsts`. `order` must need at most `MOST_SLOTS` slots, and hold every neighbour of its
 * vertices.
 */
export function longestPaths(
  graph: Graph,
  order: readonly number[],
  firsts: readonly number[],
  budget: Budget,
): number[][] {
  const levels = finish(
    diagramOf(pathSpec(graph, order, MOST_SLOTS), () => {}),
    budget,
  );
  const [before, after] = [0, 1].map(() => [...levels.map(({ starts }) => newWalks(starts.length)), newWalks(1)]);
  const edgesAfter = (at: number, next: number): number => (next === FINISHED ? 0 : after[at + 1].edges[next]);
  for (let at = levels.length - 1; at >= 0; at--)
    forEachArc(levels[at], (state, arc, next, edges) => offer(after[at], state, edges + edgesAfter(at, next), arc));

  // For each level, the best arc that makes its vertex an end of the path.
  const best = newWalks(levels.length);
  before[0].edges[0] = 0;
  for (const [at, level] of levels.entries()) {
    forEachArc(level, (state, arc, next, edges, isEnding) => {
      const soFar = before[at].edges[state] + edges;
      if (next !== FINISHED) offer(before[at + 1], next, soFar, arc);
      if (isEnding) offer(best, at, soFar + edgesAfter(at, next), arc);
    });
  }

  return firsts.map((first) => {
    const middle = order.indexOf(first);
    if (best.edges[middle] <= 0) return [first];
    const walk: number[] = [];
    walk[middle] = best.arcs[middle];
    for (let at = middle; at > 0; at--)
      walk[at - 1] = before[at].arcs[levels[at].starts.findIndex((start) => start > walk[at]) - 1];
    for (let at = middle; levels[at].arcs[2 * walk[at] + 1] !== FINISHED; at++)
      walk[at + 1] = after[at + 1].arcs[levels[at].arcs[2 * walk[at] + 1]];
    const edges = new EdgeSet(
      walk.flatMap((arc, at) =>
        edgesOfChoice(levels[at], levels[at].arcs[2 * arc]).flatMap(([to]): Edge[] =>
          to === undefined ? [] : [[order[at], to]],
        ),
      ),
    );
    const path = [first];
    for (const vertex of path) path.push(...edges.at(vertex).filter((next) => next !== path.at(-2)));
    return path;
  });
}
