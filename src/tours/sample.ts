import type { Problem } from "../board/types.js";
import { checkEngine } from "../engine/index.js";
import { requireAtMost } from "../graph/graph.js";
import type { BatchOptions, SampleOptions } from "../input/options.js";
import { SEARCH_OPTIONS } from "../input/options.js";
import type { Instance } from "../instance/instance.js";
import { toInstance } from "../problem/check.js";
import { PROBLEM_FIELDS } from "../problem/fields.js";
import type { Signature } from "../problem/signature.js";
import { checkCall } from "../problem/signature.js";
import { Budget } from "../runtime/budget.js";
import { hash32, Random } from "../runtime/random.js";
import type { Batch } from "../solvers/batch.js";
import { partOf } from "../solvers/batch.js";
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

export function hasTour(instance: Instance, { engine }: SampleOptions, budget: Budget): boolean {
  const finding = findAny(instance, { engine }, budget);
  if (finding === "unknown") budget.check();
  return isTour(finding);
}

/** Gives any round of a sample, by its ordinal. The instance must have a tour. */
export function roundsOf(instance: Instance, options: SampleOptions, budget: Budget): (ordinal: number) => Batch {
  const [draw, key] = [samplerFor(instance, options, budget), new Random(options.seed).nextState()];
  return (ordinal) =>
    draw(new Random(key.map((word, at) => hash32((word >>> 0) + ordinal) | Number(at === 3))), ordinal);
}

function* batches({ instance, options }: Sampling): Generator<Batch, void> {
  let { limit: left = Infinity } = options;
  const budget = new Budget(options);
  if (left === 0 || !hasTour(instance, options, budget)) return;
  const round = roundsOf(instance, options, budget);
  for (let ordinal = 0; left > 0; ordinal++) {
    budget.check();
    const batch = round(ordinal);
    if (batch.count > 0) yield batch.count > left ? partOf(batch, 0, left) : batch;
    left -= batch.count;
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
