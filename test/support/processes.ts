// Programs that run beside a test, and end with it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { CLI } from "./cli.js";

export const onPath = (...names) =>
  process.env.PATH.split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find(existsSync);

export const until = (condition) => vi.waitUntil(condition, { timeout: 100_000, interval: 10 });

/** An empty directory for one test. */
export function scratch() {
  const directory = mkdtempSync(join(tmpdir(), "knightwise-test-"));
  onTestFinished(() => rmSync(directory, { recursive: true, force: true, maxRetries: 3 }));
  return directory;
}

export function scratchFile(name, text) {
  const path = join(scratch(), name);
  writeFileSync(path, text);
  return path;
}

export const contentsOf = (directory) =>
  Object.fromEntries(readdirSync(directory).map((name) => [name, readFileSync(join(directory, name), "base64")]));

/** What a checkpoint's record holds, if it has one yet. */
export function recordIn(directory) {
  const path = join(directory, "checkpoint.json");
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")).content : undefined;
}

/** `stdout` and `stderr` grow as it runs. `ended` resolves to the same object, with its `status` or `signal`. */
export function start(program, args, env = {}) {
  const child = spawn(program, args, { stdio: ["ignore", "pipe", "pipe"], env: { ...process.env, ...env } });
  const running = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      running[stream] += text;
    });
  }
  running.ended = once(child, "close").then(([status, signal]) => Object.assign(running, { status, signal }));
  running.send = (signal) => child.kill(signal);
  running.kill = (signal = "SIGKILL") => {
    child.kill(signal);
    return running.ended;
  };
  onTestFinished(() => running.kill());
  return running;
}

/** Starts Node. With `fileBlocks`, no file can grow past that many blocks of 512 bytes, as if the disk were full. */
export const startNode = (args, env = {}, fileBlocks = undefined) =>
  fileBlocks === undefined
    ? start(process.execPath, args, env)
    : start("/bin/sh", ["-c", `ulimit -f ${fileBlocks} && exec "$@"`, "sh", process.execPath, ...args], env);

/** Starts the built command line. `args` is split at its spaces, and `paths` are not. */
export const startKnightwise = (args, paths = [], ...limits) =>
  startNode([CLI, ...args.split(" "), ...paths], ...limits);

/** An expression for a child's script: its own peak of memory. On Linux, `maxRSS` would start at its parent's peak. */
export const PEAK_MB =
  process.platform === "linux"
    ? 'parseInt(process.getBuiltinModule("fs").readFileSync("/proc/self/status", "utf8").split("VmHWM:")[1]) / 1024'
    : "process.resourceUsage().maxRSS / 1024";
