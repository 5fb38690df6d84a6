// Looks for cliffs: seeded problems of every kind, each listed beside a peer, and timed to its first tour.
import assert from "node:assert/strict";
import type { Problem } from "knightwise";
import { enumerateBatches, findTour } from "knightwise";
import type { Peer } from "./measure.js";
import { drainAny, figure, medianOf, printTable, timed } from "./measure.js";
import { mixedProblem } from "./mixed-problems.js";
import { CYCLES, visitCycles } from "./peer-graph.js";

const TOURS = 1_000_000;
const PEER_SECONDS = 2;
/** A problem counts only if `findTour` finds a tour within this time. */
const QUICK_MS = 100;
const WORST = 5;

function* solvableProblems(count: number, mostSquares: number): Generator<{ seed: number; problem: Problem }> {
  for (let seed = 0; count > 0; seed++) {
    const problem = mixedProblem(seed, 20, mostSquares);
    if (findTour(problem, { timeoutMs: QUICK_MS }).status !== "found") continue;
    count--;
    yield { seed, problem };
  }
}

function titleOf({
  width,
  height,
  leaper,
  surface,
  closed,
  start,
  end,
  holes = [],
  require = [],
  forbid = [],
}: Problem): string {
  const counts = Object.entries({ holes, required: require, forbidden: forbid }).filter(([, { length }]) => length > 0);
  return [
    `${closed ? "closed" : "open"} ${width}x${height} ${surface}`,
    typeof leaper === "string" ? leaper : leaper?.join("+"),
    start && `from ${start}`,
    end && `to ${end}`,
    ...counts.map(([what, { length }]) => `${length} ${what}`),
  ]
    .filter(Boolean)
    .join(", ");
}

function printFirstTours(): void {
  const rows = Array.from(solvableProblems(1000, 200), ({ seed, problem }) => {
    const { result, seconds } = timed(() => drainAny(enumerateBatches(problem, { limit: 1 }), problem));
    assert.equal(result, 1);
    return { seed, problem: titleOf(problem), ms: 1000 * seconds };
  }).sort((a, b) => b.ms - a.ms);
  console.log(`The first tour of 1,000 problems: the median takes ${figure(medianOf(rows.map(({ ms }) => ms)))} ms`);
  printTable(rows.slice(0, WORST).map((row) => ({ ...row, ms: figure(row.ms) })));
}

function printRates(peer: Peer): void {
  let stopped = 0;
  const rows = Array.from(solvableProblems(200, 400), ({ seed, problem }) => {
    const options = { undirected: true, reuse: true, limit: TOURS };
    const { result: tours, seconds } = timed(() => drainAny(enumerateBatches(problem, options), problem));
    const other = visitCycles(peer, problem, TOURS, PEER_SECONDS);
    if (other) assert.equal(tours, other.tours, titleOf(problem));
    else stopped++;
    return {
      seed,
      problem: titleOf(problem),
      tours,
      ms: 1000 * seconds,
      ratio: (other?.seconds ?? PEER_SECONDS) / seconds,
    };
  }).sort((a, b) => a.ratio - b.ratio);
  const median = figure(medianOf(rows.map(({ ratio }) => ratio)));
  console.log(`\nUp to a million tours of 200 problems: the median is ${median} times as fast as ${peer.name}`);
  console.log(`${peer.name} was stopped after ${PEER_SECONDS} s on ${stopped}, whose ratios are therefore too low`);
  printTable(rows.slice(0, WORST).map((row) => ({ ...row, ms: figure(row.ms), ratio: `${figure(row.ratio)}x` })));
}

export function run({ peers }: { peers: readonly Peer[] }): void {
  printFirstTours();
  const peer = peers.find(({ work }) => work === CYCLES);
  if (peer) printRates(peer);
}
