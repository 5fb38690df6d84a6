import { arcOf, JOIN_BATCH, JOIN_TEXT_BYTES } from "../../engine/join.js";
import type { Indices } from "../../graph/types.js";
import type { Classes } from "../../instance/canonical.js";
import { edgeKeysOf, KEY_LANES } from "../../instance/edge-keys.js";
import type { Instance } from "../../instance/instance.js";
import { tourLength } from "../../instance/instance.js";
import type { Contraction } from "./contraction.js";
import type { Writer } from "./joiner.js";
import type { Window } from "./window.js";

/** Has the kernel write each path of a contraction as a whole tour, with the contracted stretches put back. */
export function segmentWriter(
  instance: Instance,
  { squares }: Window,
  contraction: Contraction,
  classes: Classes | undefined,
): Writer {
  const { cut, prefix, suffix, stretches } = contraction;
  const { edges, fixed, first, last, numberOf } = cut.problem;
  const length = tourLength(instance);
  const width = prefix.BYTES_PER_ELEMENT;
  const [start, end] = [prefix.at(0) ?? squares[first], suffix[suffix.length - 1]];
  const lanes = classes?.keepingEnds(start, end) ?? [];
  const keysBetween = edgeKeysOf(instance, lanes);
  const keysAlong = (path: ArrayLike<number>): Int16Array => {
    const sum = new Int16Array(KEY_LANES);
    for (let at = 1; at < path.length; at++)
      for (const [lane, key] of keysBetween(path[at - 1], path[at]).entries()) sum[lane] ^= key;
    return sum;
  };
  const viewOf = (bytes: Uint8Array, offset: number, count: number): Indices =>
    new (prefix.constructor as Uint16ArrayConstructor)(bytes.buffer as ArrayBuffer, bytes.byteOffset + offset, count);

  return {
    lanes: Math.max(1, lanes.length),
    classes,
    keysOf: (a, b) =>
      keysAlong(stretches[fixed.findIndex((edge) => edge[0] === a && edge[1] === b)] ?? [squares[a], squares[b]]),
    load(join) {
      const text = viewOf(join.text, 0, JOIN_TEXT_BYTES / width);
      let used = 0;
      const append = (some: ArrayLike<number>): number => {
        text.set(some, used);
        used += some.length;
        return used - some.length;
      };
      append(prefix);
      append(suffix);
      const singles = append(squares);
      const setSegment = (edge: number, a: number, b: number, offset: number, count: number): void =>
        join.segments.set([offset * width, count * width], 2 * arcOf(cut.sides[edge], numberOf[a], numberOf[b]));
      for (const [edge, [a, b]] of edges.entries()) {
        setSegment(edge, a, b, singles + a, 1);
        setSegment(edge, b, a, singles + b, 1);
      }
      for (const [at, [a, b]] of fixed.entries()) {
        setSegment(edges.length + at, a, b, append(stretches[at]), stretches[at].length - 1);
        setSegment(edges.length + at, b, a, append(stretches[at].toReversed()), stretches[at].length - 1);
      }
      if (lanes.length > 1) {
        const closing = instance.closed ? [start] : [];
        const [before, after] = [
          keysAlong([...prefix, squares[first]]),
          keysAlong([squares[last], ...suffix.subarray(1), ...closing]),
        ];
        join.fixedKey.set(before.map((key, lane) => key ^ after[lane]));
      }
      join.writeSegments(prefix.byteLength, suffix.byteLength, length * width);
    },
    tours: ({ batch }, count) => [{ count, length, indices: viewOf(batch, JOIN_BATCH.roomBefore, count * length) }],
  };
}
