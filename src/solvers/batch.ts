// Tours in bulk, as every lister gives them.

import type { Indices } from "../graph/types.js";
import type { BitboardInstance } from "../instance/bitboard-instance.js";
import { writeTour } from "../instance/bitboard-instance.js";
import type { Classes } from "../instance/canonical.js";
import type { Instance } from "../instance/instance.js";
import { placeOfStep, reverseTour, tourLength } from "../instance/instance.js";

/** `count` >= 1 tours of `length` indices each, end to end. */
export interface Batch {
  count: number;
  length: number;
  indices: Indices;
}

/** The batch from one slice of a lister's work. It may be empty, and is valid only until the next slice. */
export interface Slice extends Batch {
  /** If given, the tours come in runs of this many, and a run is the images of one tour under symmetry and reversal. */
  alike?: number;
  /** Roughly how much of the listing is done, from 0 to 1, if the lister can tell. */
  progress?: number;
}

export type Slices = Generator<Slice, void>;

export const NO_TOURS: Batch = { count: 0, length: 0, indices: /* @__PURE__ */ new Uint8Array(0) };

/** A view of the batch's tours from number `from` up to, but not including, number `to`. */
export const partOf = ({ length, indices }: Batch, from: number, to: number): Batch => ({
  count: to - from,
  length,
  indices: indices.subarray(from * length, to * length),
});

/** Keeps the tours that pass `keeps`, which is given the batch's indices and the offset at which a tour begins. */
export function* filterTours(slices: Iterable<Slice>, keeps: (tours: Indices, from: number) => boolean): Slices {
  for (const batch of slices) {
    const { count, length, indices } = batch;
    let kept = 0;
    for (let from = 0; from < count * length; from += length) {
      if (!keeps(indices, from)) continue;
      if (kept * length < from) indices.copyWithin(kept * length, from, from + length);
      kept++;
    }
    yield { ...partOf(batch, 0, kept), progress: batch.progress };
  }
}

/** Each batch with its tours' reverses after them. The instance must be reversible. */
export function* withReverses(instance: Instance, slices: Slices): Slices {
  let indices = instance.graph.newIndices(0);
  for (const { count, length, indices: tours } of slices) {
    if (indices.length < 2 * tours.length) indices = instance.graph.newIndices(2 * tours.length);
    indices.set(tours);
    indices.set(tours, tours.length);
    for (let at = tours.length; at < 2 * tours.length; at += length)
      reverseTour(instance, indices.subarray(at, at + length));
    yield partOf({ count, length, indices }, 0, 2 * count);
  }
}

/** Completes tours in place. `bytes` holds each path as squares, with gaps left for the instance's lead and trail. */
export function frameInPlace({ instance, lead, trail }: BitboardInstance, bytes: Uint8Array, count: number): Batch {
  const length = tourLength(instance);
  const fillColumn = (place: number, square: number): void => {
    for (let at = place; at < count * length; at += length) bytes[at] = square;
  };
  for (const [place, square] of lead.entries()) fillColumn(place, square);
  for (const square of trail) fillColumn(length - 1, square);
  return { count, length, indices: bytes.subarray(0, count * length) };
}

const MOST_INDICES = 2 ** 16;

/** Makes tours of paths that were written as vertices, `stride` apart. */
export function* toursOfPaths(bitboard: BitboardInstance, paths: Uint8Array, count: number, stride: number): Slices {
  const length = tourLength(bitboard.instance);
  const most = Math.ceil(MOST_INDICES / length);
  if (count === 0) yield NO_TOURS;
  for (let done = 0; done < count; done += most) {
    const taken = Math.min(most, count - done);
    const indices = bitboard.instance.graph.newIndices(taken * length);
    for (let at = 0; at < taken; at++) writeTour(bitboard, paths, (done + at) * stride, indices, at * length);
    yield { count: taken, length, indices };
  }
}

const BATCH_INDICES = 2 ** 14;

/**
 * Gathers single tours into batches, with their reverses unless `undirected`. An `undefined` among the tours ends the
 * batch early, so that a long search can yield.
 */
export function* inBatches(instance: Instance, undirected: boolean, tours: Iterable<Indices | undefined>): Slices {
  const length = tourLength(instance);
  const most = Math.ceil(BATCH_INDICES / length);
  const batch = { count: 0, length, indices: instance.graph.newIndices((most + 1) * length) };
  // Batches start small, so that the first tour comes at once.
  let wanted = 1;
  for (const tour of tours) {
    if (tour) batch.indices.set(tour, length * batch.count++);
    if (tour && instance.reversible && !undirected)
      batch.indices.set(reverseTour(instance, tour), length * batch.count++);
    if (tour && batch.count < wanted) continue;
    yield partOf(batch, 0, batch.count);
    batch.count = 0;
    wanted = Math.min(most, 2 * wanted);
  }
  yield partOf(batch, 0, batch.count);
}

/** An undirected listing keeps either a tour or its reverse. The test is true of the direction that is kept. */
export function forwardTest(instance: Instance): (tours: Indices, from: number) => boolean {
  // Reversal swaps the vertices in these two places.
  const one = placeOfStep(instance, instance.anchor === undefined ? 0 : 1);
  const other = placeOfStep(instance, instance.graph.vertexCount - 1);
  return (tours, from) => !instance.reversible || tours[from + one] < tours[from + other];
}

/** Keeps the canonical tours, if there are classes. */
export const canonicalOnly = (slices: Slices, classes: Classes | undefined): Slices =>
  classes ? filterTours(slices, (tours, from) => classes.isCanonical(tours, from)) : slices;
