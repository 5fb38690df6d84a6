// A maximum matching of a bipartite graph, by push and relabel. Nothing recurses, so no board can overflow the stack.

import { edgeTable } from "./adjacency.js";
import type { Colouring } from "./colouring.js";
import type { Graph } from "./graph.js";
import type { MoveTable } from "./move-table.js";
import { firstMove, laterMoves } from "./move-table.js";

export const UNMATCHED = -1;
const HOLE = -2;
const UNREACHABLE = 0x3fffffff;

export interface Matching extends MoveTable {
  /** Each square's partner, or a negative number. */
  readonly mates: Int32Array;
}

export function maximumMatching(graph: Graph): Matching {
  const matching = { ...edgeTable(graph), mates: new Int32Array(graph.span).fill(UNMATCHED) };
  for (const hole of graph.holes) matching.mates[hole] = HOLE;
  const single: number[][] = [[], []];
  for (const square of matchGreedily(matching)) single[(graph.colouring as Colouring).of(square)].push(square);
  // The scarcer colour does the seeking, since most of its squares will succeed.
  const [seekers, sought] = single.sort((a, b) => a.length - b.length);
  if (seekers.length > 0) pushAndRelabel(matching, seekers, sought);
  return matching;
}

/** Returns the squares left single. */
function matchGreedily(matching: Matching): number[] {
  const { exits, mates } = matching;
  const single: number[] = [];
  for (let square = 0; square < mates.length; square++) {
    for (let rest = exits[square]; rest !== 0 && mates[square] === UNMATCHED; rest = laterMoves(matching, rest)) {
      const other = firstMove(matching, square, rest);
      if (mates[other] !== UNMATCHED) continue;
      mates[square] = other;
      mates[other] = square;
    }
    if (mates[square] === UNMATCHED) single.push(square);
  }
  return single;
}

/**
 * A seeker takes the neighbour that is nearest, by alternating path, to a single square, and whoever it displaces
 * seeks in turn. `distance` never overstates, so a seeker that sees only UNREACHABLE has no augmenting path.
 */
function pushAndRelabel(matching: Matching, seekers: number[], sought: readonly number[]): void {
  const { exits, mates } = matching;
  const distance = new Int32Array(mates.length);
  const queue = new Int32Array(mates.length);
  const pushesPerRelabel = 64 + (mates.length >> 2);
  for (let pushes = 0; seekers.length > 0; ) {
    if (pushes > pushesPerRelabel) {
      measureDistances(matching, sought, distance, queue);
      pushes = 0;
    }
    pushes += seekers.length;
    let waiting = 0;
    for (const seeker of seekers) {
      let nearest = UNMATCHED;
      let least = UNREACHABLE;
      let second = UNREACHABLE;
      for (let rest = exits[seeker]; rest !== 0; rest = laterMoves(matching, rest)) {
        const other = firstMove(matching, seeker, rest);
        second = Math.min(second, Math.max(least, distance[other]));
        if (distance[other] >= least) continue;
        least = distance[other];
        nearest = other;
      }
      if (nearest === UNMATCHED) continue;
      const displaced = mates[nearest];
      mates[nearest] = seeker;
      mates[seeker] = nearest;
      distance[nearest] = Math.min(second + 1, UNREACHABLE);
      if (displaced === UNMATCHED) continue;
      mates[displaced] = UNMATCHED;
      seekers[waiting++] = displaced;
    }
    seekers.length = waiting;
  }
}

function measureDistances(
  matching: Matching,
  sought: readonly number[],
  distance: Int32Array,
  queue: Int32Array,
): void {
  const { exits, mates } = matching;
  distance.fill(UNREACHABLE);
  let length = 0;
  for (const square of sought) {
    if (mates[square] !== UNMATCHED) continue;
    distance[square] = 0;
    queue[length++] = square;
  }
  for (let at = 0; at < length; at++) {
    const square = queue[at];
    for (let rest = exits[square]; rest !== 0; rest = laterMoves(matching, rest)) {
      const next = mates[firstMove(matching, square, rest)];
      if (next === UNMATCHED || distance[next] !== UNREACHABLE) continue;
      distance[next] = distance[square] + 1;
      queue[length++] = next;
    }
  }
}
