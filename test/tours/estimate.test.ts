import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { countTours, estimateCount } from "../../src/index.js";
import * as node from "../../src/node.js";
import { toInstance } from "../../src/problem/check.js";
import { Job } from "../../src/runtime/job.js";
import { forecastLayers } from "../../src/solvers/sweep/forecast/layers.js";
import { Trial } from "../../src/solvers/sweep/forecast/trial.js";
import { unsavedStore } from "../../src/tours/count-store.js";
import { count } from "../../src/tours/counters.js";
import { inUnits } from "../../src/words.js";
import { forAll, otherBoards, withConstraints } from "../support/arbitraries.js";
import { ENGINES, refusal } from "../support/cases.js";
import { knightwise } from "../support/cli.js";
import { IS_LONG } from "../support/depth.js";
import { scratch } from "../support/processes.js";

const MB = 2 ** 20;
const roomFor = (mb) => process.memoryUsage.rss() / MB + mb;
const most = (layers, key) => Math.max(...layers.map((layer) => layer[key]));

/** Counts to the end, and gives each sweep's real layers beside their forecast. */
async function sweepsOf(problem, effort, wanted = "total") {
  const job = new Job({ strategy: "sweep", threads: 1 });
  const sweeps = [];
  async function lend(sweep) {
    const trial = new Trial(Infinity);
    const counts = await sweep(trial);
    sweeps.push({ real: trial.made, forecast: await job.run(forecastLayers(trial.request, trial.plan, effort)) });
    return counts;
  }
  await count(toInstance(problem), { wanted, job, store: unsavedStore({ lend }) });
  return sweeps;
}

describe("the forecast of a sweep's layers", () => {
  it.each([
    [{ width: 6, height: 9, closed: true }],
    [{ width: 6, height: 6 }],
    [{ width: 7, height: 7, start: "a1", end: "g7", holes: ["d4", "d3"] }],
    [{ width: 8, height: 10, closed: true, symmetry: "half-turn" }],
    [{ width: 4, height: 6, closed: true, surface: "torus" }],
    [{ width: 8, height: 30, closed: true, leaper: "king" }],
    [{ width: 6, height: 9, closed: true }, "heights"],
  ])("has the largest of %j within a factor of 2", async (problem, wanted = "total") => {
    const [{ real, forecast }] = await sweepsOf(problem, 0.1, wanted);
    expect(most(real, "states")).toBeGreaterThan(10_000);
    for (const key of ["patterns", "states", "bytes"])
      expect(Math.abs(Math.log2(most(forecast, key) / most(real, key))), key).toBeLessThan(1);
  });

  it("gives finite sizes on any board", () =>
    forAll(withConstraints(otherBoards(300)), 40, async (problem) => {
      for (const { forecast = [] } of await sweepsOf(problem, 0.021))
        for (const { bytes } of forecast) expect(bytes > 0 && bytes < Infinity).toBe(true);
    }));
});

describe.each(ENGINES)("estimateCount on %s", (engine) => {
  it("measures a count that ends within its trial", async () => {
    const problem = { width: 5, height: 10, closed: true };
    const [{ real }] = await sweepsOf(problem, 0);
    const estimate = await estimateCount(problem, { engine, strategy: "sweep" });
    expect(estimate).toMatchObject({ status: "estimated", fits: true, threads: 1, diskMb: 0 });
    expect(estimate.states).toBe(Number(most(real, "states").toPrecision(2)));
  });

  it("foresees the 75 million states of the chessboard, and that they will not fit", async () => {
    const estimate = await estimateCount({ closed: true }, { engine, memoryLimitMb: roomFor(300) });
    expect(estimate).toMatchObject({ fits: false, message: expect.stringMatching(/^the memory limit is/) });
    expect(Math.abs(Math.log2(estimate.states / 75e6))).toBeLessThan(1);
    expect(estimate.timeMs).toBeGreaterThan(0);
  });
});

describe("estimateCount", () => {
  it("follows the count's own method", async () => {
    const statesOf = async (problem, options) => (await estimateCount(problem, options)).states;
    expect(await statesOf({ width: 101, closed: true })).toBe(0);
    expect(await statesOf({ width: 6, closed: true, symmetry: "half-turn" }, { strategy: "sweep" })).toBeLessThan(
      await statesOf({ width: 6, closed: true }, { strategy: "sweep" }),
    );
    const [plain, table] = [{}, { by: "start" }].map((by) => estimateCount({ width: 5, height: 9 }, by));
    expect((await table).trafficMb).toBeGreaterThan((await plain).trafficMb);
  });

  it("does not guess at a long count through waypoints", async () => {
    const problem = { width: 7, height: 8, closed: true, through: ["a1", "c3", "f6", "d1"] };
    expect(await estimateCount(problem, { strategy: "sweep" })).toEqual({
      status: "unknown",
      message: expect.stringMatching(/cannot be sampled/),
    });
  });

  it("refuses what the count would", async () => {
    await expect(estimateCount({ width: 5 }, { by: "square" })).rejects.toEqual(refusal("bad-option", /by must be/));
    await expect(estimateCount({ width: 5 }, { by: "move", upToSymmetry: true })).rejects.toEqual(
      refusal("bad-option"),
    );
    await expect(estimateCount({ surface: "torus" }, { by: "height" })).rejects.toEqual(refusal("bad-board"));
    await expect(estimateCount({ width: 100, closed: true })).rejects.toEqual(refusal("too-large", /frontier/));
    await expect(estimateCount({}, { checkpoint: "here" })).rejects.toEqual(refusal("bad-option", /knightwise\/node/));
    await expect(estimateCount({}, { signal: AbortSignal.timeout(20) })).rejects.toEqual(refusal("aborted"));
    await expect(node.estimateCount({}, { redis: "redis://127.0.0.1:1" })).rejects.toEqual(
      refusal("bad-option", /this machine alone/),
    );
  });

  it.runIf(IS_LONG)("agrees with the refusal of a count far past the disk, and writes nothing", async () => {
    const [problem, directory] = [{ width: 11, height: 12, closed: true }, scratch()];
    const memoryLimitMb = roomFor(300);
    const estimate = await node.estimateCount(problem, { memoryLimitMb, spill: join(directory, "new") });
    expect(estimate).toMatchObject({ fits: false, message: expect.stringMatching(/^the disk at .*new has/) });
    expect(readdirSync(directory)).toEqual([]);
    const { message } = await countTours(problem, { memoryLimitMb, strategy: "sweep" }).catch((error) => error);
    const [, size, unit] = /its states are estimated at ([\d.]+) (\w+)$/.exec(message);
    expect(inUnits(estimate.diskMb * MB)).toContain(unit);
    expect(Number.parseFloat(inUnits(estimate.diskMb * MB)) / size).toBeCloseTo(1, 0.5);
  });
});

describe("--estimate", () => {
  it("prints words, or the library's result", async () => {
    expect((await knightwise("count --board 5x10 --closed --estimate")).stdout).toMatch(
      /^The count would take about:\ntime .* on 1 thread\nmemory +[\d.]+ [MG]B\ndisk +none\nstates +[\d,]+ at once\ntraffic /,
    );
    const { stdout } = await knightwise([
      "starts",
      "--board",
      "5x9",
      "--count",
      "--estimate",
      "--json",
      "--checkpoint",
      scratch(),
    ]);
    expect(JSON.parse(stdout)).toMatchObject({
      status: "estimated",
      fits: true,
      diskMb: expect.toSatisfy((mb) => mb > 0),
    });
    expect((await knightwise("starts --estimate")).stderr).toMatch(/--estimate needs --count/);
  });
});
