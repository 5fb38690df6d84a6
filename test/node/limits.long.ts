import { readdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, it } from "vitest";
import { published } from "../support/cases.js";
import { PEAK_MB, scratch, start, startKnightwise, until } from "../support/processes.js";

it.each([
  ["closed 8x8", { closed: true }, 1000],
  ["open 7x7", { width: 7 }, 380],
])("spills %s, and stays within its memory", async (board, problem, memoryLimitMb) => {
  const spill = scratch();
  const script = `
    import { countTours } from "${new URL("../../dist/esm/node.js", import.meta.url)}";
    const { undirected } = await countTours(...${JSON.stringify([problem, { memoryLimitMb, spill }])});
    console.log(String(undirected), ${PEAK_MB});`;
  const count = start(process.execPath, ["--input-type=module", "-e", script]);
  await until(() => readdirSync(spill).length > 0);
  const [undirected, peakMb] = (await count.ended).stdout.split(" ");
  expect(BigInt(undirected)).toBe(published(board));
  expect(Number(peakMb)).toBeLessThan(memoryLimitMb);
  expect(readdirSync(spill)).toEqual([]);
});

it.each([
  ["countTours", 150, "too-large"],
  ["countTours", 250, "too-large"],
  ["countTours", 600, "counted"],
  ["countEveryStart", 250, "too-large"],
  ["countEveryStart", 600, "too-large"],
  ["countEveryStart", 1500, "counted"],
])("keeps %s of 7x7 within %i MB of memory alone: %s", async (call, memoryLimitMb, outcome) => {
  const script = `
    import { ${call} } from "${new URL("../../dist/esm/index.js", import.meta.url)}";
    const total = (result) => result.directed ?? result.reduce((sum, { count }) => sum + count, 0n);
    const outcome = await ${call}({ width: 7 }, { memoryLimitMb: ${memoryLimitMb} }).then(total, ({ code }) => code);
    console.log(String(outcome), ${PEAK_MB});`;
  const { stdout } = await start(process.execPath, ["--input-type=module", "-e", script]).ended;
  const [printed, peakMb] = stdout.split(" ");
  expect(printed).toBe(outcome === "counted" ? String(2n * published("open 7x7")) : outcome);
  expect(Number(peakMb)).toBeLessThan(memoryLimitMb);
});

it.each([
  ["count --closed --threads 1", 1500],
  ["count --closed --board 8x10 --threads 1", 12_000],
  ["count --closed --board 8x10 --threads 2", 12_000],
  ["count --closed --threads 1 --engine ts", 15_000],
  ["count --closed --board 8x10 --memory 500", 15_000],
  ["starts --count --board 7x7", 5000],
  ["census --closed --by crossings", 3000],
  ["census --board 100x100 --closed --by ends", 1500],
])("stops %s within a second of Ctrl-C, after %i ms", async (args, afterMs) => {
  const TMPDIR = scratch();
  const job = startKnightwise(args, [], { TMPDIR });
  await sleep(afterMs);
  const pressed = performance.now();
  expect(await job.kill("SIGINT")).toMatchObject({ signal: "SIGINT", stderr: "error: stopped before the end\n" });
  expect(performance.now() - pressed).toBeLessThan(1000);
  expect(readdirSync(TMPDIR)).toEqual([]);
});

it.each([
  [{ width: 2, height: 100_000, holes: ["a5"] }, 170, "too-large"],
  [{ width: 2, height: 100_000, holes: ["a5"] }, 280, "0"],
  [{ width: 3, height: 100_000, start: "b3", end: "a3" }, 280, "0"],
])("keeps the sweep of the long board %j within %i MB", async (problem, memoryLimitMb, outcome) => {
  const script = `
    import { countTours } from "${new URL("../../dist/esm/index.js", import.meta.url)}";
    const count = countTours(...${JSON.stringify([problem, { memoryLimitMb, strategy: "sweep" }])});
    console.log(await count.then(({ directed }) => String(directed), ({ code }) => code), ${PEAK_MB});`;
  const [printed, peakMb] = (await start(process.execPath, ["--input-type=module", "-e", script]).ended).stdout.split(
    " ",
  );
  expect([printed, Number(peakMb) < memoryLimitMb]).toEqual([outcome, true]);
});
