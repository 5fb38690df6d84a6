import { namesOf } from "../../src/board/names.js";
import { enumerateBatches, enumerateTours } from "../../src/index.js";
import { treeSublisting } from "../../src/node/format-1/tree.js";
import { toInstance } from "../../src/problem/check.js";
import { Budget } from "../../src/runtime/budget.js";
import { requestOf } from "../../src/tours/list.js";
import { listParts, partsOf } from "../../src/tours/shards.js";

/** The search tree that goes round a window, made to decide every move. */
export const TREE = { split: (instance, request) => [treeSublisting(instance, request)] };

/** One lister's tours, as names, on a problem that the library might give to another. */
export function listBy(lister, problem, options = {}) {
  const instance = toInstance(problem);
  if (instance.contradiction) return [];
  const tours = [];
  const parts = partsOf(lister.split(instance, requestOf(instance, options)), options.shard);
  for (const { count, length, indices } of listParts(parts, new Budget())) {
    for (let at = 0; at < count; at++)
      tours.push(namesOf(instance.graph.grid, indices.subarray(at * length, (at + 1) * length)));
  }
  return tours;
}

const mix = (value) => {
  const bits = Math.imul(value ^ (value >>> 15), 0x2c1b3c6d);
  return Math.imul(bits ^ (bits >>> 12), 0x297a2d39) ^ (bits >>> 7);
};

export function countListed(problem, options) {
  let count = 0;
  for (const batch of enumerateBatches(problem, { ...options, reuse: true })) count += batch.count;
  return count;
}

/**
 * Sums up the tours of several listings too large to compare whole: as they are written, and as drawings.
 * The order of the tours counts only if `ordered`.
 */
export function fingerprint(problem, listings, ordered = false) {
  const print = { count: 0, written: 0, drawings: 0 };
  for (const options of listings) {
    for (const { count, length, indices } of enumerateBatches(problem, { ...options, reuse: true })) {
      for (let from = 0; from < count * length; from += length) {
        let written = 0;
        let drawing = 0;
        for (let at = 0; at < length; at++) {
          const [square, next] = [indices[from + at], indices[from + ((at + 1) % length)]];
          written = mix(written + square + 1);
          if (at + 1 < length || problem.closed) drawing ^= mix(1024 * Math.min(square, next) + Math.max(square, next));
        }
        print.written = ((ordered ? mix(print.written) : print.written) + written) | 0;
        print.drawings = (print.drawings + mix(drawing)) | 0;
      }
      print.count += count;
    }
  }
  return print;
}

/** Sums up a listing of loops on a fully symmetric 8x8, in a way that no turn or reflection of a loop changes. */
export function classPrint(problem, options) {
  const transposed = (square) => (square >> 3) | ((square & 7) << 3);
  const images = [0, 7, 56, 63].flatMap((flip) => [(square) => square ^ flip, (square) => transposed(square) ^ flip]);
  const tables = images.map((image) => new Uint8Array(64).map((_, square) => image(square)));
  const print = { count: 0, drawings: 0, firsts: new Set() };
  for (const { indices } of enumerateTours(problem, options)) {
    for (const table of tables) {
      let drawing = 0;
      for (let at = 0; at < indices.length; at++) {
        const [square, next] = [table[indices[at]], table[indices[(at + 1) % indices.length]]];
        drawing ^= mix(1024 * Math.min(square, next) + Math.max(square, next));
      }
      print.drawings = (print.drawings + mix(drawing)) | 0;
    }
    print.firsts.add(indices[0]);
    print.count++;
  }
  return print;
}
