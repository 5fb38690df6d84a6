import binary from "../../../build/path-search.wasm";
import { MAX_VERTICES } from "../../graph/bitboard.js";
import type { PathSearchKernel } from "../types.js";
import type { Constant } from "./instantiate.js";
import { loaderOf } from "./instantiate.js";

interface Exports
  extends Record<"STATE" | "STATE_BYTES" | "ADJACENCY" | "REQUIRED_EDGES" | "IMAGES" | "PATH" | "BATCH", Constant> {
  begin(all: bigint, first: number, lasts: bigint, imageCount: number, reversed: number, stride: number): void;
  run(budget: number, most: number): number;
  depth(): number;
  abandon(length: number): void;
}

const instantiate = /* @__PURE__ */ loaderOf<Exports>(binary);

/** Searches share one instance and keep their state outside it, so one that is dropped is plain garbage. */
export function wasmPathSearch(): PathSearchKernel {
  const core = instantiate();
  const bytes = new Uint8Array(core.memory.buffer);
  const adjacency = new Int32Array(core.memory.buffer, core.ADJACENCY.value, 2 * MAX_VERTICES);
  const requiredEdges = new Int32Array(core.memory.buffer, core.REQUIRED_EDGES.value, 2 * MAX_VERTICES);
  const state = bytes.subarray(core.STATE.value, core.STATE.value + core.STATE_BYTES.value);
  const path = bytes.subarray(core.PATH.value);
  const written = bytes.subarray(core.BATCH.value);

  return ({ graph, required, all, first, lasts, images, stride }) => {
    adjacency.set(graph.adjacency);
    requiredEdges.set(required);
    bytes.set(images.tables, core.IMAGES.value);
    core.begin(all, first, lasts, images.count, images.reversed, stride);
    const saved = state.slice();

    function resume<Result>(step: () => Result): Result {
      state.set(saved);
      const result = step();
      saved.set(state);
      return result;
    }

    return {
      run(budget, most, batch) {
        const found = resume(() => core.run(budget, most));
        batch.set(written.subarray(0, found * images.count * stride));
        return found;
      },
      prefix: () => resume(() => (core.depth() < 0 ? undefined : path.slice(0, core.depth()))),
      abandon: (length) => resume(() => core.abandon(length)),
    };
  };
}
