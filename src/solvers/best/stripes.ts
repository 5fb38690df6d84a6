// On a large board, a tour with few turns or crossings runs in straight parallel lines, and does its turning near the
// edges and the holes. Annealing takes long to comb the middle of such a board, so it is given a start that is combed.

import type { PricedGraph } from "./priced-graph.js";

/** A vertex is _inland_ if it is this many moves from any that lacks a move or has a required one. */
const MARGIN = 2;

/** For each direction, the inland edges that run that way. None, unless the cost favours straight lines. */
export function stripesOf(graph: PricedGraph): number[][] {
  const { edges, squares, objective, required } = graph;
  const { points, ofTurn, ofCrossing = 0 } = objective;
  if (!points || ofCrossing < 0) return [];
  const moves = edges.filter(([, b]) => b < squares.length);
  const degrees = new Int32Array(squares.length);
  for (const move of moves) for (const vertex of move) degrees[vertex]++;
  const most = degrees.reduce((a, b) => Math.max(a, b));
  const depths = degrees.map((degree) => (degree < most ? 0 : MARGIN));
  for (const edge of required) for (const vertex of edges[edge]) depths[vertex] = 0;
  for (let round = 1; round < MARGIN; round++)
    for (const [a, b] of moves)
      [depths[a], depths[b]] = [Math.min(depths[a], depths[b] + 1), Math.min(depths[b], depths[a] + 1)];
  const stripes = new Map<string, number[]>();
  for (const [edge, [a, b]] of moves.entries()) {
    if (depths[a] + depths[b] < 2 * MARGIN) continue;
    const [from, to] = [points[squares[a]], points[squares[b]]];
    const direction = `${to[0] - from[0]} ${to[1] - from[1]}`;
    // A mirror image of a direction would do as well as the direction itself.
    if (to[0] < from[0]) continue;
    if (!stripes.get(direction)?.push(edge)) stripes.set(direction, [edge]);
  }
  return [...stripes.values()].filter((stripe) => {
    const [before, at] = edges[stripe[0]];
    const onward = stripe.find((edge) => edges[edge][0] === at);
    if (onward === undefined || 4 * stripe.length < squares.length) return false;
    const costs = moves.flatMap(([a, b]) =>
      a === at ? (ofTurn?.(squares[before], squares[at], squares[b]) ?? 0) : [],
    );
    return !ofTurn || ofTurn(squares[before], squares[at], squares[edges[onward][1]]) < Math.max(...costs);
  });
}

/**
 * The edges of a _pinwheel_, which is the best plan known for few crossings on a board of middling size. Its lines meet
 * each side of the board steeply, and lean the same way as seen from each side. `hand`, 1 or -1, says which way.
 */
export function pinwheelOf(
  { edges, squares, objective: { points = [], isLattice, ofCrossing } }: PricedGraph,
  hand: number,
): number[] {
  if (!isLattice || ofCrossing !== 1) return [];
  const [right, top] = points[points.length - 1];
  return edges.flatMap(([a, b], edge) => {
    if (b === squares.length) return [];
    const [[x, y], [toX, toY]] = [points[squares[a]], points[squares[b]]];
    const isByRank = top - Math.abs(y + toY - top) < right - Math.abs(x + toX - right);
    const [along, across] = isByRank ? [toX - x, toY - y] : [y - toY, toX - x];
    return Math.abs(across) > Math.abs(along) && hand * along * across > 0 ? edge : [];
  });
}
