import { setTimeout as sleep } from "node:timers/promises";
import { expect, it } from "vitest";
import { published } from "../support/cases.js";
import { fractionsOf, LARGE_COUNTS, startCall } from "../support/kinds.js";
import { roller } from "../support/large.js";
import { recordIn, scratch, until } from "../support/processes.js";

const KILLS = 8;

/** The undirected tours of a count, a table by start or a census. */
const toursIn = (result) =>
  Array.isArray(result)
    ? result.reduce((sum, { count }) => sum + BigInt(count), 0n) / 2n
    : BigInt(result.undirected ?? result);

it.each([
  ...LARGE_COUNTS,
  ["a count on the fallback", "countTours", { width: 6, height: 18 }, { engine: "ts" }, "open 6x18"],
  ["a count that spills", "countTours", { width: 7 }, { memoryLimitMb: 380 }, "open 7x7"],
  ["a census", "takeCensus", { width: 6, height: 8, closed: true }, { by: "ends" }, "closed 6x8"],
])("ends %s exactly, after kills at seeded moments and a full disk", async (name, call, problem, options, figure) => {
  const { stdout } = await startCall(call, problem, options).ended;
  if (figure) expect(toursIn(JSON.parse(stdout))).toBe(published(figure));
  const [roll, checkpoint] = [roller(name.length), scratch()];
  const start = (fileBlocks) => startCall(call, problem, { ...options, checkpoint }, fileBlocks);

  let reached = 0;
  for (let kill = 0; kill < KILLS; kill++) {
    const job = start();
    const moment = Math.max(reached, (0.85 * (kill + roll(100) / 100)) / KILLS);
    await until(() => fractionsOf(job).at(-1) > moment);
    await sleep(roll(50));
    await job.kill();
    // The first fraction may only be the start of the part that was at work.
    const [first, resumedAt = first] = new Set(fractionsOf(job).filter(Boolean));
    expect(reached - resumedAt).toBeLessThan(0.1);
    reached = Math.min(0.9, fractionsOf(job).at(-1));

    if (kill !== KILLS / 2) continue;
    const before = recordIn(checkpoint);
    expect((await start(0).ended).stdout).toBe('"disk-failed"\n');
    expect(recordIn(checkpoint)).toEqual(before);
  }
  expect(await start().ended).toMatchObject({ status: 0, stdout });
});
