import binary from "../../../build/longest-path.wasm";
import { MAX_VERTICES } from "../../graph/bitboard.js";
import type { LongestPathKernel } from "../longest-path.js";
import type { Constant } from "./instantiate.js";
import { loaderOf } from "./instantiate.js";

type Exports = Pick<LongestPathKernel, "heuristicPath" | "begin" | "run"> &
  Record<"ADJACENCY" | "REQUIRED_EDGES" | "PATH", Constant>;

const instantiate = /* @__PURE__ */ loaderOf<Exports>(binary);

export function wasmLongestPath(): LongestPathKernel {
  const { memory, ADJACENCY, REQUIRED_EDGES, PATH, heuristicPath, begin, run } = instantiate();
  const adjacency = new Int32Array(memory.buffer, ADJACENCY.value, 2 * MAX_VERTICES);
  const path = new Uint8Array(memory.buffer, PATH.value, MAX_VERTICES);
  const requiredEdges = new Int32Array(memory.buffer, REQUIRED_EDGES.value, 2 * MAX_VERTICES);
  const load: LongestPathKernel["load"] = (graph, required) => {
    adjacency.set(graph.adjacency);
    requiredEdges.set(required);
  };
  return { path, load, heuristicPath, begin, run };
}
