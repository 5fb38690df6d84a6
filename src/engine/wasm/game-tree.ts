import binary from "../../../build/game-tree.wasm";
import { MAX_VERTICES } from "../../graph/bitboard.js";
import type { GameTreeKernel } from "../game-tree.js";
import type { Constant } from "./instantiate.js";
import { loaderOf } from "./instantiate.js";

interface Exports extends Pick<GameTreeKernel, "begin" | "run" | "nodes"> {
  ADJACENCY: Constant;
  reset(dark: bigint, buckets: number): void;
  doubleTable(): number;
}

/** A Wasm memory never shrinks, so an instance that has grown past this is dropped after use. */
const KEPT_BYTES = 4 * 2 ** 20;

const instantiate = /* @__PURE__ */ loaderOf<Exports>(binary);

export function wasmGameTree(): GameTreeKernel {
  let core = instantiate();
  return {
    load(graph, buckets) {
      new Int32Array(core.memory.buffer, core.ADJACENCY.value, 2 * MAX_VERTICES).set(graph.adjacency);
      core.reset(graph.dark, buckets);
    },
    begin: (free, misere, vertex) => core.begin(free, misere, vertex),
    run: (budget) => core.run(budget),
    nodes: () => core.nodes(),
    doubleTable: () => core.doubleTable() !== 0,
    release() {
      try {
        if (core.memory.buffer.byteLength > KEPT_BYTES) core = instantiate();
      } catch {
        // With no room for a new memory, the large one serves on.
      }
    },
  };
}
