// The tours of a board cut off at each height.

import type { Problem } from "../board/types.js";
import { KnightwiseError } from "../error.js";
import type { CountOptions } from "../input/options.js";
import type { Instance } from "../instance/instance.js";
import { gridIn } from "../problem/check.js";
import type { Signature } from "../problem/signature.js";
import type { Job } from "../runtime/job.js";
import { inMemory, prepareCount, tableSignature } from "./count-call.js";
import type { CountStore } from "./count-store.js";
import { IN_MEMORY } from "./count-store.js";
import { count } from "./counters.js";

export interface HeightCount {
  height: number;
  directed: bigint;
  undirected: bigint;
}

export const COUNT_EVERY_HEIGHT: Signature = /* @__PURE__ */ (() => ({
  ...tableSignature("countEveryHeight"),
  fields: ["width", "height", "holes", "leaper", "surface", "forbid", "closed"],
}))();

const MOST_HEIGHTS = 100_000;

/** On the other surfaces, a board's moves depend on its height. */
export function requireRanks(instance: Instance): void {
  const grid = gridIn(instance);
  if (grid.surface !== "plane" && grid.surface !== "cylinder")
    throw new KnightwiseError(
      "bad-board",
      `countEveryHeight takes a plane or a cylinder, not the surface ${grid.surface}`,
    );
  if (grid.height > MOST_HEIGHTS)
    throw new KnightwiseError("too-large", `countEveryHeight takes a height of at most 100,000, not ${grid.height}`);
}

export async function countHeights(instance: Instance, job: Job, store: CountStore): Promise<HeightCount[]> {
  const { width, height: tallest, holes } = gridIn(instance);
  const { byHeight } = await count(instance, { wanted: "heights", job, store });
  const added = new Int32Array(tallest + 1).fill(width, 1);
  for (const hole of holes) added[1 + Math.floor(hole / width)]--;
  let [squares, undirected] = [0, 0n];
  return Array.from({ length: tallest }, (_, rank) => {
    const height = rank + 1;
    squares += added[height];
    // A rank of holes adds nothing. One square alone is an open tour without a direction, and a sweep does not see it.
    if (added[height] > 0) undirected = squares === 1 ? BigInt(!instance.closed) : (byHeight.get(height) ?? 0n);
    return { height, directed: squares > 1 ? 2n * undirected : undirected, undirected };
  });
}

/** A row for each height from 1 to the board's own. Holes above a height are cut off with it. */
export async function countEveryHeight(problem: Problem = {}, options: CountOptions = {}): Promise<HeightCount[]> {
  const { instance, job } = prepareCount(inMemory(COUNT_EVERY_HEIGHT), problem, options);
  requireRanks(instance);
  const rows = await countHeights(instance, job, IN_MEMORY);
  job.finish();
  return rows;
}
