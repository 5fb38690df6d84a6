// The options that several functions share, and the name of every option with the values that it allows.

import type { Allowed } from "./allowed.js";
import { ARRAY, FLAG, FUNCTION, integerFrom, OBJECT, oneOf, TEXT } from "./allowed.js";

export interface Options {
  /** "auto" (the default) is Wasm where it runs and TypeScript elsewhere; "wasm" throws if it cannot load. */
  engine?: "auto" | "wasm" | "ts" | undefined;
}

export interface Limits {
  /** 10,000 by default for a search, and none for other work. `Infinity` is allowed. */
  timeoutMs?: number | undefined;
  /** Stops the work with the error `aborted`. */
  signal?: AbortSignal | undefined;
}

/** An integer, or any text, such as a date. */
export type Seed = number | string;

export interface SearchOptions extends Options, Limits {
  /** Picks among equally good answers. By default 0; but a random tour or a puzzle then differs each time. */
  seed?: Seed | undefined;
}

export interface Shard {
  index: number;
  count: number;
}

/** The clock starts at the first step. */
export interface ListOptions extends Options, Limits {
  /** Drop a tour whose reverse also meets the problem. */
  undirected?: boolean | undefined;
  /** One tour of each class under reversal and the symmetries of the problem. Implies `undirected`. */
  upToSymmetry?: boolean | undefined;
  limit?: number | undefined;
  /** One of `count` parts that are disjoint, complete and roughly even. `index` is from 0. */
  shard?: Shard | undefined;
  /** How to list. "auto" chooses by the problem. */
  strategy?: "auto" | "join" | "search" | undefined;
}

export interface BatchOptions {
  /** Write every batch into one buffer, which is faster. A batch is then valid only until the next step. */
  reuse?: boolean | undefined;
}

/** The clock starts at the first step. */
export interface SampleOptions extends Options, Limits {
  /** The same seed gives the same tours. Without one they differ from call to call. */
  seed?: Seed | undefined;
  limit?: number | undefined;
  /** Bounds the whole process. By default, three quarters of what is free. */
  memoryLimitMb?: number | undefined;
}

export interface Progress {
  fraction: number;
  elapsedMs: number;
  /** An estimate from the pace so far; absent until there is enough to go on. */
  remainingMs?: number;
}

export interface JobOptions extends Options, Limits {
  onProgress?: ((progress: Progress) => void) | undefined;
  /** The most threads to use: by default, one a core. A small job starts none. */
  threads?: number | undefined;
  /** Bounds the whole process, threads included. By default, three quarters of what is free. */
  memoryLimitMb?: number | undefined;
}

export interface CountOptions extends JobOptions {
  /** How to count. "auto" tries the search briefly, and then sweeps. */
  strategy?: "auto" | "sweep" | "search" | undefined;
}

export const SEARCH_OPTIONS = ["engine", "timeoutMs", "signal", "seed"];
export const JOB_OPTIONS = ["engine", "timeoutMs", "signal", "onProgress", "threads", "memoryLimitMb"];

const isSignal = (value: unknown): boolean => {
  const signal = value as AbortSignal | null;
  return typeof signal?.aborted === "boolean" && FUNCTION[1](signal.addEventListener);
};

const each = (names: string, allowed: Allowed): [string, Allowed][] => names.split(" ").map((name) => [name, allowed]);

const ROWS: Allowed = [
  "an array of rows",
  (value) => Array.isArray(value) && value.every((row) => typeof row === "object"),
];

/** Every option of every function. A bad value is refused even by a function that has no use for the option. */
export const OPTIONS: ReadonlyMap<string, Allowed> = new Map([
  ["engine", oneOf("auto", "wasm", "ts")],
  ["timeoutMs", ["a number of milliseconds, 0 or more", (value) => typeof value === "number" && value >= 0]],
  ["durationMs", ["a positive number of milliseconds", (value) => Number.isFinite(value) && (value as number) > 0]],
  ["seed", ["an integer or a string", (value) => Number.isSafeInteger(value) || typeof value === "string"]],
  ["limit", ["an integer, 0 or more", (value) => value === Infinity || integerFrom(value, 0)]],
  ["memoryLimitMb", ["a positive number", (value) => typeof value === "number" && value > 0]],
  ["signal", ["an AbortSignal", isSignal]],
  ["numbers", oneOf("clues", "through")],
  ["method", oneOf("auto", "matching", "search")],
  ["module", ["a file's path or URL", (value) => value instanceof URL || (typeof value === "string" && value !== "")]],
  ["holeSign", ["a string or a number", (value) => typeof value === "string" || typeof value === "number"]],
  ["pairs", ["a string or an array", (value) => typeof value === "string" || Array.isArray(value)]],
  ["redis", [TEXT[0], TEXT[1], "secret"]],
  ["marked", ARRAY],
  ...each("threads shards stallMs pixels perPage", ["a positive integer", (value) => integerFrom(value, 1)]),
  ...each(
    "undirected directed upToSymmetry reuse tours misere proof stats rules animate coordinates answers uncrossed finished",
    FLAG,
  ),
  ...each("strategy by difficulty checkpoint spill shared title style theme paper", TEXT),
  ...each("onProgress onNotice onImprove", FUNCTION),
  ...each("starts moveCounts", ROWS),
  ...each("shard labels", OBJECT),
]);
