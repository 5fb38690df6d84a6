// The tours of a board cut off at each height.

import { squareCount } from "../board/grid.js";
import type { Problem } from "../board/types.js";
import { KnightwiseError } from "../error.js";
import type { CountOptions } from "../input/options.js";
import type { Signature } from "../input/signature.js";
import type { Instance } from "../problem/instance.js";
import { compile } from "../problem/instance.js";
import type { Job } from "../runtime/job.js";
import { countBySweep } from "../solvers/frontier/count.js";
import type { StateStore } from "../solvers/frontier/state-store.js";
import { MemoryStore } from "../solvers/frontier/state-store.js";
import { chooseSweepByRanks } from "./choose.js";
import { countDirected, directionsOf } from "./count.js";
import { inMemory, prepareCount, tableSignature } from "./counting.js";

export interface HeightCount {
  height: number;
  directed: bigint;
  undirected: bigint;
}

export const COUNT_EVERY_HEIGHT: Signature = /* @__PURE__ */ (() => ({
  ...tableSignature("countEveryHeight"),
  fields: ["width", "height", "holes", "leaper", "surface", "closed"],
}))();

const MOST_HEIGHTS = 100_000;

/** On the other surfaces, a board's moves depend on its height. */
export function requireRanks({ problem: { grid } }: Instance): void {
  if (grid.surface !== "plane" && grid.surface !== "cylinder")
    throw new KnightwiseError(
      "bad-board",
      `countEveryHeight takes a plane or a cylinder, not the surface ${grid.surface}`,
    );
  if (grid.height > MOST_HEIGHTS)
    throw new KnightwiseError("too-large", `countEveryHeight takes a height of at most 100,000, not ${grid.height}`);
}

/** Undefined if it has no square. */
function cutOff({ problem }: Instance, height: number): Instance | undefined {
  const holes = new Set([...problem.grid.holes].filter((hole) => hole < height * problem.grid.width));
  const grid = { ...problem.grid, height, holes };
  return squareCount(grid) > 0 ? compile({ ...problem, grid }) : undefined;
}

export async function countHeights(instance: Instance, job: Job, store: StateStore): Promise<HeightCount[]> {
  const { width, height: tallest, holes } = instance.problem.grid;
  const sweepable = chooseSweepByRanks(instance, job.options);
  const swept = sweepable && (await countBySweep(sweepable, "heights", job, store));
  const squares = new Int32Array(tallest + 1).fill(width, 1);
  for (const hole of holes) squares[1 + Math.floor(hole / width)]--;
  for (let height = 1; height <= tallest; height++) squares[height] += squares[height - 1];

  const rows: HeightCount[] = [];
  // Without one sweep for all, the tallest goes first, so that a board that is too large is refused at once.
  for (let height = tallest; height > 0; height--) {
    // A rank of holes adds nothing, and a sweep gives every square an edge.
    const top = squares.indexOf(squares[height], holes.size > 0 ? 0 : height);
    const undirected = swept?.byHeight.get(top) ?? 0n;
    if (swept && squares[height] > 1) {
      rows.push({ height, directed: 2n * undirected, undirected });
      continue;
    }
    const own = cutOff(instance, height);
    const directed = own ? await countDirected(own, job, new MemoryStore()) : 0n;
    rows.push({ height, directed, undirected: own ? directed / directionsOf(own) : 0n });
  }
  return rows.reverse();
}

/** A row for each height from 1 to the board's own. Holes above a height are cut off with it. */
export async function countEveryHeight(problem: Problem = {}, options: CountOptions = {}): Promise<HeightCount[]> {
  const { instance, job } = prepareCount(inMemory(COUNT_EVERY_HEIGHT), problem, options);
  requireRanks(instance);
  const rows = await countHeights(instance, job, new MemoryStore());
  job.finish();
  return rows;
}
