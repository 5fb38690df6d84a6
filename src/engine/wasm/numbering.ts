import binary from "../../../build/numbering.wasm";
import type { Numbering, NumberingGraph } from "../numbering.js";
import { MOST_NUMBERINGS } from "../numbering.js";
import type { ArenaExports } from "./arena.js";
import { Arena } from "./arena.js";
import { loaderOf } from "./instantiate.js";

type Calls = Record<
  "setSize" | "setEdges" | "setSums" | "stackBytes" | "setOrder" | "begin" | "restart" | "position" | "run",
  (...args: number[]) => number
>;

const instantiate = /* @__PURE__ */ loaderOf<Calls & ArenaExports>(binary);

export function wasmNumbering(graph: NumberingGraph): Numbering {
  const { size, evens, words, starts, targets, backs, required, directions, sums } = graph;
  const arena = new Arena(instantiate());
  const { core } = arena;
  const startsAt = arena.copyIn(starts);
  const requiredAt = arena.copyIn(required);
  core.setSize(size, evens, Math.ceil(words / 2));
  core.setEdges(
    arena.allocate(256 * size),
    startsAt,
    arena.copyIn(targets),
    arena.copyIn(backs),
    directions ? arena.copyIn(directions) : 0,
  );
  core.setSums(arena.copyIn(sums), sums.length);
  const stack = arena.allocate(core.stackBytes());
  const paths = arena.allocate(2 * MOST_NUMBERINGS * size);
  const { top } = arena;
  return {
    begin({ domains, ranks, guide, remembers, least, limit }) {
      // The ranks come first, so that a restart knows where they are.
      arena.top = top;
      core.setOrder(arena.copyIn(ranks), guide ? arena.copyIn(guide) : 0, Number(remembers), least, limit);
      core.begin(stack, startsAt, requiredAt, arena.copyIn(domains), words);
    },
    restart(ranks) {
      new Int32Array(core.memory.buffer, top, size).set(ranks);
      core.restart();
    },
    run: (nodes, most) => new Uint16Array(core.memory.buffer, paths, size * core.run(nodes, most, paths)),
    position: core.position,
  };
}
