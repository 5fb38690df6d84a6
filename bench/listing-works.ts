// What the listing benchmark lists, and by which way the tours reach the caller.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import type { ListOptions, Problem } from "knightwise";
import { enumerateBatches, enumerateTours } from "knightwise";
import { assertTour, drain, indexOf } from "./measure.js";

/** Lists undirected tours, checks some, and returns how many there were. */
export type Way = (problem: Problem, options: ListOptions) => number;

export interface Work {
  readonly title: string;
  /** Its name for `--peer`. */
  readonly peer: string;
  readonly problem: Problem;
  /** How many tours to list. Without it, all: as many as `countTours` gives. */
  readonly limit?: number;
  readonly way?: Way;
}

export const inBatches: Way = (problem, options) =>
  drain(enumerateBatches(problem, { undirected: true, reuse: true, ...options }), problem);

const SAMPLED_SHARDS = 20;

const inShards: Way = (problem, { limit = 0, ...options }) => {
  const each = (at: number): ListOptions => ({
    ...options,
    limit: limit / SAMPLED_SHARDS,
    shard: { index: 50_000 * at, count: 1_000_000 },
  });
  return Array.from({ length: SAMPLED_SHARDS }, (_, at) => inBatches(problem, each(at))).reduce(
    (sum, count) => sum + count,
  );
};

const byName: Way = (problem, options) => {
  const { width = 8, height = width, closed } = problem;
  let count = 0;
  for (const { squares } of enumerateTours(problem, { undirected: true, ...options })) {
    if (squares.length !== width * height) assert.fail("a tour is too short");
    if (count++ % 10_000 === 0)
      assertTour(
        Uint32Array.from(squares, (name) => indexOf(name, width)),
        width,
        height,
        closed,
      );
  }
  return count;
};

/** A square's name and the space after it, in bytes, summed over a board of at most 26 files and 99 ranks. */
const listBytes = (width: number, height: number): number => width * (3 * height + Math.max(0, height - 9));

/** The whole command is timed, with the start of Node. */
export function piped(format: "list" | "binary", flags = ""): Way {
  return ({ width = 8, height = width }, { engine = "auto", limit }) => {
    const listing = `tours --board ${width}x${height} --closed --undirected --limit ${limit} --engine ${engine} --format ${format}`;
    const bytes = Number(execSync(`"${process.execPath}" dist/cli.js ${listing} ${flags} | wc -c`));
    return bytes / (format === "list" ? listBytes(width, height) : width * height);
  };
}

const MILLION = 1_000_000;

function closedBoard(width: number, height: number, limit?: number, more: Partial<Work> = {}): Work {
  const size = `${width}x${height}`;
  const title = `closed ${size}${limit ? "" : ", all"}`;
  return { title, peer: `closed-${size}`, problem: { width, height, closed: true }, limit, ...more };
}

function withHoles(width: number, height: number, holes: string, limit?: number, what = `holes ${holes}`): Work {
  const problem = { width, height, closed: true, holes: holes.split(" ") };
  return {
    title: `closed ${width}x${height}, ${what}${limit ? "" : ", all"}`,
    peer: `holes-${width}x${height}`,
    problem,
    limit,
  };
}

export const WORKS: Record<string, readonly Work[]> = {
  "Batches, up to 64 squares": [
    closedBoard(8, 8, 500 * MILLION),
    closedBoard(8, 8, 100 * MILLION, { title: "closed 8x8, 20 shards of a million", way: inShards }),
    { title: "open 8x8 from a1", peer: "open-8x8", problem: { start: "a1" }, limit: 500 * MILLION },
    closedBoard(6, 8),
    closedBoard(6, 7),
    { title: "open 6x6, all", peer: "open-6x6", problem: { width: 6 } },
    withHoles(6, 8, "c3 d3"),
  ],
  "Batches, past 64 squares": [
    closedBoard(8, 9, 100 * MILLION),
    closedBoard(10, 10, 100 * MILLION),
    closedBoard(12, 12, 100 * MILLION),
    closedBoard(20, 20, 50 * MILLION),
    closedBoard(5, 14, 100 * MILLION),
    closedBoard(3, 30, 100 * MILLION),
    { title: "open 9x9 from a1", peer: "open-9x9", problem: { width: 9, start: "a1" }, limit: 100 * MILLION },
    withHoles(9, 10, "d4 e4 e7 f7", 100 * MILLION),
    withHoles(5, 18, "a11 b4 b5 b6 b11 b12 c9 c16 d11 d13 e4 e5", undefined, "12 holes"),
    closedBoard(100, 100, 2 * MILLION),
  ],
  "Names and text": [
    closedBoard(8, 8, 10 * MILLION, { title: "closed 8x8, each tour's squares", way: byName }),
    closedBoard(10, 10, 5 * MILLION, { title: "closed 10x10, each tour's squares", way: byName }),
    closedBoard(8, 8, 30 * MILLION, { title: "closed 8x8, as text into a pipe", way: piped("list") }),
    closedBoard(10, 10, 20 * MILLION, { title: "closed 10x10, as text into a pipe", way: piped("list") }),
    closedBoard(8, 8, 100 * MILLION, { title: "closed 8x8, as bytes into a pipe", way: piped("binary") }),
  ],
};
