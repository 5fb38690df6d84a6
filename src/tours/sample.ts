import type { Problem } from "../board/types.js";
import { checkEngine } from "../engine/index.js";
import { requireAtMost } from "../graph/graph.js";
import type { BatchOptions, SampleOptions } from "../input/options.js";
import { SEARCH_OPTIONS } from "../input/options.js";
import type { Instance } from "../instance/instance.js";
import { tourLength } from "../instance/instance.js";
import { toInstance } from "../problem/check.js";
import { PROBLEM_FIELDS } from "../problem/fields.js";
import type { Signature } from "../problem/signature.js";
import { checkCall } from "../problem/signature.js";
import { Budget } from "../runtime/budget.js";
import { Random } from "../runtime/random.js";
import type { Batch } from "../solvers/batch.js";
import { requireRoomForClues } from "../solvers/numbering/search.js";
import { isTour } from "../solvers/solver.js";
import { findAny } from "./finders.js";
import { handedOver, toursIn } from "./list.js";
import { MOST_RANDOM } from "./mixers.js";
import { samplerFor } from "./samplers.js";
import type { Tour } from "./tour.js";

const DIRECTED = "a sample is of the directed tours, and so is also uniform over their drawings";

const signatureOf = (name: string, ...more: string[]): Signature => ({
  name,
  fields: PROBLEM_FIELDS,
  options: [...SEARCH_OPTIONS, "limit", "memoryLimitMb", ...more],
  refuses: {
    undirected: DIRECTED,
    upToSymmetry: "a sample is of all the tours, and not of their classes",
    shard: "give each part of the work its own seed",
  },
});

const SAMPLE_TOURS = /* @__PURE__ */ signatureOf("sampleTours");
const SAMPLE_BATCHES = /* @__PURE__ */ signatureOf("sampleBatches", "reuse");

const BATCH_INDICES = 2 ** 14;

interface Sampling {
  readonly instance: Instance;
  readonly options: SampleOptions;
}

/** Bad input is refused by the call itself, not by the first step. */
function prepare(signature: Signature, problem: Problem, options: SampleOptions): Sampling {
  checkCall(signature, problem, options);
  checkEngine(options);
  const instance = toInstance(problem);
  if (!instance.contradiction) {
    requireRoomForClues(instance);
    requireAtMost(MOST_RANDOM, instance.graph, "sampling");
  }
  const { engine, timeoutMs, signal, seed, limit, memoryLimitMb } = options;
  return { instance, options: { engine, timeoutMs, signal, seed, limit, memoryLimitMb } };
}

function* batches({ instance, options }: Sampling): Generator<Batch, void> {
  let { limit: left = Infinity } = options;
  const budget = new Budget(options);
  if (left === 0) return;
  const finding = findAny(instance, { engine: options.engine }, budget);
  if (finding === "unknown") budget.check();
  if (!isTour(finding)) return;

  const [draw, random] = [samplerFor(instance, options, budget), new Random(options.seed)];
  const length = tourLength(instance);
  const most = Math.ceil(BATCH_INDICES / length);
  const indices = instance.graph.newIndices(most * length);
  // Batches start small, so that the first tour comes at once.
  for (let count = 1; left > 0; left -= count, count = Math.min(2 * count, most, left)) {
    budget.check();
    for (let at = 0; at < count; at++) indices.set(draw(random), at * length);
    yield { count, length, indices: indices.subarray(0, count * length) };
  }
}

/** The fast way to sample: many tours at a time. */
export function sampleBatches(
  problem: Problem = {},
  options: SampleOptions & BatchOptions = {},
): Generator<Batch, void> {
  return handedOver(batches(prepare(SAMPLE_BATCHES, problem, options)), options);
}

/** Independent tours, exactly uniform over the directed ones. Endless without `limit`, and empty if there is none. */
export function sampleTours(problem: Problem = {}, options: SampleOptions = {}): Generator<Tour, void> {
  const sampling = prepare(SAMPLE_TOURS, problem, options);
  return toursIn(batches(sampling), sampling);
}
