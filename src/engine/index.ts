// Chooses between each kernel's twins. Nothing is compiled until a kernel is first asked for.

import { KnightwiseError } from "../error.js";
import type { Options } from "../input/options.js";
import { once } from "../runtime/remember.js";
import type { Covering, Lifting } from "./lift.js";
import { MOST_LIFTED } from "./lift.js";
import { tsAnnealing } from "./ts/annealing.js";
import { tsAttempts } from "./ts/attempts.js";
import { tsBranching } from "./ts/branching.js";
import { tsCrossings } from "./ts/crossings.js";
import { tsDiffusion } from "./ts/diffusion.js";
import { tsGameTree } from "./ts/game-tree.js";
import { tsJoin } from "./ts/join.js";
import { tsLifting } from "./ts/lift.js";
import { tsLines } from "./ts/lines.js";
import { tsLongestPath } from "./ts/longest-path.js";
import { tsNumbering } from "./ts/numbering.js";
import { tsPairings } from "./ts/pairings.js";
import { tsSweep } from "./ts/sweep.js";
import type { EngineName } from "./types.js";
import { wasmAnnealing } from "./wasm/annealing.js";
import { wasmAttempts } from "./wasm/attempts.js";
import { wasmBranching } from "./wasm/branching.js";
import { wasmCrossings } from "./wasm/crossings.js";
import { wasmDiffusion } from "./wasm/diffusion.js";
import { wasmGameTree } from "./wasm/game-tree.js";
import { wasmJoin } from "./wasm/join.js";
import { wasmLifting } from "./wasm/lift.js";
import { wasmLines } from "./wasm/lines.js";
import { wasmLongestPath } from "./wasm/longest-path.js";
import { wasmNumbering } from "./wasm/numbering.js";
import { wasmPairings } from "./wasm/pairings.js";
import { wasmSweep } from "./wasm/sweep.js";

/** After a try at Wasm has found no room for a memory, "auto" waits this many times as long before the next. */
const PATIENCE = 20;

/**
 * Makes a kernel on Wasm if that works, and otherwise its twin. Only trying tells: a content security policy forbids
 * compiling, for good; and an address space has room for only so many memories, until some are collected.
 */
function twins<Kernel, Inputs extends unknown[]>(
  onWasm: (...inputs: Inputs) => Kernel,
  onTs: (...inputs: Inputs) => Kernel,
): (options: Options, ...inputs: Inputs) => Kernel {
  let nextTry = 0;
  return ({ engine }, ...inputs) => {
    if (engine === "ts") return onTs(...inputs);
    const started = performance.now();
    try {
      if (engine === "wasm" || started >= nextTry) return onWasm(...inputs);
    } catch (cause) {
      const isForbidden = /^(Compile|Eval)Error/.test(String(cause));
      nextTry = isForbidden ? Infinity : started + PATIENCE * (performance.now() - started);
      const message = `WebAssembly cannot run here (${cause}); use the engine "auto" or "ts"`;
      if (engine === "wasm") throw new KnightwiseError("wasm-unavailable", message, { cause });
    }
    return onTs(...inputs);
  };
}

/** For a kernel of which one instance serves every caller. */
const sharedTwins = <Kernel>(onWasm: () => Kernel, onTs: () => Kernel): ((options: Options) => Kernel) =>
  twins(once(onWasm), once(onTs));

export const longestPathKernel = /* @__PURE__ */ sharedTwins(wasmLongestPath, tsLongestPath);
export const gameTreeKernel = /* @__PURE__ */ sharedTwins(wasmGameTree, tsGameTree);

export const newAnnealing = /* @__PURE__ */ twins(wasmAnnealing, tsAnnealing);
export const newDiffusion = /* @__PURE__ */ twins(wasmDiffusion, tsDiffusion);
export const newAttempts = /* @__PURE__ */ twins(wasmAttempts, (plan) => tsAttempts(plan));
export const newBranching = /* @__PURE__ */ twins(wasmBranching, tsBranching);
export const newCrossings = /* @__PURE__ */ twins(wasmCrossings, tsCrossings);
export const newNumbering = /* @__PURE__ */ twins(wasmNumbering, tsNumbering);
export const newLines = /* @__PURE__ */ twins(wasmLines, tsLines);
export const newSweep = /* @__PURE__ */ twins(wasmSweep, tsSweep);
export const newPairings = /* @__PURE__ */ twins(wasmPairings, tsPairings);
export const newJoin = /* @__PURE__ */ twins(wasmJoin, tsJoin);

const liftingTwins = /* @__PURE__ */ twins(wasmLifting, (covering) => tsLifting(covering));

export const newLifting = (options: Options, covering: Covering): Lifting =>
  liftingTwins(covering.area <= MOST_LIFTED.area ? options : { engine: "ts" }, covering);

// To lift a single tour, Wasm is not worth its bytes; and it cannot follow the sampler's pairings.
export { tsAttempts, tsLifting };

/** Throws if Wasm is demanded and cannot run, also for work that turns out to need no kernel. */
export function checkEngine(options: Options): void {
  if (options.engine === "wasm") longestPathKernel(options);
}

/** The engine that "auto" chooses here. */
export function activeEngine(): EngineName {
  try {
    longestPathKernel({ engine: "wasm" });
    return "wasm";
  } catch {
    return "ts";
  }
}
