// How near the estimate of a count comes to the real count. Each of the two has a fresh process.
import assert from "node:assert/strict";
import { isDeepStrictEqual } from "node:util";
import { casesOf, figure, inScratch, printTable, published } from "./measure.js";
import { callAfresh } from "./processes.js";

const COUNTS = { start: "countEveryStart", move: "countEveryMove", height: "countEveryHeight" };

/** `name` begins with the kind of tour and the board. */
function rowOf(name, fields = {}, options = {}) {
  const [, kind, width, height] = /(\w+) (\d+)x(\d+)/.exec(name);
  const problem = { width: Number(width), height: Number(height), closed: kind === "closed", ...fields };
  return { name, problem, options: { threads: 1, ...options } };
}

const QUICK = [
  rowOf("closed 7x12"),
  rowOf("open 7x7, every start", {}, { by: "start" }),
  rowOf("closed 7x10, every move", {}, { by: "move" }),
  rowOf("open 6x18, every height", {}, { by: "height" }),
  rowOf("closed 5x600"),
  rowOf("closed 8x8, four holes", { holes: ["c3", "f3", "c6", "f6"] }),
  rowOf("closed 6x7, cylinder", { surface: "cylinder" }),
  rowOf("closed 12x12, king", { leaper: "king" }),
  rowOf("closed 17x18, wazir", { leaper: "wazir" }),
  rowOf("closed 10x10, giraffe", { leaper: "giraffe" }),
  rowOf("closed 10x10, half-turn", { symmetry: "half-turn" }),
  rowOf("closed 6x8, one-way", { oneWay: [["d5", "e7"]] }),
];

const LONG = [
  rowOf("open 7x8"),
  rowOf("open 16x16, wazir", { leaper: "wazir" }),
  rowOf("closed 8x8"),
  rowOf("closed 8x8, up to symmetry, two threads", {}, { upToSymmetry: true, threads: 2 }),
  rowOf("closed 8x8, within 1,000 MB", {}, { memoryLimitMb: 1000 }),
  rowOf("closed 8x8, fallback", {}, { engine: "ts" }),
  rowOf("closed 8x9, with a checkpoint, two threads", {}, { checkpoint: true, threads: 2 }),
  rowOf("closed 18x18, wazir, two threads", { leaper: "wazir" }, { threads: 2 }),
  rowOf("closed 6x6, torus, two threads", { surface: "torus" }, { threads: 2 }),
];

function knownCount(problem) {
  if (Object.keys(problem).length === 3) return published(problem);
  return ["wide-counts", "half-turns"].flatMap(casesOf).find((each) => isDeepStrictEqual(each.problem, problem))
    ?.undirected;
}

function compare({ name, problem, options: { by, checkpoint, ...rest } }, directory) {
  const options = { ...rest, [checkpoint ? "checkpoint" : "spill"]: directory };
  const { result: estimate, timeMs } = callAfresh("estimateCount", problem, { ...options, by }, directory);
  assert.ok(estimate.fits, `${name}: ${estimate.message}`);
  const real = callAfresh(COUNTS[by] ?? "countTours", problem, options, directory);
  const known = !by && knownCount(problem);
  if (known) assert.equal(real.result.undirected, known);
  const beside = (key, unit = 1) =>
    real[key] + estimate[key] > 0 ? `${figure(real[key] / unit)} (${(estimate[key] / real[key]).toFixed(2)})` : "";
  return {
    count: name,
    "seconds to estimate": figure(timeMs / 1000),
    "seconds (estimate over that)": beside("timeMs", 1000),
    "peak MB": beside("memoryMb"),
    "disk MB": beside("diskMb"),
  };
}

export async function run({ long, only }) {
  const rows = [...QUICK, ...(long || only ? LONG : [])].filter(({ name }) => !only || new RegExp(only).test(name));
  assert.ok(rows.length > 0, `no count's name matches ${only}`);
  const lines = [];
  for (const row of rows) lines.push(await inScratch(async (directory) => compare(row, directory)));
  printTable(lines);
}
