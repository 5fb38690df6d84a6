// Chooses the _window_: the part of a large board that the kernel works on. Each side of a cut has a bitboard of its
// own, so a window has up to about 100 squares. Its first squares are its _core_, usually in a corner or at an end of
// the board. Side 1 is the edges within the core, and side 0 is the window's other edges.
//
// Any window gives the same tours. The choice is made in integers, so that shards made on different machines fit
// together. Format 1 checkpoints store no window, so src/node/format-1/ relies on the exact choice made here.

import { requireGrid } from "../../board/board-graph.js";
import { isFlat } from "../../board/moves.js";
import type { Colouring } from "../../graph/colouring.js";
import type { Graph } from "../../graph/graph.js";
import type { Instance } from "../../instance/instance.js";
import { hash32 } from "../../runtime/random.js";
import { memoized } from "../../runtime/remember.js";

export interface Window {
  /** The core first. */
  readonly squares: readonly number[];
  readonly coreSize: number;
}

/** A side has 32 numbers for each colour, and the path's two ends may need one each on both sides. */
const MOST_OF_A_COLOUR = 30;
const MOST_ON_CUT = 20;
/** A larger core has more halves than are worth holding, and is slower to start. */
const LARGEST_CORE = 44;
const LARGEST_WINDOW = LARGEST_CORE + 2 * MOST_OF_A_COLOUR;

/** Roughly what a vertex of each degree adds to the base-2 logarithm of the number of tours, in tenths. */
const ENTROPY = [0, 0, 0, 2, 6, 9, 12, 14, 16];
/** The entropy that a side loses for each vertex that also has edges on the other side, or out of the window. */
const SHARED_COST = 10;
/** With less entropy than this, a window has too few tours to repay its set-up. */
const LEAST_ENTROPY = 50;

/** The nearest squares to each corner of the board, in three ways: by ranks, by files, and in a growing square. */
function* ordersOf({ graph, anchor }: Instance): Generator<number[]> {
  const { width } = requireGrid(graph);
  const squares = graph.vertices().filter((square) => square !== anchor);
  const distances = (places: number[]): number[][] => {
    const [least, most] = [Math.min(...places), Math.max(...places)];
    return [places.map((place) => most - place), places.map((place) => place - least)];
  };
  const base = 2 ** 14;
  for (const ys of distances(squares.map((square) => Math.floor(square / width)))) {
    for (const xs of distances(squares.map((square) => square % width))) {
      const measures = [
        (x: number, y: number): number => (Math.max(x, y) * 2 + Number(y > x)) * base + Math.min(x, y),
        (x: number, y: number): number => y * base + x,
        (x: number, y: number): number => x * base + y,
      ];
      for (const measure of measures) {
        const keys = Float64Array.from(squares, (_, at) => measure(xs[at], ys[at]) * base + at).sort();
        yield Array.from(keys.subarray(0, LARGEST_WINDOW), (key) => squares[key % base]);
      }
    }
  }
}

/**
 * Grows an order from `first`, always adding the square with the most neighbours among those already taken. This suits
 * long leaps, and boards whose edges are joined.
 */
function grownOrder({ graph, anchor }: Instance, first: number): number[] {
  const order = [first];
  const scores = new Map<number, number>();
  for (const square of order) {
    scores.delete(square);
    for (const next of graph.neighbours(square)) {
      if (next !== anchor && !order.includes(next))
        scores.set(next, (scores.get(next) ?? graph.neighbours(next).length) + 16);
    }
    if (scores.size === 0 || order.length === LARGEST_WINDOW) break;
    order.push([...scores].reduce((best, entry) => (entry[1] > best[1] ? entry : best))[0]);
  }
  return order;
}

/** Whether squares that are near on the board are also near in the graph. */
function hasShortLeaps(graph: Graph): boolean {
  const grid = requireGrid(graph);
  return isFlat(grid) && grid.leaper.leaps.every(([, longer]) => longer <= 2);
}

const GROWN_ORDERS = 8;

function allOrdersOf(instance: Instance): number[][] {
  const { graph, anchor } = instance;
  if (hasShortLeaps(graph)) return [...ordersOf(instance)];
  const squares = graph.vertices().filter((square) => square !== anchor);
  const firsts = Array.from({ length: GROWN_ORDERS }, (_, at) => squares[hash32(at) % squares.length]);
  return [...ordersOf(instance), ...firsts.map((first) => grownOrder(instance, first))];
}

/** The best window made of the first squares of `order`. Its `merit` rates the tours that it promises for its work. */
function windowAlong({ graph, anchor, required }: Instance, order: readonly number[]): Window & { merit: number } {
  const colouring = graph.colouring as Colouring;
  const placeOf = new Map(order.map((square, place) => [square, place]));
  const neighbours = order.map((square) => graph.neighbours(square));
  /** The latest place of each square's neighbours. If that is n or more, the square has a move out of the first n. */
  const reach = neighbours.map((some) =>
    Math.max(0, ...some.map((at) => (at === anchor ? 0 : (placeOf.get(at) ?? Infinity)))),
  );
  const entropy = order.map((square, at) => ENTROPY[neighbours[at].length] >> required.at(square).length);
  /**
   * The entropy that a square adds to a side made of the first `size` squares. With long leaps, it is in proportion to
   * the square's edges among those squares.
   */
  function entropyWithin(at: number, size: number): number {
    if (hasShortLeaps(graph)) return reach[at] >= size ? entropy[at] - SHARED_COST : entropy[at];
    const within = neighbours[at].filter((next) => (placeOf.get(next) ?? Infinity) < size).length;
    return Math.floor((entropy[at] * Math.max(0, within - 1)) / Math.max(1, neighbours[at].length - 1));
  }

  let best = { squares: order, coreSize: 0, merit: -Infinity };
  for (let coreSize = 0; coreSize <= Math.min(LARGEST_CORE, order.length - 2); coreSize++) {
    const counts = { core: [0, 0], rest: [0, 0] };
    let [core, rest, size] = [0, 0, 0];
    for (; size < coreSize; size++) {
      const isOnCut = reach[size] >= coreSize;
      counts.core[colouring.of(order[size])]++;
      counts.rest[colouring.of(order[size])] += Number(isOnCut);
      core += entropyWithin(size, coreSize);
    }
    if (counts.rest[0] + counts.rest[1] > MOST_ON_CUT || Math.max(...counts.core) > MOST_OF_A_COLOUR) continue;
    while (size < order.length && ++counts.rest[colouring.of(order[size])] <= MOST_OF_A_COLOUR) size++;
    for (let at = coreSize; at < size; at++) rest += entropyWithin(at, size);
    // The cost of finding halves is shared among as many tours as the poorer side has halves.
    const merit = core + rest < LEAST_ENTROPY ? -Infinity : 3 * Math.min(core, rest) + core + rest;
    if (merit > best.merit) best = { squares: order.slice(0, size), coreSize, merit };
  }
  return best;
}

/** Undefined if no window that was tried promises enough tours. The graph must have colours. */
export const windowOf = /* @__PURE__ */ memoized((instance: Instance): Window | undefined => {
  const all = allOrdersOf(instance).map((order) => windowAlong(instance, order));
  const { squares, coreSize, merit } = all.reduce((best, window) => (window.merit > best.merit ? window : best));
  return merit > -Infinity ? { squares, coreSize } : undefined;
});
