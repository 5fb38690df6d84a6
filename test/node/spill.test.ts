import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import * as main from "../../src/index.js";
import { BucketFile } from "../../src/node/states/bucket-file.js";
import { SpillingStore } from "../../src/node/states/spilling-store.js";
import { countEveryStart, countTours } from "../../src/node.js";
import { ENGINES, published, refusal } from "../support/cases.js";
import { cutShort } from "../support/crash.js";
import { IS_LONG } from "../support/depth.js";
import { scratch } from "../support/processes.js";

/** Leaves a store memory for only so many bytes of states. Gives a spy on its writes. */
function squeeze(bytes) {
  const { settle } = SpillingStore.prototype;
  vi.spyOn(SpillingStore.prototype, "settle").mockImplementation(function (place) {
    return settle.call(this, place, 0, { limit: Infinity, require() {}, spare: () => bytes });
  });
  onTestFinished(() => vi.restoreAllMocks());
  return vi.spyOn(BucketFile.prototype, "append");
}

describe.each(ENGINES)("spilling on %s", (engine) => {
  const options = { engine, strategy: "sweep" };

  it("gives the published count, and leaves no file", async () => {
    const [appends, spill] = [squeeze(10_000), scratch()];
    const { undirected } = await countTours({ width: 5, height: 8, closed: true }, { ...options, spill });
    expect(undirected).toBe(published("closed 5x8"));
    expect(appends.mock.calls.length).toBeGreaterThan(20);
    expect(readdirSync(spill)).toEqual([]);
  });

  it("counts from every start, with a checkpoint or without", async () => {
    const [problem, checkpoint] = [{ width: 4, height: 7 }, scratch()];
    const rows = await main.countEveryStart(problem);
    const appends = squeeze(20_000);
    expect(await countEveryStart(problem, { ...options, spill: scratch() })).toEqual(rows);
    expect(appends.mock.calls.length).toBeGreaterThan(20);
    await cutShort(() => countEveryStart(problem, { ...options, checkpoint }), 60);
    expect(await countEveryStart(problem, { ...options, checkpoint })).toEqual(rows);
  });
});

it("does not trust a spilled file that has changed", async () => {
  const { append } = BucketFile.prototype;
  squeeze(0).mockImplementation(async function (path, parcels) {
    await append.call(this, path, parcels);
    writeFileSync(path, "x", { flag: "r+" });
  });
  await expect(countTours({ width: 5 }, { strategy: "sweep", spill: join(scratch(), "new") })).rejects.toEqual(
    refusal("disk-failed", /has changed/),
  );
});

it.each([
  ...(IS_LONG ? [["open 8x8", {}, () => 8000]] : []),
  // The process shrinks as earlier tests' garbage is freed, so its size is read just before the count.
  ["closed 8x8", { closed: true }, () => process.memoryUsage.rss() / 2 ** 20 + 450],
])("foresees that %s will not fit in memory, before it starts", async (_, problem, limit) => {
  const fractions = [];
  const options = { memoryLimitMb: limit(), onProgress: ({ fraction }) => fractions.push(fraction) };
  await expect(main.countTours(problem, options)).rejects.toEqual(refusal("too-large"));
  expect(fractions.filter((fraction) => fraction > 0)).toEqual([]);
});
