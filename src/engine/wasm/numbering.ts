import binary from "../../../build/numbering.wasm";
import type { NumberingKernel } from "../types.js";
import { MOST_NUMBERINGS } from "../types.js";
import { Arena, compileAndTry } from "./arena.js";

type Calls = Record<
  "setGraph" | "stackBytes" | "setOrder" | "begin" | "position" | "run",
  (...args: number[]) => number
>;

export function wasmNumbering(): NumberingKernel {
  const module = compileAndTry(binary);
  return ({ size, evens, words, starts, targets, backs, required }) => {
    const arena = new Arena<Calls>(module);
    const { core } = arena;
    const startsAt = arena.copyIn(starts);
    const requiredAt = arena.copyIn(required);
    core.setGraph(size, evens, Math.ceil(words / 2), startsAt, arena.copyIn(targets), arena.copyIn(backs));
    const stack = arena.allocate(core.stackBytes());
    const paths = arena.allocate(2 * MOST_NUMBERINGS * size);
    const { top } = arena;
    return {
      begin({ domains, ranks, guide, least, limit }) {
        arena.top = top;
        core.setOrder(arena.copyIn(ranks), guide ? arena.copyIn(guide) : 0, least, limit);
        core.begin(stack, startsAt, requiredAt, arena.copyIn(domains), words);
      },
      run: (nodes, most) => new Uint16Array(core.memory.buffer, paths, size * core.run(nodes, most, paths)),
      position: core.position,
    };
  };
}
