import { JOIN_BATCH, JOIN_IMAGE } from "../../engine/join.js";
import type { BitboardInstance } from "../../instance/bitboard-instance.js";
import type { Classes } from "../../instance/canonical.js";
import { edgeKeysOf } from "../../instance/edge-keys.js";
import { tourLength } from "../../instance/instance.js";
import { frameInPlace, toursOfPaths } from "../batch.js";
import type { Coding } from "./coding.js";
import { asFlip } from "./coding.js";
import type { Writer } from "./joiner.js";
import type { Mirror } from "./mirror.js";
import { compareWithImage } from "./mirror.js";
import type { Subproblem } from "./subproblems.js";

/** Has the kernel write each path of a subproblem as several tours: the path's images under symmetry and reversal. */
export function imageWriter(
  bitboard: BitboardInstance,
  coding: Coding,
  subproblem: Subproblem,
  classes: Classes | undefined,
  mirror?: Mirror,
): Writer {
  const { instance, graph, lead, bodyLength } = bitboard;
  const { first, last, joint, lanes, images, imagesByTies } = subproblem;
  const length = tourLength(instance);
  const { roomBefore } = JOIN_BATCH;
  const keysBetween = edgeKeysOf(instance, lanes);
  function keysOf(a: number, b: number): Int16Array {
    const keys = keysBetween(graph.squareOf[a], graph.squareOf[b]);
    return mirror ? keys.map((key, lane) => key ^ keys[mirror.twins[lane] ?? mirror.twins[0]]) : keys;
  }
  let loaded = imagesByTies;
  return {
    lanes: lanes.length,
    keysOf,
    classes,
    load(join) {
      join.codes.set(coding.codes);
      for (const [place, { symmetry, reversed, pivot, offset }] of images.entries()) {
        const tables = coding.tablesFor(symmetry);
        const flip = asFlip(
          tables,
          graph.vertices.map((vertex) => coding.codes[vertex]),
        );
        join.images.set([...tables, coding.codes[pivot], offset, Number(reversed), ...flip], place * JOIN_IMAGE.bytes);
      }
      join.imagesByTies.set(imagesByTies);
      if (joint === undefined)
        return join.writeImages(-1, bodyLength, coding.isSymmetric ? length : bodyLength, images.length);
      const [into, outOf] = [first, last].map((end) => keysOf(joint, end));
      join.fixedKey.set(into.map((key, lane) => key ^ outOf[lane]));
      join.writeImages(coding.codes[joint], length, length, images.length);
    },
    admits(join, values) {
      if (!mirror) return true;
      const order = compareWithImage(mirror, values);
      const wanted = mirror.imagesByTies[order === 0 ? "single" : "paired"];
      if (wanted !== loaded) join.imagesByTies.set(wanted);
      loaded = wanted;
      return order <= 0;
    },
    // The kernel writes a cycle whole, but a path without its lead.
    tours({ batch, splicedCount }, count) {
      if (!coding.isSymmetric) {
        const [skipped, stride] = joint === undefined ? [0, bodyLength] : [lead.length, length];
        return toursOfPaths(bitboard, batch.subarray(roomBefore + skipped), count, stride);
      }
      const { indices } =
        joint === undefined
          ? frameInPlace(bitboard, batch.subarray(roomBefore - lead.length), count)
          : { indices: batch.subarray(roomBefore, roomBefore + count * length) };
      // A cycle whose keys tie may have fewer images than the rest.
      return [{ count, length, indices, alike: count === splicedCount() * images.length ? images.length : 1 }];
    },
  };
}
