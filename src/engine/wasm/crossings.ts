import binary from "../../../build/crossings.wasm";
import { KnightwiseError } from "../../error.js";
import type { CrossingsKernel } from "../types.js";
import type { Constant } from "./instantiate.js";
import { compile, instantiate } from "./instantiate.js";

interface Exports {
  FREE: Constant;
  reserve(end: number): number;
  count(...args: (number | boolean)[]): void;
}

const ROW_BYTES = 64;

/** Each table has an instance of its own. Its memory holds the rows, the offsets, the lists, the totals and the tours. */
export function wasmCrossings(): CrossingsKernel {
  const module = compile(binary);
  instantiate(module);
  return ({ offsets, size, lists, closed }) => {
    const core = instantiate<Exports>(module);
    const reserve = (end: number): ArrayBuffer => {
      if (core.reserve(end)) return core.memory.buffer;
      throw new KnightwiseError("too-large", "there is no memory left for counting crossings");
    };
    const rowOf = (edge: number): number => core.FREE.value + ROW_BYTES * edge;
    const words = Array.from(offsets, rowOf);
    const [offsetsAt, listsAt] = [rowOf(size), rowOf(size) + 4 * words.length];
    for (const [edge, crossing] of lists) {
      words.push(rowOf(edge), offsetsAt + 4 * (words.length + 2 + crossing.length), ...crossing.map(rowOf));
    }
    const totalsAt = offsetsAt + 4 * words.length;
    new Int32Array(reserve(totalsAt), offsetsAt).set(words);

    return (indices, count, length) => {
      const toursAt = totalsAt + 4 * (count + ROW_BYTES);
      const buffer = reserve(toursAt + indices.byteLength);
      new Uint8Array(buffer, toursAt).set(new Uint8Array(indices.buffer, indices.byteOffset, indices.byteLength));
      const middle = offsetsAt + 4 * (offsets.length >> 1);
      core.count(toursAt, count, length, indices.BYTES_PER_ELEMENT, closed, middle, listsAt, totalsAt, totalsAt);
      return new Uint32Array(buffer, totalsAt, count);
    };
  };
}
