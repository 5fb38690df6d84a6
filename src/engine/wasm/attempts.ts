import binary from "../../../build/attempts.wasm";
import type { AttemptPlan, Attempts } from "../attempts.js";
import type { ArenaExports } from "./arena.js";
import { Arena } from "./arena.js";
import { loaderOf } from "./instantiate.js";

type Calls = Record<"setRound" | "begin" | "takeStep", (...args: number[]) => number>;

const instantiate = /* @__PURE__ */ loaderOf<Calls & ArenaExports>(binary);

export function wasmAttempts({ steps, vertices, size }: AttemptPlan): Attempts {
  const arena = new Arena(instantiate());
  const { core } = arena;
  const [live, choices] = [arena.allocate(4 * size), arena.allocate(2 * steps.length * size)];
  core.setRound(size, vertices, live, arena.allocate((40 + 2 * vertices) * size));
  // Each time that a memory grows, V8 may collect garbage, so it grows once.
  const arrays = steps.flatMap(({ transitions, rows }) => [
    rows,
    ...transitions.flatMap(({ next, allowed }) => [next, allowed]),
  ]);
  core.reserve(
    arena.top +
      4 * steps.reduce((sum, { patterns }) => sum + patterns + 1024, 0) +
      4 * arrays.reduce((sum, { length }) => sum + length, 0),
  );
  const weights = steps.map(({ patterns }) => arena.allocate(4 * patterns));
  const tables = steps.map(({ transitions, rows, starts, joins }, at) =>
    arena.copyIn(
      Int32Array.of(
        ...transitions.flatMap(({ kindOf, kinds, next, allowed }) => [
          arena.copyIn(kindOf),
          kinds,
          arena.copyIn(next),
          arena.copyIn(allowed),
        ]),
        (starts.length + 30) >> 5,
        arena.copyIn(rows),
        weights[at],
        arena.copyIn(starts),
        arena.copyIn(joins),
      ),
    ),
  );
  const { buffer } = core.memory;
  let ordinal = 0;
  return {
    weights: steps.map(({ patterns }, at) => new Float32Array(buffer, weights[at], patterns)),
    choices: new Uint16Array(buffer, choices, steps.length * size),
    live: new Int32Array(buffer, live, size),
    begin(weight, random) {
      core.begin(weight, ...random);
      ordinal = 0;
    },
    step: (scale) => core.takeStep(tables[ordinal], scale, choices + 2 * size * ordinal++),
  };
}
