// The twin of assembly/branching.ts.

import { sizeAt } from "../../graph/bits.js";
import type { Branching, CycleSpelling } from "../branching.js";
import { FRAME } from "../branching.js";
import { Endgames, ROUTE_BYTES } from "./branching/endgames.js";
import { Search } from "./branching/search.js";
import { Writer } from "./branching/write.js";

export function tsBranching(spelling: CycleSpelling): Branching {
  const endgames = new Endgames();
  const search = new Search(endgames);
  const writer = new Writer(spelling, endgames);
  const { frames, bytes } = search;
  /** The frame of an endgame whose search has stopped for lack of room, or -1. */
  let unfinished = -1;
  let route = 0;
  let routeLimit = 0;
  let found = 0;

  const isAboveEndgame = (): boolean => sizeAt(frames, search.top + FRAME.visible) > search.endgameSize;

  function solveEndgame(): void {
    if (unfinished >= 0) endgames.dropRoutes();
    else if (endgames.recall(frames, bytes, search.top)) {
      search.top -= FRAME.words;
      return;
    }
    const floor = unfinished >= 0 ? unfinished : search.top;
    if (endgames.slotCount > 2) search.explore(floor, 0, true);
    else {
      endgames.addRoute(endgames.slots[0], endgames.slots[1]);
      search.top -= FRAME.words;
    }
    unfinished = search.top < floor ? -1 : floor;
    if (unfinished < 0) endgames.remember();
  }

  return {
    exits: writer.exits,
    adjacency: search.adjacency,
    vertexOf: writer.vertexOf,
    mates: bytes.subarray(4 * FRAME.mates, 4 * FRAME.words),
    trail: endgames.trail,
    frames,
    forget: () => endgames.forget(),
    setImage: (...image) => writer.setImage(...image),
    begin(low, high, endgameSize) {
      search.endgameSize = endgameSize;
      search.start(low, high);
    },
    run(budget, writes) {
      found = search.steps = 0;
      for (;;) {
        if (route < routeLimit) route = writer.writeRoutes(route, routeLimit);
        if (route < routeLimit || search.top < 0 || search.steps >= budget) return search.steps;
        if (isAboveEndgame()) search.explore(0, budget, false);
        if (search.top < 0 || isAboveEndgame()) continue;
        solveEndgame();
        search.steps++;
        const { routes, routesEnd } = endgames;
        if (routes === routesEnd) continue;
        found += (routesEnd - routes) / ROUTE_BYTES;
        if (writes) writer.layOut(search.settled);
        search.settled = endgames.depth;
        route = writes ? routes : routesEnd;
        routeLimit = routesEnd;
      }
    },
    foundCount: () => found,
    isWriting: () => route < routeLimit,
    frameCount: () => search.top / FRAME.words + 1,
    settledEdges: () => search.settled >> 1,
    take: () => writer.take(),
    release() {},
  };
}
