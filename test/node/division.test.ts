// A checkpoint holds its division as data. So here the choices behind a division change between one run and the next.
import { describe, expect, it, vi } from "vitest";
import * as main from "../../src/index.js";
import * as node from "../../src/node.js";
import { countsOf } from "../support/census.js";
import { cutShort, withSteps } from "../support/crash.js";
import { scratch } from "../support/processes.js";

const later = vi.hoisted(() => ({ version: 0 }));
/** Moves every share of the tours, and keeps their order. */
const skewed = (share) => share ** (1 + later.version / 3);

vi.mock("../../src/solvers/meet-in-the-middle/straight-cut.js", async (original) => {
  const module = await original();
  return {
    ...module,
    balancedCost: (patterns, share, bits) => module.balancedCost(patterns, share - 0.08 * later.version, bits),
  };
});
vi.mock("../../src/solvers/meet-in-the-middle/window.js", async (original) => {
  const module = await original();
  const smaller = (window) =>
    window && { ...window, squares: window.squares.slice(0, window.squares.length - 4 * later.version) };
  return { ...module, windowOf: (instance) => smaller(module.windowOf(instance)) };
});
vi.mock("../../src/tours/listers.js", async (original) => {
  const module = await original();
  const changed = (sublisting) => ({
    ...sublisting,
    markAt: (share, budget) => sublisting.markAt(skewed(share), budget),
  });
  const { split, restore } = module.ANY_LISTER;
  return { ...module, ANY_LISTER: { split, restore: (...call) => changed(restore(...call)) } };
});
// Real threads would run the code as it was built.
vi.mock("../../src/node/census/worker-pool.js", async () => {
  const { tallyShard } = await import("../../src/node/census/shard-task.js");
  const run = (job) => (task) => job.wait(Promise.resolve(tallyShard(task, { room: Infinity })));
  return { withPool: (_module, _most, job, work) => work({ size: 1, run: run(job) }) };
});
vi.mock("../../src/solvers/sweep/order.js", async (original) => {
  const module = await original();
  const turned = (order) => (later.version % 2 ? { ...order, vertices: order.vertices.toReversed() } : order);
  return { ...module, sweepOrderOf: (...call) => turned(module.sweepOrderOf(...call)) };
});

/** Stops a job twice, and goes on as a later version each time. */
async function acrossVersions(job) {
  later.version = 0;
  const { steps } = await withSteps(() => job(scratch()));
  const [checkpoint, third] = [scratch(), Math.floor(steps / 3)];
  for (; later.version < 2; later.version++) await cutShort(() => job(checkpoint), third);
  const last = await withSteps(() => job(checkpoint));
  expect(third).toBeGreaterThan(0);
  expect(last.steps).toBeLessThanOrEqual(steps - 2 * third + 2);
  later.version = 0;
  return last.result;
}

/** The first moves of a tour, which leave few enough others. */
const { squares } = main.findTour({ width: 3, height: 22, closed: true }).tour;
const ALONG_3X22 = squares.slice(1, 13).map((square, at) => [squares[at], square]);

describe("a later version goes on with", () => {
  it.each([
    ["join", { width: 6, height: 7, closed: true, require: [["c3", "d5"]] }, {}],
    ["join, in a shard", { width: 6, height: 7, closed: true }, { shard: { index: 1, count: 3 } }],
    ["search", { width: 4, leaper: "king" }, { upToSymmetry: true }],
    ["window", { width: 3, height: 22, closed: true, require: ALONG_3X22 }, { upToSymmetry: true }],
    ["tree", { width: 3, height: 23, leaper: "wazir", links: [["a11", "b12"]], closed: true }, {}],
    ["numbering", { width: 6, clues: { a1: 1, d4: 11 } }, {}],
    ["quotient", { width: 6, height: 8, closed: true, symmetry: "half-turn" }, {}],
  ])("a census by the %s", async (_, problem, more) => {
    const options = { by: "symmetry", threads: 1, shards: 20, ...more };
    const resumed = await acrossVersions((checkpoint) => node.takeCensus(problem, { ...options, checkpoint }));
    const fresh = await node.takeCensus(problem, { ...options, shards: 1 });
    expect([resumed.total, countsOf(resumed)]).toEqual([fresh.total, countsOf(fresh)]);
  });

  it.each([
    [node.countTours, main.countTours],
    [node.countEveryMove, main.countEveryMove],
  ])("a sweep (%#)", async (onDisk, inMemory) => {
    const problem = { width: 4, height: 12, leaper: "king", holes: ["b2"] };
    const resumed = await acrossVersions((checkpoint) => onDisk(problem, { strategy: "sweep", checkpoint }));
    expect(resumed).toEqual(await inMemory(problem));
  });
});
