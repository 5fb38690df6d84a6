import binary from "../../../build/diffusion.wasm";
import type { Diffusion, DiffusionTables } from "../diffusion.js";
import type { ArenaExports } from "./arena.js";
import { Arena } from "./arena.js";
import { loaderOf } from "./instantiate.js";

type Calls = Record<
  "setGraph" | "setTables" | "decide" | "tighten" | "diffuse" | "takeWork",
  (...args: number[]) => number
>;

const instantiate = /* @__PURE__ */ loaderOf<Calls & ArenaExports>(binary);

export function wasmDiffusion(tables: DiffusionTables, mostShare: number): Diffusion {
  const core = instantiate();
  core.setGraph(tables.mates.length - 1, tables.ends.length / 2);
  const own = new Arena(core).install(tables);
  core.setTables(tables.liveEnds.length, mostShare);
  return {
    tables: own,
    decide: (variable, value) => core.decide(variable, value) !== 0,
    tighten: core.tighten,
    diffuse: core.diffuse,
    takeWork: core.takeWork,
  };
}
