import type { Problem } from "../board/types.js";
import { activeEngine } from "../engine/index.js";
import type { EngineName } from "../engine/types.js";
import { fitsBitboard } from "../instance/bitboard-instance.js";
import { toInstance } from "../problem/check.js";
import { PROBLEM_FIELDS } from "../problem/fields.js";
import { toPlainProblem } from "../problem/plain-problem.js";
import type { Signature } from "../problem/signature.js";
import { checkCall } from "../problem/signature.js";
import { Budget, unlessSpent } from "../runtime/budget.js";
import { plainReason } from "../solvers/certificates/certify.js";
import { enumerateBatches } from "./list.js";
import { listerFor, requireListable } from "./listers.js";

export interface EngineSpeed {
  engine: EngineName;
  toursPerSecond: number;
}

/** Lists tours for a time, starting over if they run out. */
function listFor(problem: Problem, engine: EngineName, durationMs: number, signal: AbortSignal | undefined): number {
  const started = performance.now();
  let tours = 0;
  unlessSpent(() => {
    const budget = new Budget({ timeoutMs: durationMs, signal });
    do {
      for (const { count } of enumerateBatches(problem, { engine, signal, reuse: true })) {
        tours += count;
        budget.check();
      }
    } while (tours > 0);
  });
  return tours === 0 ? 0 : (1000 * tours) / (performance.now() - started);
}

const COMPARE_ENGINES: Signature = {
  name: "compareEngines",
  fields: PROBLEM_FIELDS,
  options: ["durationMs", "signal"],
};

/**
 * How fast each engine that runs here lists the problem's tours. Each gets `durationMs`, a fifth of it to warm up.
 * A listing that uses no kernel is the same on both, and has only the row for "ts".
 */
export function compareEngines(
  problem: Problem = {},
  options: { durationMs?: number | undefined; signal?: AbortSignal | undefined } = {},
): EngineSpeed[] {
  checkCall(COMPARE_ENGINES, problem, options);
  const { durationMs = 1000, signal } = options;
  const instance = toInstance(problem);
  requireListable(instance);
  const plain = toPlainProblem(instance);
  const usesKernel = !plainReason(instance)
    ? listerFor(instance, { undirected: false }).usesKernel
    : fitsBitboard(instance);
  const engines: EngineName[] = usesKernel && activeEngine() === "wasm" ? ["wasm", "ts"] : ["ts"];
  return engines.map((engine) => {
    listFor(plain, engine, 0.2 * durationMs, signal);
    return { engine, toursPerSecond: listFor(plain, engine, 0.8 * durationMs, signal) };
  });
}
