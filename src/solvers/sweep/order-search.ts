// A beam search for a cheap order of a sweep. Unlike a greedy order, it may take a vertex that is not on the frontier. On
// the knight's 6x6 torus that makes the sweep thirty times quicker.

import { Random } from "../../runtime/random.js";
import type { Frontier } from "./frontier.js";

/** A beginning is judged as if its frontier stayed the same for this many more steps. */
const STEPS_AHEAD = 30;

/** The first vertices of an order. */
interface Beginning {
  readonly vertices: readonly number[];
  readonly cost: number;
  /** A hash of the vertices, whatever their order. */
  readonly key: number;
}

/** Keeps `breadth` beginnings from one step to the next. */
export function cheapOrder(frontier: Frontier, all: readonly number[], breadth: number): readonly number[] {
  const { isTaken, behind, neighbours } = frontier;
  const random = new Random(0);
  const keys = all.map(() => random.below(2 ** 30));
  const isNear = (vertex: number): boolean =>
    frontier.size === 0 || behind[vertex] > 0 || neighbours[vertex].some((next) => behind[next] > 0);
  let beam: Beginning[] = [{ vertices: [], cost: 0, key: 0 }];
  for (let left = all.length; left > 0; left--) {
    const longer = new Map<number, Beginning & { next: number; score: number }>();
    for (const { vertices, cost: before, key: keyBefore } of beam) {
      frontier.clear();
      for (const vertex of vertices) frontier.shift(vertex, 1);
      for (const [at, next] of all.entries()) {
        if (isTaken[next] || !isNear(next)) continue;
        frontier.shift(next, 1);
        const { cost } = frontier;
        frontier.shift(next, -1);
        const key = keyBefore ^ keys[at];
        if (before + cost < (longer.get(key)?.cost ?? Infinity))
          longer.set(key, { vertices, next, key, cost: before + cost, score: before + STEPS_AHEAD * cost });
      }
    }
    beam = [...longer.values()]
      .sort((a, b) => a.score - b.score)
      .slice(0, breadth)
      .map(({ vertices, next, cost, key }) => ({ vertices: [...vertices, next], cost, key }));
  }
  return beam[0].vertices;
}
