// The longest path from every vertex of a narrow graph, by one sweep of frontier dynamic programming.
//
// Each vertex in turn chooses its edges to later ones. A state is what the choices so far leave on the frontier, and an
// arc is one choice. A path of the graph is a walk along arcs, so the best walk through each arc is found by going over
// them forwards and then backwards.

import type { Edge } from "../../board/edge-set.js";
import { EdgeSet } from "../../board/edge-set.js";
import type { Adjacency } from "../../graph/adjacency.js";
import { neighboursIn } from "../../graph/adjacency.js";
import type { Budget } from "../../runtime/budget.js";

/** A state is a number with four bits for each slot of the frontier. */
export const MOST_SLOTS = 13;
/** The place after the slots, which is set when the path is whole. */
const WHOLE = MOST_SLOTS;

/** What a slot's vertex has: no edge, two, or one that leads to an end of the path or to slot `code - MATE`. */
const [UNTOUCHED, FULL, END, MATE] = [0, 1, 2, 3];
/** The state once the path is whole, and that before any choice. */
const [FINISHED, START] = [0, 1];

/** A vertex's choice of at most two edges. */
interface Choice {
  readonly vertex: number;
  readonly onward: readonly number[];
  readonly slots: readonly number[];
}

interface Arcs {
  /** In order of their vertices. */
  readonly sources: number[];
  readonly targets: number[];
  readonly choices: Choice[];
  /** The arcs that leave their vertex with one edge. */
  readonly endings: number[];
  states: number;
}

/** Makes a choice in `codes`, and frees the vertex's slot. It gives the vertex's degree, or -1 if the choice is illegal. */
function apply(codes: Uint8Array, own: number, slots: readonly number[]): number {
  const code = codes[own];
  const degree = slots.length + (code === UNTOUCHED ? 0 : code === FULL ? 2 : 1);
  codes[own] = UNTOUCHED;
  if (degree > 2) return -1;
  if (degree === 0 || code === FULL) return degree;
  // The far ends of the two pieces that meet on this vertex.
  let a = code === UNTOUCHED ? END : code;
  let b = END;
  for (const slot of slots) {
    if (codes[slot] === FULL || a === MATE + slot) return -1;
    const far = codes[slot] === UNTOUCHED ? MATE + slot : codes[slot];
    codes[slot] = FULL;
    if (code === UNTOUCHED && slot === slots[0]) a = far;
    else b = far;
  }
  if (a >= MATE) codes[a - MATE] = b;
  if (b >= MATE) codes[b - MATE] = a;
  if (a !== END || b !== END) return degree;
  // The path is whole, so no other piece may be left.
  if (codes.some((other) => other >= END)) return -1;
  codes[WHOLE] = 1;
  return degree;
}

/** Negative for a whole path, and undefined if there are more than two ends. */
function keyOf(codes: Uint8Array, width: number): number | undefined {
  let [key, ends] = [0, 0];
  for (let slot = width - 1; slot >= 0; slot--) {
    key = 16 * key + codes[slot];
    if (codes[slot] === END) ends++;
  }
  return codes[WHOLE] ? -1 : ends > 2 ? undefined : key;
}

function sweep(adjacency: Adjacency, order: readonly number[], budget: Budget): Arcs {
  const arcs: Arcs = { sources: [], targets: [], choices: [], endings: [], states: START + 1 };
  const taken = new Set<number>();
  const occupants: number[] = [];
  const slotOf = (vertex: number): number => {
    if (!occupants.includes(vertex))
      occupants[occupants.includes(-1) ? occupants.indexOf(-1) : occupants.length] = vertex;
    return occupants.indexOf(vertex);
  };
  const [before, codes] = [new Uint8Array(MOST_SLOTS + 1), new Uint8Array(MOST_SLOTS + 1)];
  let layer = new Map([[0, START]]);
  for (const vertex of order) {
    taken.add(vertex);
    const own = slotOf(vertex);
    const later = neighboursIn(adjacency, vertex).filter((next) => !taken.has(next));
    const sets = later.flatMap((a, at) => [[a], ...later.slice(0, at).map((b) => [a, b])]);
    const choices = [[], ...sets].map((onward) => ({ vertex, onward, slots: onward.map(slotOf) }));
    const next = new Map([[-1, FINISHED]]);
    for (const [state, source] of layer) {
      if (source === FINISHED) continue;
      for (let slot = 0, rest = state; slot < MOST_SLOTS; slot++, rest = Math.floor(rest / 16))
        before[slot] = rest % 16;
      for (const choice of choices) {
        for (let slot = 0; slot <= MOST_SLOTS; slot++) codes[slot] = before[slot];
        const degree = apply(codes, own, choice.slots);
        const key = degree < 0 ? undefined : keyOf(codes, occupants.length);
        if (key === undefined) continue;
        let target = next.get(key);
        if (target === undefined) {
          target = arcs.states++;
          next.set(key, target);
        }
        if (degree === 1) arcs.endings.push(arcs.sources.length);
        arcs.sources.push(source);
        arcs.targets.push(target);
        arcs.choices.push(choice);
      }
      budget.tick(choices.length);
    }
    occupants[own] = -1;
    layer = next;
  }
  return arcs;
}

/** The most edges between each state and `origin`, and the arc that leads from it that way. */
function bestWalks(
  { sources, targets, choices, states }: Arcs,
  origin: number,
): { edges: Int32Array; arcs: Int32Array } {
  const [edges, arcs] = [new Int32Array(states).fill(-(2 ** 30)), new Int32Array(states)];
  const [nearer, farther] = origin === START ? [sources, targets] : [targets, sources];
  edges[origin] = 0;
  for (let step = 0; step < sources.length; step++) {
    const arc = origin === START ? step : sources.length - 1 - step;
    const total = edges[nearer[arc]] + choices[arc].onward.length;
    if (total <= edges[farther[arc]]) continue;
    edges[farther[arc]] = total;
    arcs[farther[arc]] = arc;
  }
  return { edges, arcs };
}

function pathAlong(choices: readonly Choice[], first: number): number[] {
  const edges = new EdgeSet(choices.flatMap(({ vertex, onward }) => onward.map((next): Edge => [vertex, next])));
  const path = [first];
  for (const vertex of path) path.push(...edges.at(vertex).filter((next) => next !== path.at(-2)));
  return path;
}

/** `order` is a narrow order of all the vertices, for `MOST_SLOTS`. */
export function longestPaths(
  adjacency: Adjacency,
  order: readonly number[],
  firsts: readonly number[],
  budget: Budget,
): number[][] {
  const arcs = sweep(adjacency, order, budget);
  const { sources, targets, choices } = arcs;
  const [before, after] = [bestWalks(arcs, START), bestWalks(arcs, FINISHED)];
  const edgesBy = (arc: number): number =>
    before.edges[sources[arc]] + choices[arc].onward.length + after.edges[targets[arc]];
  const best = new Map<number, number>();
  for (const arc of arcs.endings) {
    const rival = best.get(choices[arc].vertex);
    if (edgesBy(arc) > (rival === undefined ? 0 : edgesBy(rival))) best.set(choices[arc].vertex, arc);
  }
  return firsts.map((first) => {
    const arc = best.get(first);
    if (arc === undefined) return [first];
    const walk = [choices[arc]];
    for (let state = sources[arc]; state !== START; state = sources[before.arcs[state]])
      walk.push(choices[before.arcs[state]]);
    for (let state = targets[arc]; state !== FINISHED; state = targets[after.arcs[state]])
      walk.push(choices[after.arcs[state]]);
    return pathAlong(walk, first);
  });
}
