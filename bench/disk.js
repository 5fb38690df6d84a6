// What spilling, checkpoints and workers cost a count, and how honest its estimate of the time left is.
import assert from "node:assert/strict";
import { figure, inScratch, printTable, published } from "./measure.js";
import { callAfresh, withRedis, withWorkers } from "./processes.js";

const ROUNDS = 3;

function count(problem, options, directory) {
  const { result, ...cost } = callAfresh("countTours", problem, { threads: 2, ...options }, directory);
  assert.equal(result.undirected, published(problem));
  assert.ok(cost.memoryMb < (options.memoryLimitMb ?? Infinity), `it took ${cost.memoryMb} MB`);
  return cost;
}

const onTwoWorkers = (problem, shared) =>
  withRedis((redis) => withWorkers(2, { redis, shared }, () => count(problem, { redis, shared }, shared)));

async function compareWays(name, problem, memoryLimitMb) {
  const ways = {
    "in memory": (directory) => count(problem, {}, directory),
    "with a checkpoint": (checkpoint) => count(problem, { checkpoint }, checkpoint),
    [`within ${memoryLimitMb} MB`]: (spill) => count(problem, { memoryLimitMb, spill }, spill),
    "on two workers": (shared) => onTwoWorkers(problem, shared),
  };
  // The ways take turns, so that a slow spell of the machine falls on all of them. Each is given by its median run.
  const runs = [];
  for (let round = 0; round < ROUNDS; round++)
    for (const [way, countIn] of Object.entries(ways))
      runs.push({ way, ...(await inScratch(async (at) => countIn(at))) });
  runs.sort((a, b) => a.timeMs - b.timeMs);
  const costs = Object.keys(ways).map((way) => runs.filter((run) => run.way === way)[ROUNDS >> 1]);
  printTable(
    costs.map(({ way, timeMs, memoryMb, diskMb, writtenMb, forecasts }) => ({
      [name]: way,
      seconds: figure(timeMs / 1000),
      speed: `${figure(costs[0].timeMs / timeMs)}x`,
      "peak MB": figure(memoryMb),
      "peak MB on disk": diskMb,
      "MB written": writtenMb,
      "time left as told, over the truth, at each quarter": forecasts.map((ratio) => ratio?.toFixed(2)).join(", "),
    })),
  );
}

/** Closed boards of one height, counted on two workers beside their estimates. The widest is only estimated. */
async function grow(widths, height) {
  const rows = [];
  for (const width of widths) {
    const problem = { width, height, closed: true };
    const { result: estimate } = await inScratch(async (checkpoint) =>
      callAfresh("estimateCount", problem, { threads: 2, checkpoint }, checkpoint),
    );
    const real = width < widths.at(-1) ? await inScratch((shared) => onTwoWorkers(problem, shared)) : undefined;
    const beside = (estimated, measured) => `${real ? figure(measured) : "?"} (${figure(estimated)})`;
    rows.push({
      "closed, on two workers (and estimated)": `${width}x${height}`,
      "estimated states": figure(estimate.states),
      seconds: beside(estimate.timeMs / 1000, real?.timeMs / 1000),
      "peak MB on disk": beside(estimate.diskMb, real?.diskMb),
      // Each byte is written once and read once.
      "MB of traffic": beside(estimate.trafficMb, 2 * real?.writtenMb),
    });
  }
  printTable(rows);
}

export async function run({ long, only = "" }) {
  const [name, problem, memoryLimitMb] = long
    ? ["closed 8x8", { width: 8, height: 8, closed: true }, 1000]
    : ["open 7x7", { width: 7, height: 7, closed: false }, 400];
  if (new RegExp(only).test(name)) await compareWays(name, problem, memoryLimitMb);
  if (long && new RegExp(only).test("growth")) await grow([6, 7, 8, 9], 10);
}
