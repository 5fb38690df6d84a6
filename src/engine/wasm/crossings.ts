import binary from "../../../build/crossings.wasm";
import type { Crossings, CrossingTable } from "../crossings.js";
import type { ArenaExports } from "./arena.js";
import { Arena } from "./arena.js";
import { loaderOf } from "./instantiate.js";

const ROW_BYTES = 64;

const instantiate = /* @__PURE__ */ loaderOf<
  Record<"count" | "setLongestList", (...args: (number | boolean)[]) => void> & ArenaExports
>(binary);

export function wasmCrossings({ offsets, size, lists, closed }: CrossingTable): Crossings {
  const arena = new Arena(instantiate());
  arena.core.setLongestList(lists.reduce((most, [, { length }]) => Math.max(most, length), 0));
  const rows = arena.allocate(ROW_BYTES * size);
  const rowOf = (edge: number): number => rows + ROW_BYTES * edge;
  const middle = arena.copyIn(offsets.map(rowOf)) + 4 * (offsets.length >> 1);
  const words: number[] = [];
  for (const [edge, crossing] of lists) {
    words.push(rowOf(edge), arena.top + 4 * (words.length + 2 + crossing.length), ...crossing.map(rowOf));
  }
  const listsAt = arena.copyIn(Int32Array.from(words));
  const listsEnd = listsAt + 4 * words.length;
  const { top } = arena;

  return (indices, length, step) => {
    const count = indices.length / length / step;
    arena.top = top;
    const totals = arena.allocate(4 * (count + ROW_BYTES));
    const tours = arena.copyIn(indices);
    arena.core.count(tours, count, length, step, indices.BYTES_PER_ELEMENT, closed, middle, listsAt, listsEnd, totals);
    return new Uint32Array(arena.core.memory.buffer, totals, count);
  };
}
