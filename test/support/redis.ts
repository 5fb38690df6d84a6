import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Redis } from "ioredis";
import { describe, onTestFinished } from "vitest";
import { freePort } from "../../bench/measure.js";
import { runWorker } from "../../src/node.js";
import { onPath, scratch, scratchFile, start, startKnightwise, until } from "./processes.js";

const program = process.env.REDIS_SERVER ?? onPath("redis-server");

/** A suite that needs redis-server. */
export function describeWithRedis(name, suite) {
  if (!program) {
    process.stderr.write(`Skipping the tests of ${name}: put redis-server on PATH, or set REDIS_SERVER to its path.\n`);
  }
  describe.skipIf(!program)(name, suite);
}

/** A server on loopback for one test. Unless it `persists`, a restart empties it. */
export async function startRedis({ password, persists = false, settings: more } = {}) {
  const port = await freePort();
  const settings = { port, bind: "127.0.0.1", dir: scratch(), save: "", appendonly: persists ? "yes" : "no", ...more };
  if (password) settings.requirepass = password;
  const args = Object.entries(settings).flatMap(([name, value]) => [`--${name}`, String(value)]);
  let server = null;
  const redis = {
    port,
    address: `127.0.0.1:${port}`,
    url: `redis://${password ? `:${encodeURIComponent(password)}@` : ""}127.0.0.1:${port}`,
    async start() {
      server = start(program, args);
      await until(() => server.stdout.includes("Ready to accept connections"));
    },
    kill: () => server.kill(),
    async call(...command) {
      const client = new Redis(redis.url);
      return client.call(...command).finally(() => client.disconnect());
    },
  };
  await redis.start();
  return redis;
}

export async function startWorker({ url }, args = "--threads 1", paths = [], ...limits) {
  const worker = startKnightwise(`worker --redis ${url} --stall 1 ${args}`, paths, ...limits);
  await until(() => worker.stderr.includes("is taking shards"));
  return worker;
}

/** Sorts tours by their third square. Where GATE is set, it stops before a batch until that file exists. */
export const gatedModule = () =>
  scratchFile(
    "third.mjs",
    `import { existsSync, writeFileSync } from "node:fs";
    const { GATE, BATCHES } = process.env;
    let batches = 0;
    export default function ({ count, length, indices }) {
      if (GATE && batches++ === Number(BATCHES)) {
        writeFileSync(GATE + ".reached", "yes");
        while (!existsSync(GATE)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
      }
      return Array.from({ length: count }, (_, tour) => indices[tour * length + 2]);
    }`,
  );

/** Holds a process that runs `gatedModule` in the middle of a shard, after so many batches. */
export function newGate(batches) {
  const path = join(scratch(), "gate");
  return {
    env: { GATE: path, BATCHES: String(batches) },
    reached: () => until(() => existsSync(`${path}.reached`)),
    open: () => writeFileSync(path, ""),
  };
}

/** The shards that the server's copy of the ledger has as done. */
export async function doneOn(redis) {
  const [key] = await redis.call("KEYS", "knightwise:ledger:*");
  const done = key ? JSON.parse(await redis.call("GET", key)).content.progress.done : [];
  return done.reduce((sum, [first, end]) => sum + end - first, 0);
}

/** A worker in this process, which gives a list of what it has said. */
export function workHere({ url }, options) {
  const [notices, stop] = [[], new AbortController()];
  const onNotice = (notice) => notices.push(notice);
  const working = runWorker({ redis: url, threads: 1, stallMs: 1000, signal: stop.signal, onNotice, ...options });
  onTestFinished(() => {
    stop.abort();
    return working;
  });
  return notices;
}
