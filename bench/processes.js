// The other processes of a benchmark: a call that has a process to itself, a Redis server on loopback, and its workers.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { freePort, inScratch, runAfresh } from "./measure.js";

/**
 * Calls a function of `knightwise/node` in a fresh process, so that the peak memory is its own, and watches the files under
 * `directory`. `forecasts` has the time left that was told at each quarter, over the truth.
 */
export const callAfresh = (name, problem, options, directory) =>
  runAfresh(`
    import { readdirSync, statSync } from "node:fs";
    import * as k from "knightwise/node";
    const [problem, options, directory] = ${JSON.stringify([problem, options, directory])};
    const [reports, lengths] = [[], new Map()];
    let disk = 0;
    function sizeOf(file) {
      const size = statSync(directory + "/" + file, { throwIfNoEntry: false })?.size ?? 0;
      if (size > 0) lengths.set(file, size);
      return size;
    }
    setInterval(() => {
      try {
        disk = Math.max(disk, readdirSync(directory, { recursive: true }).reduce((sum, file) => sum + sizeOf(file), 0));
      } catch {
        // A folder was removed while it was being read.
      }
    }, 200).unref();
    const started = performance.now();
    const result = await k.${name}(problem, { ...options, onProgress: (report) => reports.push(report) });
    const timeMs = performance.now() - started;
    const forecasts = [0.25, 0.5, 0.75].map((share) => {
      const { elapsedMs, remainingMs } = reports.find((report) => report.elapsedMs >= share * timeMs) ?? {};
      return remainingMs / (timeMs - elapsedMs);
    });
    const written = [...lengths.values()].reduce((sum, length) => sum + length, 0);
    const [diskMb, writtenMb] = [disk, written].map((bytes) => Math.round(bytes / 2 ** 20));
    const cost = { timeMs, forecasts, memoryMb: process.resourceUsage().maxRSS / 1024, diskMb, writtenMb };
    console.log(JSON.stringify({ result, ...cost }, (_, value) => (typeof value === "bigint" ? String(value) : value)));`);

/** Runs `work` while a program does, from when that has said `ready`. */
async function beside(program, args, ready, work) {
  const child = spawn(program, args);
  try {
    await new Promise((resolve, reject) => {
      for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => text.includes(ready) && resolve());
      child.on("error", reject).on("exit", () => reject(new Error(`${program} ended early`)));
    });
    return await work();
  } finally {
    if (child.kill()) await once(child, "exit");
  }
}

/** `work` is given the server's URL. */
export async function withRedis(work) {
  const port = await freePort();
  const args = ["--port", port, "--bind", "127.0.0.1", "--save", ""];
  return inScratch((directory) =>
    beside("redis-server", [...args, "--dir", directory], "Ready to accept", () => work(`redis://127.0.0.1:${port}`)),
  );
}

/** Runs `work` beside so many workers of one thread each. */
export function withWorkers(count, { redis, shared }, work) {
  if (count === 0) return work();
  const args = ["dist/cli.cjs", "worker", "--threads", "1", "--redis", redis, ...(shared ? ["--shared", shared] : [])];
  return beside(process.execPath, args, "taking shards", () => withWorkers(count - 1, { redis, shared }, work));
}
