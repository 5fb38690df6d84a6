// Other systems, as far as they can be imitated here.
import fs, { readFileSync, writeFileSync } from "node:fs";
import os from "node:os";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { afterEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { countTours, takeCensus } from "../../src/node.js";
import { MemoryBudget } from "../../src/runtime/memory.js";
import { threadCount } from "../../src/runtime/threads.js";
import { appWith, runIn } from "../support/app.js";
import { refusal } from "../support/cases.js";
import { scratch, start } from "../support/processes.js";

const MB = 2 ** 20;
const MANIFEST = JSON.parse(readFileSync("package.json", "utf8"));

afterEach(() => vi.restoreAllMocks());

/** Two jobs want one checkpoint at once, and then a third. */
const CONTENTION = `
  const { takeCensus } = await import("knightwise/node");
  const checkpoint = new URL("checkpoint", import.meta.url).pathname;
  const census = () => takeCensus({ width: 5 }, { by: "ends", checkpoint }).then(({ total }) => total, ({ code }) => code);
  console.log(...(await Promise.all([census(), census()])).sort(), await census());`;

it("locks a checkpoint on Alpine, where the lock's package looks for a binary that it lacks", async () => {
  const alpine = `
    import fs from "node:fs";
    const { existsSync } = fs;
    fs.existsSync = (path) => path === "/etc/alpine-release" || existsSync(path);`;
  expect(await runIn(appWith(), alpine + CONTENTION)).toBe("864n checkpoint-in-use 864n\n");
});

it("locks a checkpoint by the rules of Windows: the file must be readable, and a held lock is EBUSY", async () => {
  const windows = `
    import { readSync } from "node:fs";
    import { createRequire } from "node:module";
    const locks = createRequire(import.meta.url)("fs-native-extensions");
    const { tryLock } = locks;
    locks.tryLock = (fd) => {
      readSync(fd, Buffer.alloc(1));
      if (tryLock(fd)) return true;
      throw Object.assign(new Error("resource busy or locked"), { code: "EBUSY" });
    };`;
  expect(await runIn(appWith(), windows + CONTENTION)).toBe("864n checkpoint-in-use 864n\n");
});

it.each([
  ["is nested 20,000 deep", `{ "job": ${"[".repeat(20_000)}${"]".repeat(20_000)} }`],
  ["names no job", "{}"],
])("calls a record damaged that %s", async (_, content) => {
  const checkpoint = scratch();
  writeFileSync(join(checkpoint, "checkpoint.json"), `{ "format": 1, "sha256": "", "content": ${content} }`);
  await expect(countTours({ width: 5 }, { checkpoint })).rejects.toEqual(refusal("bad-checkpoint", /damaged/));
});

describe("the memory that a job takes by default", () => {
  const roomWith = ({ free, available = free, container = 0 }) => {
    vi.spyOn(os, "totalmem").mockReturnValue(64_000 * MB);
    vi.spyOn(os, "freemem").mockReturnValue(free * MB);
    vi.spyOn(process, "availableMemory").mockReturnValue(available * MB);
    vi.spyOn(process, "constrainedMemory").mockReturnValue(container * MB);
    return Math.round(new MemoryBudget(undefined).room() / MB);
  };

  it("is three quarters of what is free, however large the machine", () => {
    expect(roomWith({ free: 1000 })).toBe(750);
  });

  it("includes a container's cached files", () => {
    const { existsSync, readFileSync } = fs;
    const isStat = (path) => path === "/sys/fs/cgroup/memory.stat";
    const stat = `anon 1\ninactive_file ${1500 * MB}\nactive_file ${400 * MB}\n`;
    vi.spyOn(fs, "existsSync").mockImplementation((path) => isStat(path) || existsSync(path));
    vi.spyOn(fs, "readFileSync").mockImplementation((path, ...rest) =>
      isStat(path) ? stat : readFileSync(path, ...rest),
    );
    expect(roomWith({ free: 30_000, available: 100, container: 4000 })).toBe(1500);
  });

  it("is always enough for a small job", async () => {
    expect(roomWith({ free: 10 })).toBe(200);
    expect((await takeCensus({ width: 5 }, { by: "ends" })).total).toBe(864n);
  });
});

it.runIf(fs.existsSync("/dev/shm"))("does not take a directory in memory for a disk", async () => {
  const options = { spill: "/dev/shm", memoryLimitMb: process.memoryUsage.rss() / MB + 200 };
  await expect(countTours({ closed: true }, options)).rejects.toEqual(refusal("too-large", /shm lies in memory/));
});

it("refuses a checkpoint under Deno, which cannot load the lock", async () => {
  vi.stubGlobal("Deno", {});
  onTestFinished(() => vi.unstubAllGlobals());
  await expect(countTours({ width: 5 }, { checkpoint: scratch() })).rejects.toEqual(refusal("missing-package", /Deno/));
});

it.each([
  ["was not installed", null],
  ["does not load", { main: "index.js" }],
])("does all but checkpoints where the lock's package %s", async (_, lock) => {
  const packages = Object.fromEntries(Object.keys(MANIFEST.dependencies).map((name) => [name, name]));
  const app = appWith({ ...packages, "fs-native-extensions": lock });
  if (lock) writeFileSync(join(app, "node_modules/fs-native-extensions/index.js"), 'require("./absent.node");');
  const script = `
    import { countTours, takeCensus } from "knightwise/node";
    const checkpoint = new URL("checkpoint", import.meta.url).pathname;
    console.log((await takeCensus({ width: 5 }, { by: "ends" })).total);
    await countTours({ width: 5 }, { checkpoint }).catch(({ code, message }) => console.log(code, message));`;
  expect(await runIn(app, script)).toMatch(/^864n\nmissing-package .*fs-native-extensions.*optional dependencies/);

  const count = [join(app, "node_modules/knightwise/dist/cli.cjs"), "count", "--board", "5x5"];
  const run = (...flags) => start(process.execPath, [...count, ...flags]).ended;
  expect(await run()).toMatchObject({ status: 0, stdout: expect.stringContaining("864") });
  expect((await run("--checkpoint", join(app, "checkpoint"))).stderr).toMatch(/optional dependencies/);
  expect(fs.existsSync(join(app, "checkpoint"))).toBe(false);
});

it("lets npm install it without the lock's package", () => {
  expect(MANIFEST.optionalDependencies).toHaveProperty("fs-native-extensions");
});

it("starts a thread for each core that the process may use", () => {
  vi.spyOn(os, "availableParallelism").mockReturnValue(3);
  expect([undefined, 5].map((wanted) => threadCount({ wanted, bytes: Infinity }))).toEqual([3, 5]);
});

it("lets npm install it beside any BullMQ and ioredis", () => {
  const { peerDependencies, peerDependenciesMeta } = MANIFEST;
  for (const name of ["bullmq", "ioredis"])
    expect([peerDependencies[name], peerDependenciesMeta[name]]).toEqual(["*", { optional: true }]);
});

it.each(["esm", "cjs"])("bundles knightwise/node as %s without the optional packages", async (format) => {
  const app = appWith();
  const contents = `
    import { takeCensus } from "knightwise/node";
    takeCensus({ width: 5 }, { by: "ends" })
      .then(({ total }) => console.log(total))
      .then(() => takeCensus({ width: 5 }, { by: "ends", redis: "redis://127.0.0.1:1" }))
      .catch(({ code, message }) => console.log(code, message));`;
  const name = format === "esm" ? "bundle.mjs" : "bundle.cjs";
  const stdin = { contents, resolveDir: app };
  const { errors, warnings } = buildSync({ stdin, bundle: true, format, platform: "node", outfile: join(app, name) });
  expect([errors, warnings]).toEqual([[], []]);
  expect(await runIn(app, `import "./${name}";`)).toMatch(/^864n\nmissing-package .*npm install bullmq ioredis\n$/);
});
