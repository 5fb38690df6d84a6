// Chooses between each kernel's twins. Nothing is compiled until a kernel is first asked for.

import { KnightwiseError } from "../error.js";
import type { Options } from "../input/options.js";
import { tsCrossings } from "./ts/crossings.js";
import { tsGameTree } from "./ts/game-tree.js";
import { tsJoin } from "./ts/join.js";
import { tsLifting } from "./ts/lift.js";
import { tsLines } from "./ts/lines.js";
import { tsLongestPath } from "./ts/longest-path.js";
import { tsNumbering } from "./ts/numbering.js";
import { tsPathSearch } from "./ts/path-search.js";
import { tsSweep } from "./ts/sweep.js";
import type { Covering, EngineName, Join, Lifting, Sweep } from "./types.js";
import { MOST_LIFTED } from "./types.js";
import { wasmCrossings } from "./wasm/crossings.js";
import { wasmGameTree } from "./wasm/game-tree.js";
import { wasmJoin } from "./wasm/join.js";
import { wasmLifting } from "./wasm/lift.js";
import { wasmLines } from "./wasm/lines.js";
import { wasmLongestPath } from "./wasm/longest-path.js";
import { wasmNumbering } from "./wasm/numbering.js";
import { wasmPathSearch } from "./wasm/path-search.js";
import { wasmSweep } from "./wasm/sweep.js";

function twins<Kernel>(loadWasm: () => Kernel, loadTs: () => Kernel): (options: Options) => Kernel {
  let wasm: { kernel?: Kernel; failure?: unknown } | undefined;
  let ts: Kernel | undefined;
  return ({ engine }) => {
    if (engine !== "ts") {
      // Only trying tells: under a CSP or an address-space limit Wasm validates, and then fails to compile or start.
      try {
        wasm ??= { kernel: loadWasm() };
      } catch (failure) {
        wasm = { failure };
      }
      if (wasm.kernel) return wasm.kernel;
      if (engine === "wasm") {
        const message = `WebAssembly cannot run here (${wasm.failure}); use the engine "auto" or "ts"`;
        throw new KnightwiseError("wasm-unavailable", message, { cause: wasm.failure });
      }
    }
    ts ??= loadTs();
    return ts;
  };
}

export const pathSearchKernel = /* @__PURE__ */ twins(wasmPathSearch, tsPathSearch);
export const longestPathKernel = /* @__PURE__ */ twins(wasmLongestPath, tsLongestPath);
export const gameTreeKernel = /* @__PURE__ */ twins(wasmGameTree, tsGameTree);
export const crossingsKernel = /* @__PURE__ */ twins(wasmCrossings, tsCrossings);
export const numberingKernel = /* @__PURE__ */ twins(wasmNumbering, tsNumbering);
export const linesKernel = /* @__PURE__ */ twins(wasmLines, tsLines);

// These are made afresh for each listing or count, and each falls back by itself if there is no room for its memory.
export const newSweep = (options: Options): Sweep => twins(wasmSweep, tsSweep)(options);
export const newJoin = (options: Options): Join => twins(wasmJoin, tsJoin)(options);
export const newLifting = (covering: Covering, options: Options): Lifting =>
  twins(
    () => wasmLifting(covering),
    () => tsLifting(covering),
  )(covering.area <= MOST_LIFTED.area ? options : { engine: "ts" });

// To lift a single tour, Wasm is not worth its bytes.
export { tsLifting };

/** Throws if Wasm is demanded and cannot run, also for work that turns out to need no kernel. */
export function checkEngine(options: Options): void {
  if (options.engine === "wasm") longestPathKernel(options);
}

/** The engine that "auto" chooses here. */
export function activeEngine(): EngineName {
  return pathSearchKernel({}) === pathSearchKernel({ engine: "ts" }) ? "ts" : "wasm";
}
