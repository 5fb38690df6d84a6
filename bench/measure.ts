import assert from "node:assert/strict";
import { execFileSync, execSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Batch, Problem } from "knightwise";
import { verifyTour } from "knightwise";

export const ENGINES = ["wasm", "ts"] as const;

export const casesOf = <Case>(name: string): Case[] =>
  JSON.parse(readFileSync(`test/cases/${name}.json`, "utf8")).cases;

export function published({ width, height, closed }: Problem): string | undefined {
  const sources = casesOf<{ closed: boolean; undirected: Record<string, string> }>("published-counts");
  const figures = sources.filter((source) => source.closed === closed);
  return figures.map(({ undirected }) => undirected[`${width}x${height}`]).find(Boolean);
}

export function timed<Result>(work: () => Result): { result: Result; seconds: number } {
  const started = performance.now();
  const result = work();
  return { result, seconds: (performance.now() - started) / 1000 };
}

export async function inScratch<Result>(work: (directory: string) => Promise<Result>): Promise<Result> {
  const directory = mkdtempSync(join(tmpdir(), "knightwise-bench-"));
  try {
    return await work(directory);
  } finally {
    rmSync(directory, { recursive: true });
  }
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

export const meanOf = (values: readonly number[]): number => values.reduce((sum, value) => sum + value) / values.length;

export const medianOf = (values: readonly number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Runs a module's text in a fresh process, and parses the JSON that it prints. "knightwise" is the package in `cwd`. */
export const runAfresh = <Printed>(script: string, cwd?: string): Printed =>
  JSON.parse(execFileSync(process.execPath, ["--input-type=module", "-e", script], { cwd, encoding: "utf8" }));

/** A program to time beside ours, as `--peer` gives it. */
export interface Peer {
  readonly work: string;
  readonly name: string;
  readonly command: string;
}

/** What timeout(1) exits with. */
const STOPPED = 124;

/**
 * Runs each peer given for this work. It must print `answer`, on stdout or stderr, as a number of its own.
 * One that timeout(1) has stopped only shows that it needs longer.
 */
export function timePeers(
  peers: readonly Peer[],
  work: string,
  answer: number | string,
): { name: string; seconds: number; stopped: boolean }[] {
  return peers
    .filter((peer) => peer.work === work)
    .map(({ name, command }) => {
      const { result, seconds } = timed(() =>
        spawnSync(`${command} 2>&1`, { shell: true, encoding: "utf8", maxBuffer: 2 ** 28 }),
      );
      const stopped = result.status === STOPPED && work.startsWith("count-");
      if (!stopped) assert.match(result.stdout, new RegExp(`\\b${answer}\\b`), `${name} did not print ${answer}`);
      return { name, seconds, stopped };
    });
}

/** The milliseconds of a peer that times itself. For each line of its input it prints one with its answer and its time. */
export function askPeer({ command }: Peer, questions: readonly string[], answers: readonly number[]): number[] {
  const lines = execSync(command, { input: `${questions.join("\n")}\n`, encoding: "utf8" })
    .trim()
    .split("\n");
  const column = (at: number): number[] => lines.map((line) => Number(line.split(" ")[at]));
  assert.deepEqual(column(0), answers);
  return column(1);
}

/** Checks a tour without the library's help. */
export function assertTour(
  indices: Batch["indices"],
  width: number,
  height: number,
  closed = false,
  holes: readonly number[] = [],
): void {
  const visits = new Uint8Array(width * height);
  for (const hole of holes) visits[hole] = 1;
  assert.equal(indices.length, visits.length - holes.length);
  for (const index of indices) assert.ok(visits[index]++ === 0);
  for (let at = 0; at < indices.length - (closed ? 0 : 1); at++) {
    const from = indices[at];
    const to = indices[(at + 1) % indices.length];
    assert.ok(Math.abs(((from % width) - (to % width)) * (Math.floor(from / width) - Math.floor(to / width))) === 2);
  }
}

/** The index of a square on a board of at most 26 files. */
export const indexOf = (name: string, width: number): number =>
  name.charCodeAt(0) - 97 + width * (Number(name.slice(1)) - 1);

/** Reads the first and last square of every batch, checks one tour of every eighth, and returns the count. */
export function drain(batches: Iterable<Batch>, { width = 8, height = width, closed, holes = [] }: Problem): number {
  const missing = holes.map((hole) => indexOf(hole, width));
  let tours = 0;
  let ordinal = 0;
  for (const { count, length, indices } of batches) {
    assert.ok(Math.max(indices[0], indices[count * length - 1]) < width * height);
    const sample = (ordinal * 7919) % count;
    if (ordinal++ % 8 === 0)
      assertTour(indices.subarray(sample * length, (sample + 1) * length), width, height, closed, missing);
    tours += count;
  }
  return tours;
}

/** As `drain`, for any problem. The library checks the last tour of the 1st, 2nd, 4th, 8th... batch. */
export function drainAny(batches: Iterable<Batch>, problem: Problem): number {
  const { width, height, holes, leaper, surface } = problem;
  let [tours, ordinal] = [0, 0];
  for (const { count, length, indices } of batches) {
    ordinal++;
    if ((ordinal & (ordinal - 1)) === 0)
      assert.ok(
        verifyTour({ width, height, holes, leaper, surface, indices: indices.subarray(-length) }, problem).complete,
      );
    tours += count;
  }
  return tours;
}

/** Three significant digits. */
export const figure = (value: number): string =>
  Number(value.toPrecision(3)).toLocaleString("en", { maximumFractionDigits: 6 });

/** Prints rows, which are objects with the same keys, as a Markdown table. */
export function printTable(rows: readonly object[]): void {
  const lines = [Object.keys(rows[0]), ...rows.map((row) => Object.values(row).map(String))];
  const widths = lines[0].map((_, column) => Math.max(...lines.map((cells) => cells[column].length)));
  lines.splice(
    1,
    0,
    widths.map((width) => "-".repeat(width)),
  );
  console.log(
    `\n${lines.map((cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`).join("\n")}`,
  );
}
