// One-way moves, waypoints, magic lines, large puzzles and named graphs.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { EngineName, Move, Problem } from "knightwise";
import {
  countTours,
  enumerateBatches,
  findTour,
  legalMoves,
  makePuzzle,
  randomTour,
  solvePuzzle,
  verifyTour,
} from "knightwise";
import { roller } from "./hard-boards.js";
import type { Peer } from "./measure.js";
import { casesOf, drainAny, ENGINES, figure, inScratch, meanOf, medianOf, printTable, timed } from "./measure.js";
import { CYCLES, startingSeconds, visitCycles } from "./peer-graph.js";
import { peerMs, proofMs } from "./puzzles.js";

const seeds = (count: number): number[] => Array.from({ length: count }, (_, seed) => seed + 1);

/** A cell for each engine. */
async function byEngine(cell: (engine: EngineName) => string | Promise<string>): Promise<Record<string, string>> {
  const cells: Record<string, string> = {};
  for (const engine of ENGINES) cells[engine] = await cell(engine);
  return cells;
}

const withRatio = (value: number, ratio: number | undefined): string =>
  figure(value) + (ratio ? ` (${figure(ratio)}x)` : "");

/** The milliseconds of the first run, and of the median one. */
async function countMs(problem: Problem, directed: bigint, engine: EngineName): Promise<number[]> {
  const times: number[] = [];
  for (const _ of seeds(5)) {
    const started = performance.now();
    assert.equal((await countTours(problem, { engine })).directed, directed);
    times.push(performance.now() - started);
  }
  return [times[0], medianOf(times)];
}

/** The median and the worst time to find a tour of each problem, with its place as the seed. */
function findingMs(problems: readonly Problem[], engine: EngineName): string {
  const times = problems.map((problem, seed) => {
    const { result, seconds } = timed(() => findTour(problem, { engine, seed, timeoutMs: 60_000 }));
    assert.ok(result.status === "found" && verifyTour(result.tour, problem).complete);
    return 1000 * seconds;
  });
  return `${figure(medianOf(times))}, worst ${figure(Math.max(...times))}`;
}

/** A tenth of the moves lead one way. They follow one tour wherever it makes them, so that the problem has a tour. */
function withArrows(width: number, seed: number): Problem {
  const roll = roller(seed);
  const found = randomTour({ width, closed: true }, { seed });
  assert.ok(found.status === "found");
  const { squares } = found.tour;
  const moves = squares.flatMap((from) =>
    legalMoves({ width, moves: [from] }).flatMap((to): Move[] => (from < to ? [[from, to]] : [])),
  );
  const follows = (from: string, to: string): boolean => squares[(squares.indexOf(from) + 1) % squares.length] === to;
  const oneWay = moves
    .filter(() => roll(0, 9) === 0)
    .map(([a, b]): Move => (follows(a, b) || (!follows(b, a) && roll(0, 1) === 0) ? [a, b] : [b, a]));
  return { width, closed: true, oneWay };
}

async function printOneWay(peer: Peer | undefined): Promise<void> {
  const rows = [];
  for (const width of [8, 10]) {
    const run = peer && visitCycles(peer, { width, closed: true }, 3_000_000, 60);
    const other = peer && run && run.tours / (run.seconds - startingSeconds(peer)) / 1e6;
    const cells = await byEngine((engine) => {
      const limit = engine === "wasm" ? 2_000_000 : 300_000;
      const rates = seeds(5).map((seed) => {
        const problem = withArrows(width, seed);
        const { result, seconds } = timed(() =>
          drainAny(enumerateBatches(problem, { engine, limit, reuse: true }), problem),
        );
        return result / seconds / 1e6;
      });
      return withRatio(medianOf(rates), other && medianOf(rates) / other);
    });
    rows.push({
      "a tenth one way, million a second": `${width}x${width}`,
      ...cells,
      ...(other && { [peer.name]: figure(other) }),
    });
  }
  printTable(rows);
}

async function printZip(peer: Peer | undefined): Promise<void> {
  const cases = seeds(20).map((seed) => {
    const made = makePuzzle({ width: 8, leaper: "wazir" }, { numbers: "through", seed });
    assert.ok(made.status === "found");
    return { problem: made.puzzle, solution: made.tour.squares.join(" ") };
  });
  const other = peer && meanOf(peerMs(peer, cases));
  function solvingMs(problem: Problem, engine: EngineName): number {
    const { result, seconds } = timed(() => solvePuzzle(problem, { engine }));
    assert.equal(result.status, "unique");
    return 1000 * seconds;
  }
  const works: [string, (each: (typeof cases)[number], engine: EngineName) => number][] = [
    ["listed", proofMs],
    ["solvePuzzle, with its hints", ({ problem }, engine) => solvingMs(problem, engine)],
  ];
  const rows = [];
  for (const [name, msOf] of works) {
    const cells = await byEngine((engine) => {
      const ms = meanOf(cases.map((each) => msOf(each, engine)));
      return withRatio(ms, other && other / ms);
    });
    rows.push({ "Zip 8x8 proved unique, mean ms": name, ...cells, ...(other && { [peer.name]: figure(other) }) });
  }
  printTable(rows);
}

/** What a caller would write: list every tour of 6x6, and add up its ranks, the first before the others. */
function filteringMs(engine: EngineName): number {
  const sums = new Int32Array(6);
  const { result, seconds } = timed(() => {
    let magic = 0;
    for (const { count, indices } of enumerateBatches({ width: 6 }, { engine, reuse: true })) {
      for (let from = 0; from < 36 * count; from += 36) {
        let first = 0;
        for (let at = 0; at < 36; at++) if (indices[from + at] < 6) first += at + 1;
        if (first !== 111) continue;
        sums.fill(0);
        for (let at = 0; at < 36; at++) sums[Math.floor(indices[from + at] / 6)] += at + 1;
        magic += Number(sums.every((sum) => sum === 111));
      }
    }
    return magic;
  });
  assert.equal(result, 352);
  return 1000 * seconds;
}

function hidatoOf(width: number, seed: number): Problem {
  const roll = roller(seed);
  const found = randomTour({ width, leaper: "king" }, { seed });
  assert.ok(found.status === "found");
  const clues = found.tour.squares.flatMap((square, at) => (roll(0, 99) < 45 ? [[square, at + 1]] : []));
  return { width, leaper: "king", clues: Object.fromEntries(clues) };
}

/** The whole command, on 5,000 vertices with so many random edges round a hidden cycle. */
const hiddenCycleMs = (extra: number, engine: EngineName): Promise<string> =>
  inScratch(async (directory) => {
    const times = seeds(5).map((seed) => {
      const roll = roller(seed);
      const shuffled = <Item>(items: Item[]): Item[] =>
        items
          .map((item) => ({ item, key: roll(0, 2 ** 20) }))
          .sort((a, b) => a.key - b.key)
          .map(({ item }) => item);
      const cycle = shuffled(seeds(5000));
      const edges = shuffled([
        ...cycle.map((vertex, at): [number, number] => [vertex, cycle[(at + 1) % cycle.length]]),
        ...seeds(extra).map((): [number, number] => [roll(1, 5000), roll(1, 5000)]),
      ]);
      const file = join(directory, "edges.txt");
      writeFileSync(file, edges.map((edge) => `${edge.join(" ")}\n`).join(""));
      const command = ["dist/cli.cjs", "tour", "--closed", "--graph", file, "--engine", engine, "--json"];
      const { result, seconds } = timed(() =>
        execFileSync(process.execPath, command, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] }),
      );
      assert.ok(verifyTour(JSON.parse(result).tour.squares, { graph: { edges }, closed: true }).closed);
      return 1000 * seconds;
    });
    return `${figure(medianOf(times))}, worst ${figure(Math.max(...times))}`;
  });

export async function run({ peers }: { peers: readonly Peer[] }): Promise<void> {
  const whirling = casesOf<{ problem: Problem }>("published-extremes").find(({ problem }) => problem.oneWay)?.problem;
  const works: [string, (engine: EngineName) => string | Promise<string>][] = [
    [
      "count the whirling tours: first, later",
      async (engine) => (await countMs(whirling as Problem, 1120n, engine)).map(figure).join(", "),
    ],
    [
      "count 6x6 with magic ranks (against filtering)",
      async (engine) => {
        const [, ms] = await countMs({ width: 6, magic: "ranks" }, 352n, engine);
        return withRatio(ms, medianOf(seeds(3).map(() => filteringMs(engine))) / ms);
      },
    ],
    [
      "find a magic tour of 8x8, 20 seeds",
      (engine) =>
        findingMs(
          seeds(20).map(() => ({ magic: "both" })),
          engine,
        ),
    ],
    [
      "solve 20 Hidatos of 24x24, 45% given",
      (engine) =>
        findingMs(
          seeds(20).map((seed) => hidatoOf(24, seed)),
          engine,
        ),
    ],
    ["a hidden cycle, 10,000 more edges", (engine) => hiddenCycleMs(10_000, engine)],
    ["a hidden cycle, 2,500 more edges", (engine) => hiddenCycleMs(2500, engine)],
  ];
  const rows = [];
  for (const [name, cell] of works) rows.push({ milliseconds: name, ...(await byEngine(cell)) });
  printTable(rows);
  await printOneWay(peers.find(({ work }) => work === CYCLES));
  await printZip(peers.find(({ work }) => work === "zip"));
}
