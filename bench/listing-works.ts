// What the listing benchmark lists, and by which way the tours reach the caller.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import type { ListOptions, Problem } from "knightwise";
import { enumerateBatches, enumerateTours } from "knightwise";
import { assertTour, drain, drainAny, indexOf } from "./measure.js";

/** Lists undirected tours, checks some, and returns how many there were. */
export type Way = (problem: Problem, options: ListOptions) => number;

export interface Work {
  readonly title: string;
  readonly problem: Problem;
  /** How many tours to list. Without it, all: as many as `countTours` gives. */
  readonly limit?: number;
  /** How many there are in all, where that is published and a count would be slow. */
  readonly all?: number;
  readonly way?: Way;
}

export const inBatches: Way = (problem, options) =>
  drain(enumerateBatches(problem, { undirected: true, reuse: true, ...options }), problem);

const inKeptBatches: Way = (problem, options) =>
  drain(enumerateBatches(problem, { undirected: true, ...options }), problem);

const ofAnyPiece: Way = (problem, options) =>
  drainAny(enumerateBatches(problem, { undirected: true, reuse: true, ...options }), problem);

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
    const bytes = Number(execSync(`"${process.execPath}" dist/cli.cjs ${listing} ${flags} | wc -c`));
    return bytes / (format === "list" ? listBytes(width, height) : width * height);
  };
}

const MILLION = 1_000_000;

function closedBoard(width: number, height: number, limit?: number, more: Partial<Work> = {}): Work {
  const size = `${width}x${height}`;
  const title = `closed ${size}${limit ? "" : ", all"}`;
  return { title, problem: { width, height, closed: true }, limit, ...more };
}

function withHoles(width: number, height: number, holes: string, limit?: number, what = `holes ${holes}`): Work {
  const problem = { width, height, closed: true, holes: holes.split(" ") };
  return {
    title: `closed ${width}x${height}, ${what}${limit ? "" : ", all"}`,
    problem,
    limit,
  };
}

const closedBy = (title: string, board: Problem, limit = 10 * MILLION): Work => ({
  title,
  problem: { ...board, closed: true },
  limit,
  way: ofAnyPiece,
});

// biome-ignore format: a piece a line
const [KNIGHT_AND_WAZIR, THREELEAPER_AND_ALFIL]: Problem["leaper"][] = [
  [[1, 2], [0, 1]],
  [[0, 3], [2, 2]],
];
const HOLES = ["c4", "f7", "g2", "h5"];

export const WORKS: Record<string, readonly Work[]> = {
  // These come first, while little has been compiled.
  "Small boards": [closedBoard(6, 6), closedBoard(5, 8)],
  "Batches, up to 64 squares": [
    closedBoard(8, 8, 500 * MILLION),
    closedBoard(8, 8, 200 * MILLION, { title: "closed 8x8, batches that may be kept", way: inKeptBatches }),
    closedBoard(8, 8, 100 * MILLION, { title: "closed 8x8, 20 shards of a million", way: inShards }),
    { title: "open 8x8 from a1", problem: { start: "a1" }, limit: 500 * MILLION },
    closedBoard(6, 8),
    closedBoard(6, 7),
    { title: "open 6x6, all", problem: { width: 6 } },
    withHoles(6, 8, "c3 d3"),
  ],
  "Batches, past 64 squares": [
    closedBoard(8, 9, 100 * MILLION),
    closedBoard(10, 10, 100 * MILLION),
    closedBoard(12, 12, 100 * MILLION),
    closedBoard(20, 20, 50 * MILLION),
    closedBoard(5, 14, 100 * MILLION),
    closedBoard(3, 30, 100 * MILLION),
    { title: "open 9x9 from a1", problem: { width: 9, start: "a1" }, limit: 100 * MILLION },
    withHoles(9, 10, "d4 e4 e7 f7", 100 * MILLION),
    withHoles(5, 18, "a11 b4 b5 b6 b11 b12 c9 c16 d11 d13 e4 e5", undefined, "12 holes"),
    closedBoard(100, 100, 2 * MILLION),
  ],
  "Other pieces and boards, closed": [
    closedBy("king 6x6", { width: 6, leaper: "king" }),
    closedBy("king 8x8", { leaper: "king" }),
    closedBy("king 9x9", { width: 9, leaper: "king" }),
    closedBy("king 9x9, 4 holes", { width: 9, leaper: "king", holes: HOLES }),
    closedBy("leaps 1,2+0,1 on 10x10", { width: 10, leaper: KNIGHT_AND_WAZIR }),
    closedBy("leaps 1,2+0,1 on 10x10, 4 holes", {
      width: 10,
      leaper: KNIGHT_AND_WAZIR,
      holes: ["c4", "f7", "g3", "h4"],
    }),
    closedBy("leaps 0,3+2,2 on 10x10", { width: 10, leaper: THREELEAPER_AND_ALFIL }),
    closedBy("leaps 0,3+2,2 on 10x10, 4 holes", { width: 10, leaper: THREELEAPER_AND_ALFIL, holes: HOLES }),
    closedBy("fiveleaper 8x8", { leaper: "fiveleaper" }),
    closedBy("giraffe 10x10", { width: 10, leaper: "giraffe" }),
    closedBy("wazir 12x12", { width: 12, leaper: "wazir" }),
    { ...closedBy("zebra 10x10, all", { width: 10, leaper: "zebra" }), limit: undefined, all: 80_320 },
    closedBy("6x6 cylinder", { width: 6, surface: "cylinder" }),
    closedBy("7x7 cylinder", { width: 7, surface: "cylinder" }),
    closedBy("8x8 Mobius", { surface: "mobius" }),
    closedBy("8x8 torus", { surface: "torus" }),
    closedBy("9x9 torus", { width: 9, surface: "torus" }),
    closedBy("9x9 torus, 4 holes", { width: 9, surface: "torus", holes: HOLES }),
  ],
  "Names and text": [
    closedBoard(8, 8, 10 * MILLION, { title: "closed 8x8, each tour's squares", way: byName }),
    closedBoard(10, 10, 5 * MILLION, { title: "closed 10x10, each tour's squares", way: byName }),
    closedBoard(8, 8, 30 * MILLION, { title: "closed 8x8, as text into a pipe", way: piped("list") }),
    closedBoard(10, 10, 20 * MILLION, { title: "closed 10x10, as text into a pipe", way: piped("list") }),
    closedBoard(8, 8, 100 * MILLION, { title: "closed 8x8, as bytes into a pipe", way: piped("binary") }),
  ],
};
