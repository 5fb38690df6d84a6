import type { Problem } from "../board/types.js";
import { checkEngine } from "../engine/index.js";
import { KnightwiseError } from "../error.js";
import { oneOf } from "../input/allowed.js";
import type { BatchOptions, ListOptions } from "../input/options.js";
import { classesOf } from "../instance/canonical.js";
import type { Instance } from "../instance/instance.js";
import { gridIn, toInstance } from "../problem/check.js";
import { PROBLEM_FIELDS } from "../problem/fields.js";
import type { Signature } from "../problem/signature.js";
import { checkCall } from "../problem/signature.js";
import { Budget } from "../runtime/budget.js";
import type { Batch } from "../solvers/batch.js";
import { partOf } from "../solvers/batch.js";
import { plainReason } from "../solvers/certificates/certify.js";
import type { ListRequest } from "../solvers/lister.js";
import { ANY_LISTER, requireListable } from "./listers.js";
import { checkShard, listParts, partsOf } from "./shards.js";
import type { Tour } from "./tour.js";
import { tourMaker } from "./tour.js";

export const listingSignature = (name: string, ...more: string[]): Signature => ({
  name,
  fields: PROBLEM_FIELDS,
  options: ["engine", "timeoutMs", "signal", "undirected", "upToSymmetry", "limit", "shard", ...more],
  narrows: { strategy: oneOf("auto", "join", "search") },
});

const ENUMERATE_TOURS = /* @__PURE__ */ listingSignature("enumerateTours");
const ENUMERATE_BATCHES = /* @__PURE__ */ listingSignature("enumerateBatches", "reuse");

interface Listing {
  readonly instance: Instance;
  readonly options: ListOptions;
}

/** Bad input is refused by the call itself, not by the first step. */
export function prepareListing(signature: Signature, problem: Problem, options: ListOptions): Listing {
  checkCall(signature, problem, options);
  const { engine, timeoutMs, signal, limit, shard, strategy, undirected, upToSymmetry } = options;
  if (shard !== undefined) checkShard(shard);
  if ((options as { directed?: boolean }).directed === false && undirected === undefined && !upToSymmetry) {
    throw new KnightwiseError("bad-option", `${signature.name} does not take directed; give undirected: true`);
  }
  checkEngine(options);
  const instance = toInstance(problem);
  requireListable(instance);
  const own = { engine, timeoutMs, signal, limit, strategy, undirected, upToSymmetry };
  return { instance, options: { ...own, shard: shard && { ...shard } } };
}

export function requestOf(
  instance: Instance,
  { engine, strategy, shard, undirected = false, upToSymmetry = false }: ListOptions,
): ListRequest {
  const classes = upToSymmetry ? classesOf(instance) : undefined;
  return { engine, strategy, shard, undirected: undirected || upToSymmetry, classes };
}

function* batches({ instance, options }: Listing): Generator<Batch, void> {
  const { limit = Infinity } = options;
  const budget = new Budget(options);
  if (limit === 0 || plainReason(instance)) return;
  const parts = partsOf(ANY_LISTER.split(instance, requestOf(instance, options)), options.shard);
  let listed = 0;
  for (const batch of listParts(parts, budget)) {
    budget.check();
    const taken = Math.min(batch.count, limit - listed);
    if (taken > 0) yield partOf(batch, 0, taken);
    listed += taken;
    if (listed === limit) return;
  }
}

/** The allocator often reuses memory of this size. Larger blocks come afresh from the system, which costs more than a copy. */
const COPY_BYTES = 2 ** 15;

function* copies(batches: Iterable<Batch>): Generator<Batch, void> {
  for (const { count: all, length, indices } of batches) {
    const most = Math.ceil(COPY_BYTES / indices.BYTES_PER_ELEMENT / length);
    for (let from = 0; from < all; from += most) {
      const count = Math.min(most, all - from);
      yield { count, length, indices: indices.slice(from * length, (from + count) * length) };
    }
  }
}

/** Solvers reuse their buffers, so the caller gets copies unless it has asked for `reuse`. */
export const handedOver = (batches: Generator<Batch, void>, { reuse }: BatchOptions): Generator<Batch, void> =>
  reuse ? batches : copies(batches);

/** The fast way to list tours: many at a time. */
export function enumerateBatches(
  problem: Problem = {},
  options: ListOptions & BatchOptions = {},
): Generator<Batch, void> {
  return handedOver(batches(prepareListing(ENUMERATE_BATCHES, problem, options)), options);
}

/** The tours of some batches, each as an object that may be kept. */
export function* toursIn(batches: Iterable<Batch>, { instance, options: { signal } }: Listing): Generator<Tour, void> {
  const makeTour = tourMaker(gridIn(instance), instance.closed);
  const stop = new Budget({ signal });
  for (const { count, length, indices } of batches) {
    for (let at = 0; at < count * length; at += length) {
      stop.heedSignal();
      yield makeTour(indices.slice(at, at + length));
    }
  }
}

/** Lists tours lazily. Each may be kept. They are directed unless the options say otherwise. */
export function enumerateTours(problem: Problem = {}, options: ListOptions = {}): Generator<Tour, void> {
  const listing = prepareListing(ENUMERATE_TOURS, problem, options);
  return toursIn(batches(listing), listing);
}
