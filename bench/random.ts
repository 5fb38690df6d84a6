// Random tours: how fast they come, and how near to uniform the quick ones are.
import assert from "node:assert/strict";
import type { Problem, Tour } from "knightwise";
import { randomTour, sampleTours } from "knightwise";
import { knightstourFrom } from "./knightstour.js";
import type { Peer } from "./measure.js";
import { assertTour, figure, medianOf, printTable, runAfresh, timed } from "./measure.js";
import { CYCLES, visitCycles } from "./peer-graph.js";

const titleOf = ({ width = 8, height = width, closed }: Problem): string =>
  `${closed ? "closed" : "open"} ${width}x${height}`;

function mixed(problem: Problem, seed: number): Tour {
  const result = randomTour(problem, { seed });
  assert.equal(result.status, "found");
  return result.tour;
}

function medianMs(
  { width = 8, height = width, closed }: Problem,
  rounds: number,
  find: (seed: number) => ArrayLike<number>,
): number {
  const times = Array.from({ length: rounds }, (_, seed) => {
    const { result, seconds } = timed(() => find(seed));
    assertTour(Uint32Array.from(result), width, height, closed);
    return 1000 * seconds;
  });
  return medianOf(times);
}

function printMixing(): void {
  const works: [Problem, rounds: number, peerRounds?: number][] = [
    [{ width: 8 }, 20_001, 1001],
    [{ width: 8, closed: true }, 20_001],
    [{ width: 20 }, 101, 5],
    [{ width: 100 }, 21],
    [{ width: 200, closed: true }, 5],
  ];
  printTable(
    works.map(([problem, rounds, peerRounds]) => {
      const { width = 8 } = problem;
      const ours = medianMs(problem, rounds, (seed) => mixed(problem, seed).indices);
      const other = peerRounds && medianMs(problem, peerRounds, (seed) => knightstourFrom(seed % width ** 2, width));
      return {
        randomTour: titleOf(problem),
        ms: figure(ours),
        "knightstour, ms": other ? `${figure(other)} (${figure(other / ours)}x)` : "",
      };
    }),
  );
}

/** The rate is taken after this long, by when a long board has its pairings. */
const WARM_UP_MS = 3000;

function sampleAfresh(problem: Problem, warmUpMs: number): { first: number; rate: number; mb: number } {
  return runAfresh(`
    import { sampleBatches } from "knightwise";
    import { drain } from "${new URL("measure.js", import.meta.url)}";
    const problem = ${JSON.stringify(problem)};
    const batches = sampleBatches(problem, { seed: 1, reuse: true });
    function* during(ms) {
      const end = performance.now() + ms;
      do yield batches.next().value;
      while (performance.now() < end);
    }
    const seconds = (ms, started = performance.now()) => [drain(during(ms), problem), (performance.now() - started) / 1000];
    const [, first] = seconds(0);
    seconds(${warmUpMs});
    const [tours, time] = seconds(2000);
    console.log(JSON.stringify({ first, rate: tours / time, mb: process.resourceUsage().maxRSS / 1024 }));`);
}

/** No other program draws uniform tours, so the yardstick is one that only visits them in order. */
function printSampling(peers: readonly Peer[], long?: boolean): void {
  const peer = peers.find(({ work }) => work === CYCLES);
  const yardstick = peer && { ...peer, seconds: visitCycles(peer, { closed: true }, 10_000_000, 60)?.seconds ?? NaN };
  const works: [Problem, warmUpMs?: number][] = [
    [{ closed: true }],
    [{ width: 8, height: 10, closed: true }],
    [{ width: 6, height: 20, closed: true }],
    [{ width: 5, height: 100, closed: true }],
    ...(long ? ([[{}], [{ width: 5, height: 100 }, 10 * WARM_UP_MS]] as [Problem, number?][]) : []),
  ];
  printTable(
    works.map(([problem, warmUpMs = WARM_UP_MS]) => {
      const { first, rate, mb } = sampleAfresh(problem, warmUpMs);
      const row = {
        sampleBatches: titleOf(problem),
        "first tour, s": figure(first),
        "then, a second": figure(rate),
        "peak MB": figure(mb),
      };
      return yardstick
        ? { ...row, [`${yardstick.name}'s visits in a tour's time`]: figure(10_000_000 / yardstick.seconds / rate) }
        : row;
    }),
  );
  if (yardstick)
    console.log(`\n${yardstick.name} visits ${figure(10 / yardstick.seconds)} million closed tours of 8x8 a second.`);
}

/** The share of the tours that make each move. */
function sharesOf(tours: Iterable<Tour>, count: number, closed?: boolean): Map<number, number> {
  const shares = new Map<number, number>();
  for (const { indices } of tours) {
    for (let at = closed ? 0 : 1; at < indices.length; at++) {
      const [a, b] = [indices.at(at - 1) as number, indices[at]];
      const move = Math.min(a, b) * indices.length + Math.max(a, b);
      shares.set(move, (shares.get(move) ?? 0) + 1 / count);
    }
  }
  return shares;
}

function* bySeeds(problem: Problem, count: number): Generator<Tour> {
  for (let seed = 0; seed < count; seed++) yield mixed(problem, seed);
}

/** Two exact samples differ too, by chance, and that is given for comparison. */
function printBias(): void {
  const works: [Problem, count: number][] = [
    [{ closed: true }, 50_000],
    [{ width: 7 }, 50_000],
    [{ width: 6, height: 20, closed: true }, 5000],
    [{ width: 5, height: 100, closed: true }, 1000],
  ];
  printTable(
    works.map(([problem, count]) => {
      const [exact, again] = [1, 2].map((seed) =>
        sharesOf(sampleTours(problem, { seed, limit: count }), count, problem.closed),
      );
      function distance(shares: Map<number, number>): string {
        const gaps = Array.from(exact, ([move, share]) => 100 * Math.abs(share - (shares.get(move) ?? 0)));
        return `${figure(gaps.reduce((sum, gap) => sum + gap) / gaps.length)}, ${figure(Math.max(...gaps))}`;
      }
      return {
        "a move's share, against an exact sample": titleOf(problem),
        tours: figure(count),
        "randomTour: mean gap, worst, in points": distance(sharesOf(bySeeds(problem, count), count, problem.closed)),
        "another exact sample": distance(again),
      };
    }),
  );
}

export function run({ peers, long }: { peers: readonly Peer[]; long?: boolean }): void {
  printMixing();
  printSampling(peers, long);
  printBias();
}
