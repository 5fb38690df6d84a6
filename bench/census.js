// A census's rate on the chessboard, and how it scales on Redis. It starts redis-server, on loopback.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Redis } from "ioredis";
import { takeCensus } from "knightwise/node";
import { assertTour, figure, inScratch, printTable, published } from "./measure.js";
import { withRedis, withWorkers } from "./processes.js";

const CHESSBOARD = { width: 8, height: 8, closed: true };
const CLOSED_6X8 = { width: 6, height: 8, closed: true };
const SAMPLED_SHARDS = 12;
const SMALL_SHARDS = 2000;
const ROUNDS = 3;

async function timedCensus(problem, options) {
  const started = performance.now();
  const { total, rows } = await takeCensus(problem, options);
  const seconds = (performance.now() - started) / 1000;
  for (const { example } of rows) assertTour(example.indices, problem.width, problem.height, true);
  return { total, seconds };
}

async function timeClosed6x8(options) {
  const { total, seconds } = await timedCensus(CLOSED_6X8, options);
  assert.equal(String(total), published(CLOSED_6X8));
  return seconds;
}

/** Starts a census of a million shards, and edits its checkpoint so that only a few, evenly spread, are left. */
async function sampleChessboard(by, checkpoint) {
  const options = { by, checkpoint, threads: 1, shards: 1_000_000 };
  const stop = new AbortController();
  const onProgress = ({ fraction }) => fraction > 0 && stop.abort();
  await assert.rejects(takeCensus(CHESSBOARD, { ...options, onProgress, signal: stop.signal }), { code: "aborted" });

  const path = join(checkpoint, "checkpoint.json");
  const { format, content } = JSON.parse(readFileSync(path, "utf8"));
  const shards = content.progress.division.pieces.reduce((sum, piece) => sum + piece.shards, 0);
  const left = Array.from({ length: SAMPLED_SHARDS }, (_, at) => Math.floor(((at + 0.5) * shards) / SAMPLED_SHARDS));
  content.progress.done = [-1, ...left].map((shard, at) => [shard + 1, left[at] ?? shards]);
  content.progress.tally = { tours: "0", rows: [] };
  const sha256 = createHash("sha256").update(JSON.stringify(content)).digest("hex");
  writeFileSync(path, JSON.stringify({ format, sha256, content }));
  return { shards, ...(await timedCensus(CHESSBOARD, options)) };
}

async function priceChessboard() {
  const rows = [];
  const all = Number(published(CHESSBOARD));
  for (const by of ["ends", "symmetry", "crossings"]) {
    const { shards, total, seconds } = await inScratch((checkpoint) => sampleChessboard(by, checkpoint));
    const foretold = (Number(total) * shards) / SAMPLED_SHARDS / all;
    assert.ok(foretold > 0.5 && foretold < 2, "the sample is not like the whole");
    const hours = (seconds * all) / Number(total) / 3600;
    rows.push({
      "closed 8x8, by": by,
      "tours sampled": total.toLocaleString("en"),
      "million a second": figure(Number(total) / seconds / 1e6),
      ...Object.fromEntries([1, 16, 1000].map((cores) => [`hours on ${cores}`, figure(hours / cores)])),
    });
  }
  printTable(rows);
}

/** The CPU time that a shard costs the server and the coordinator, which no number of workers can share. */
async function priceShard(redis) {
  const client = new Redis(redis);
  async function cpuSeconds() {
    const server = [...(await client.info("cpu")).matchAll(/^used_cpu_(?:sys|user):(.*)/gm)];
    const { user, system } = process.cpuUsage();
    return [Number(server[0][1]) + Number(server[1][1]), (user + system) / 1e6];
  }
  const before = await cpuSeconds();
  await timeClosed6x8({ by: "symmetry", redis, shards: SMALL_SHARDS });
  const after = await cpuSeconds().finally(() => client.disconnect());
  return ["Redis", "the coordinator"].map((name, at) => ({
    "one shard costs": name,
    "CPU ms": figure((1000 * (after[at] - before[at])) / SMALL_SHARDS),
    "most shards a second": figure(SMALL_SHARDS / (after[at] - before[at])),
  }));
}

/** Takes turns among the ways, and gives the least time of each. */
async function bestOf(ways) {
  const seconds = {};
  for (let round = 0; round < ROUNDS; round++) {
    for (const [way, time] of Object.entries(ways)) seconds[way] = Math.min(seconds[way] ?? Infinity, await time());
  }
  return seconds;
}

async function scale(redis) {
  const time = (options) => timeClosed6x8({ by: "crossings", ...options });
  const seconds = await bestOf({
    "one thread": () => time({ threads: 1 }),
    "one thread, with a checkpoint": () => inScratch((checkpoint) => time({ threads: 1, checkpoint })),
    "two threads": () => time({ threads: 2 }),
  });
  for (const [at, way] of ["one worker", "two workers"].entries())
    Object.assign(seconds, await withWorkers(at + 1, { redis }, () => bestOf({ [way]: () => time({ redis }) })));
  printTable(
    Object.entries(seconds).map(([way, taken]) => ({
      "closed 6x8 by crossings": way,
      seconds: figure(taken),
      speed: `${figure(seconds[way.includes("worker") ? "one worker" : "one thread"] / taken)}x`,
    })),
  );
  printTable(await withWorkers(2, { redis }, () => priceShard(redis)));
}

export async function run() {
  await priceChessboard();
  await withRedis(scale);
}
