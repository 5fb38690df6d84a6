import binary from "../../../build/annealing.wasm";
import type { Annealing, AnnealingTables } from "../annealing.js";
import type { ArenaExports } from "./arena.js";
import { Arena } from "./arena.js";
import { loaderOf } from "./instantiate.js";

type Calls = Record<"setGraph" | "begin" | "run", (...args: number[]) => number>;

const instantiate = /* @__PURE__ */ loaderOf<Calls & ArenaExports>(binary);

export function wasmAnnealing(tables: AnnealingTables, crossingCost: number): Annealing {
  const core = instantiate();
  core.setGraph(tables.places.length, tables.movable.length, tables.pivots.length, crossingCost);
  return {
    tables: new Arena(core).install(tables),
    begin: (cost, random) => core.begin(cost, ...random),
    run: core.run,
  };
}
