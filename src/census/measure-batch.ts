// Measures many tours at a time, about as fast as they are listed.

import type { Problem } from "../board/types.js";
import { checkEngine } from "../engine/index.js";
import { KnightwiseError, refuse, requireObject } from "../error.js";
import type { Options } from "../input/options.js";
import type { Instance } from "../instance/instance.js";
import { tourLength } from "../instance/instance.js";
import { gridIn, toInstance } from "../problem/check.js";
import { PROBLEM_FIELDS } from "../problem/fields.js";
import type { Signature } from "../problem/signature.js";
import { checkCall } from "../problem/signature.js";
import { once, remembered } from "../runtime/remember.js";
import type { Batch } from "../solvers/batch.js";
import { byCrossings, crossingsOf } from "./by-crossings.js";
import { turnCountOf } from "./by-turn-count.js";
import { requireFlatFor } from "./properties.js";

export const BATCH_MEASURES = ["crossings", "turnCount"] as const;

export type BatchMeasure = (typeof BATCH_MEASURES)[number];

/** Gives a column for each name, with a value for each of a batch's tours. */
export type Measurer = (batch: Batch, names: readonly BatchMeasure[]) => Uint32Array[];

/** On a larger board, a table of the edges that cross takes longer to make than many tours take without it. */
const LARGEST_TABLED = 2500;

export function measurerOf(instance: Instance, options: Options): Measurer {
  const [grid, { closed }] = [gridIn(instance), instance];
  const countTurns = turnCountOf(grid, closed);
  const classifier = once(() => byCrossings(instance, options));
  return (batch, names) => {
    const { count, length, indices } = batch;
    // Counting the turns also checks every move, which the table of crossings takes on trust.
    const turns = new Uint32Array(count);
    for (let tour = 0; tour < count; tour++) {
      const turnCount = countTurns(indices, tour * length, length);
      if (turnCount < 0)
        throw new KnightwiseError(
          "bad-position",
          `tour ${tour} of the batch is no tour of this problem: it has an illegal move`,
        );
      turns[tour] = turnCount;
    }
    const crossings = (): Uint32Array =>
      grid.width * grid.height <= LARGEST_TABLED && indices.BYTES_PER_ELEMENT < 4
        ? (classifier().keysOf(batch, 1) as Uint32Array).slice(0, count)
        : turns.map((_, tour) => crossingsOf(grid, indices.subarray(tour * length, (tour + 1) * length), closed));
    return names.map((name) => (name === "crossings" ? crossings() : turns));
  };
}

const MEASURE_BATCH: Signature = { name: "measureBatch", fields: PROBLEM_FIELDS, options: ["engine"] };

/** A caller measures one batch after another, and the tables serve them all. */
const rememberedMeasurer = /* @__PURE__ */ remembered<{ instance: Instance; measure: Measurer }>();

function checkBatch(batch: Batch, instance: Instance): void {
  requireObject("bad-position", "the batch", batch);
  const { count, length, indices } = batch;
  const isIndices = [Uint8Array, Uint16Array, Uint32Array].some(({ name }) => indices?.[Symbol.toStringTag] === name);
  if (!isIndices || !Number.isInteger(count) || indices.length !== count * length)
    throw new KnightwiseError(
      "bad-position",
      "a batch must have `count` tours of `length` indices each, in a typed array",
    );
  if (length !== tourLength(instance))
    refuse("bad-position", "the length of the batch's tours", `this problem's ${tourLength(instance)}`, length);
}

/** For each name, a value for each tour. The closing move counts only if the problem is `closed`. */
export function measureBatch<const Name extends BatchMeasure>(
  batch: Batch,
  problem: Problem,
  names: readonly Name[],
  options: Options = {},
): Record<Name, Uint32Array> {
  checkCall(MEASURE_BATCH, problem, options);
  checkEngine(options);
  if (!Array.isArray(names) || !names.every((name) => BATCH_MEASURES.includes(name)))
    refuse("bad-option", "the measures", 'a list of "crossings" or "turnCount"', names);
  const key = [PROBLEM_FIELDS.map((field) => problem?.[field as keyof Problem]), typeof problem, options.engine];
  const { instance, measure } = rememberedMeasurer(key, () => {
    const own = toInstance(problem);
    return { instance: own, measure: measurerOf(own, { engine: options.engine }) };
  });
  for (const name of names) requireFlatFor(name, gridIn(instance));
  checkBatch(batch, instance);
  const columns = names.length > 0 ? measure(batch, names) : [];
  return Object.fromEntries(names.map((name, at) => [name, columns[at]])) as Record<Name, Uint32Array>;
}
