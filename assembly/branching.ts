// Lists the ways to finish a Hamiltonian cycle, once at most 64 of its vertices are visible.
// src/solvers/branching/list.ts explains the method and its terms.
//
// search.ts branches until few vertices are visible. endgames.ts keeps the routes that finish such a state, so that it
// is searched only when it is new. write.ts makes tours of the routes.
import { addRoute, dropRoutes, ROUTE_BYTES, recall, remember, routes, routesEnd } from "./branching/endgames";
import { findEndgame, pop, searchEndgame, settle, settled, start, steps, top } from "./branching/search";
import { DEPTH, ENDGAME, FRAME_BYTES, FRAMES, mateIn, VISIBLE } from "./branching/state";
import { layOut, writeRoutes } from "./branching/write";
import { lowest, sizeOf } from "./shared/bits";

export { forget } from "./branching/endgames";
export { ADJACENCY, FRAMES, TRAIL, VERTEX_OF } from "./branching/state";
export { setGraph, setImage, setOutput, take } from "./branching/write";
export { reserve } from "./shared/memory";

export const FREE: usize = (__heap_base + 63) & ~63;

/** The frame of an endgame whose search has stopped for lack of room, or 0. */
let unfinished: usize = 0;
/** The routes that are still to be written. */
let route: usize = 0;
let routeLimit: usize = 0;
let found: i32 = 0;
let endgameSize: i32 = 0;

export function begin(low: u32, high: u32, mostInEndgame: i32): void {
  endgameSize = mostInEndgame;
  unfinished = 0;
  route = routeLimit;
  start(((<u64>high) << 32) | <u64>low);
}

/** Finds the routes of the endgame at the top of the stack, or its next routes. */
function solveEndgame(): void {
  if (unfinished !== 0) dropRoutes();
  else if (inline.always(recall(top))) {
    pop();
    return;
  }
  const floor = unfinished !== 0 ? unfinished : top;
  const visible = load<u64>(ENDGAME, VISIBLE);
  if (sizeOf(visible) > 2) searchEndgame(floor);
  else {
    addRoute(lowest(visible), mateIn(ENDGAME, lowest(visible)));
    pop();
  }
  unfinished = top < floor ? 0 : floor;
  if (unfinished === 0) remember();
}

/** Returns the work done: one for each edge chosen, and for each endgame. */
export function run(budget: i32, writes: bool): i32 {
  const first = steps;
  let extra = 0;
  found = 0;
  while (true) {
    if (route < routeLimit) route = writeRoutes(route, routeLimit);
    if (route < routeLimit || top < FRAMES || steps - first + extra >= budget) return steps - first + extra;
    if (sizeOf(load<u64>(top, VISIBLE)) > endgameSize) findEndgame(first + budget - extra, endgameSize);
    if (top < FRAMES || sizeOf(load<u64>(top, VISIBLE)) > endgameSize) continue;
    solveEndgame();
    extra++;
    if (routes === routesEnd) continue;
    found += <i32>((routesEnd - routes) / ROUTE_BYTES);
    if (writes) layOut(settled);
    settle(load<usize>(ENDGAME, DEPTH));
    route = writes ? routes : routesEnd;
    routeLimit = routesEnd;
  }
}

export function foundCount(): i32 {
  return found;
}

export function isWriting(): bool {
  return route < routeLimit;
}

export function frameCount(): i32 {
  return <i32>((top + FRAME_BYTES - FRAMES) / FRAME_BYTES);
}

export function settledEdges(): i32 {
  return <i32>(settled >> 1);
}
