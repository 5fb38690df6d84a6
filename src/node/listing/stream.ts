import type { Problem } from "../../board/types.js";
import type { BatchOptions, ListOptions } from "../../input/options.js";
import type { Instance } from "../../instance/instance.js";
import { tourLength } from "../../instance/instance.js";
import type { Encoded } from "../../notation/bulk.js";
import { toPlainProblem } from "../../problem/plain-problem.js";
import { Job } from "../../runtime/job.js";
import type { Batch } from "../../solvers/batch.js";
import { listingSignature, prepareListing } from "../../tours/list.js";
import { findModule } from "../census/module-files.js";
import type { Encoding } from "./encoding.js";
import { listOnThreads } from "./on-threads.js";

export interface StreamOptions extends ListOptions, BatchOptions {
  /** The most threads to use: by default, one a core. */
  threads?: number | undefined;
  /** A file whose default export is a `CensusFunction`. A tour is dropped if its value is null, undefined or false. */
  module?: string | URL | undefined;
}

/** The tours that pass any module, as bytes, without regard to the limit. */
export async function* streamEncoded(
  instance: Instance,
  encoding: Encoding,
  options: StreamOptions,
): AsyncGenerator<Encoded, void> {
  const { undirected, upToSymmetry, shard, strategy } = options;
  const job = new Job(options);
  const module = options.module === undefined ? undefined : await findModule(options.module);
  const tours = upToSymmetry ? "up-to-symmetry" : undirected ? "undirected" : "directed";
  yield* listOnThreads({ problem: toPlainProblem(instance), encoding, module }, { tours, shard, strategy }, job);
}

async function* batches(instance: Instance, options: StreamOptions): AsyncGenerator<Batch, void> {
  let { limit: left = Infinity } = options;
  if (left === 0) return;
  const length = tourLength(instance);
  const Indices = instance.graph.newIndices(0).constructor as Uint8ArrayConstructor;
  for await (const piece of streamEncoded(instance, { format: "binary", engine: options.engine }, options)) {
    const count = Math.min(piece.count, left);
    const indices = new Indices(piece.bytes.buffer as ArrayBuffer, 0, count * length);
    yield { count, length, indices: options.reuse ? indices : indices.slice() };
    left -= count;
    if (left === 0) return;
  }
}

const STREAM_BATCHES = listingSignature("streamBatches", "reuse", "threads", "module");

/** A listing on threads, in no fixed order. A slow reader holds the threads back, and leaving the loop stops them. */
export function streamBatches(problem: Problem = {}, options: StreamOptions = {}): AsyncGenerator<Batch, void> {
  const { instance, options: own } = prepareListing(STREAM_BATCHES, problem, options);
  const { reuse, threads, module } = options;
  return batches(instance, { ...own, reuse, threads, module });
}
