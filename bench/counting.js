import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { casesOf, figure, medianOf, printTable, published, runAfresh, timed, timePeers } from "./measure.js";

/** Each count has a fresh process, as a user's would, so that warming up is timed and the peak memory is its own. */
function byLibrary({ problem, fromEach }, options, build) {
  const call = fromEach
    ? "(await k.countEveryStart(problem, options)).reduce((sum, { count }) => sum + count, 0n) / 2n"
    : "(await k.countTours(problem, options)).undirected";
  const script = `
    import * as k from "knightwise";
    const [problem, options] = ${JSON.stringify([problem, options])};
    const started = performance.now();
    const count = String(${call});
    console.log(JSON.stringify({ count, seconds: (performance.now() - started) / 1000, mb: process.resourceUsage().maxRSS / 1024 }));`;
  return runAfresh(script, build);
}

function byCommand({ problem: { width, height, closed, symmetry } }, flags, build) {
  const problem = ["--board", `${width}x${height}`, closed ? "--closed" : [], symmetry ? ["--symmetry", symmetry] : []];
  const { bin } = JSON.parse(readFileSync(`${build ?? "."}/package.json`, "utf8"));
  const args = [bin.knightwise, "count", "--json", ...problem.flat(), ...flags];
  const { result, seconds } = timed(() => execFileSync(process.execPath, args, { cwd: build, encoding: "utf8" }));
  return { count: String(JSON.parse(result).undirected), seconds };
}

const library = (name, options) => ({ name, count: (row, build) => byLibrary(row, options, build) });
const command = (name, ...flags) => ({ name, count: (row, build) => byCommand(row, flags, build) });
const ONE = library("wasm, 1 thread", { threads: 1 });
const TWO = library("wasm, 2 threads", { threads: 2 });
const FALLBACK = library("ts, 1 thread", { threads: 1, engine: "ts" });
const IMPORTED = {
  name: "library",
  count(row, build) {
    const { result, seconds } = timed(() => byLibrary(row, {}, build));
    return { ...result, seconds };
  },
};

/** `name` begins with the kind of tour and the board. A time is the median of `runs`. */
function rowOf(name, ways, { fields, runs = 1, ...rest } = {}) {
  const [, kind, width, height] = /(\w+) (\d+)x(\d+)/.exec(name);
  const problem = { width: Number(width), height: Number(height), closed: kind === "closed", ...fields };
  const work = fields || rest.fromEach ? undefined : `count-${kind}-${width}x${height}`;
  return { name, problem, ways, runs, work, ...rest };
}

const QUICK = [
  rowOf("closed 6x8, as a whole process", [command("command line"), IMPORTED], { runs: 9 }),
  ...["closed 6x8", "open 6x6", "closed 7x8"].map((name) => rowOf(name, [ONE, FALLBACK])),
  ...["closed 5x40", "closed 5x400", "open 7x7"].map((name) => rowOf(name, [ONE])),
  rowOf("open 7x7, every start", [ONE], { fromEach: true }),
];

const LONG = [
  rowOf("closed 8x8, one thread", [ONE]),
  rowOf("closed 8x8, two threads", [TWO]),
  ...["closed 8x9", "closed 8x10"].map((name) => rowOf(name, [ONE])),
  ...["17x18", "18x18"].map((board) => rowOf(`closed ${board}, wazir`, [TWO], { fields: { leaper: "wazir" } })),
  rowOf("closed 5x6, torus", [TWO], { fields: { surface: "torus" }, runs: 5 }),
  // Earlier builds refuse these two.
  rowOf("closed 6x6, torus", [TWO], { fields: { surface: "torus" }, isAlone: true }),
  rowOf("closed 10x10, giraffe", [TWO], { fields: { leaper: "giraffe" }, isAlone: true }),
  rowOf("closed 10x10, half-turn", [TWO], { fields: { symmetry: "half-turn" } }),
  rowOf("closed 10x10, half-turn, in 500 MB", [command("2 threads", "--threads", "2", "--memory", "500")], {
    fields: { symmetry: "half-turn" },
    isAlone: true,
  }),
];

/** Where no figure is published, a plain board is counted again the other way round. */
function answerTo({ problem, work, fromEach }) {
  const cases = ["wide-counts", "half-turns", "published-variants"].flatMap(casesOf);
  const known = cases.find((each) =>
    isDeepStrictEqual({ height: each.problem.width, ...each.problem }, problem),
  )?.undirected;
  if (!work && !fromEach) return known;
  const turned = { ...problem, width: problem.height, height: problem.width };
  return published(problem) ?? byLibrary({ problem: turned }, {}).count;
}

/** A peer for the work "build" is the directory of another build of knightwise, which counts in each way too. */
function measure(row, peers) {
  let answer = answerTo(row);
  const builds = row.isAlone ? [] : peers.filter(({ work }) => work === "build");
  if (!answer && builds.length === 0) {
    console.log(`${row.name} is left out: it has no known figure, and no other build was given to check it.`);
    return [];
  }
  function timeWay({ name, count }, build) {
    const result = count(row, build?.command);
    answer ??= result.count;
    assert.equal(result.count, answer);
    return { ...result, name: build ? `${build.name}, ${name}` : name };
  }
  const rounds = Array.from({ length: row.runs }, () => [
    ...[undefined, ...builds].flatMap((build) => row.ways.map((way) => timeWay(way, build))),
    ...timePeers(peers, row.work, answer),
  ]);
  const times = rounds[0].map((first, at) => ({ ...first, seconds: medianOf(rounds.map((each) => each[at].seconds)) }));
  const base = times[row.ways.length * (1 + builds.length)] ?? times[row.ways.length] ?? times[0];
  return times.map(({ name, seconds, mb, stopped }, at) => ({
    count: at > 0 ? "" : row.name,
    solver: name,
    seconds: `${stopped ? "over " : ""}${figure(seconds)}`,
    "peak MB": mb ? figure(mb) : "",
    speed: `${base.stopped && !stopped ? "over " : ""}${figure(base.seconds / seconds)}x`,
  }));
}

export function run({ peers, long, only }) {
  const rows = [...QUICK, ...(long || only ? LONG : [])].filter(({ name }) => !only || new RegExp(only).test(name));
  const lines = rows.flatMap((row) => measure(row, peers));
  assert.ok(lines.length > 0, `no count was run, of those whose names match ${only}`);
  printTable(lines);
}
