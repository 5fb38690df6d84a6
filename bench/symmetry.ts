// Symmetric tours beside Knuth's SHAM, and what the tables cost beside one count.
import assert from "node:assert/strict";
import type { Problem } from "knightwise";
import { findTour, measureTour, verifyTour } from "knightwise";
import { inBatches } from "./listing-works.js";
import type { Peer } from "./measure.js";
import { casesOf, ENGINES, figure, medianOf, printTable, published, runAfresh, timed, timePeers } from "./measure.js";

const ROUNDS = 3;
const median = (measure: () => number, rounds = ROUNDS): number => medianOf(Array.from({ length: rounds }, measure));

const figuresOf = (problem: Problem): Record<string, string> =>
  casesOf<Record<string, string>>("symmetry").find(
    (each) => JSON.stringify(each.problem) === JSON.stringify(problem),
  ) ?? {};

function printListing(peers: readonly Peer[]): void {
  const problem: Problem = { closed: true, symmetry: "half-turn" };
  const tours = Number(figuresOf(problem).undirected);
  const peer = peers.find(({ work }) => work === "half-turn-8x8");
  const other = peer && median(() => timePeers([peer], peer.work, tours)[0].seconds);
  const cells = ENGINES.map((engine) => {
    const seconds = median(() => timed(() => assert.equal(inBatches(problem, { engine }), tours)).seconds);
    return [engine, figure(seconds) + (other ? ` (${figure(other / seconds)}x)` : "")];
  });
  printTable([
    {
      seconds: "list half-turn-8x8",
      ...Object.fromEntries(cells),
      peer: other ? `${peer.name}, ${figure(other)}` : "",
    },
  ]);
}

/** Evaluates an expression in a fresh process, on one thread. */
function runCount(expression: string, problem: Problem): { count: string; seconds: number } {
  return runAfresh(`
    import * as k from "knightwise";
    const [problem, one] = [${JSON.stringify(problem)}, { threads: 1 }];
    const started = performance.now();
    const count = String(${expression});
    console.log(JSON.stringify({ count, seconds: (performance.now() - started) / 1000 }));`);
}

/** The seconds that an expression takes. It must come to `answer`. */
function timeCount(expression: string, problem: Problem, answer: string | undefined): number {
  const { count, seconds } = runCount(expression, problem);
  assert.equal(count, answer);
  return seconds;
}

const COUNT = "(await k.countTours(problem, one)).undirected";
const DISTINCT = "(await k.countTours(problem, { ...one, upToSymmetry: true })).distinct";
const LAST_TERM = "(await k.countEveryHeight(problem, one)).at(-1).undirected";
/** Each directed tour makes as many moves as there are squares, or one fewer. */
const OVER_MOVES = `(await k.countEveryMove(problem, one)).reduce((sum, { count }) => sum + count, 0n)
  / BigInt(2 * (problem.width * problem.height - !problem.closed))`;

function printClasses(long?: boolean): void {
  const quarter: Problem = { width: 10, closed: true, symmetry: "quarter-turn" };
  const rows = [
    {
      distinct: "quarter-turn 10x10",
      seconds: figure(median(() => timeCount(DISTINCT, quarter, figuresOf(quarter).distinct))),
    },
  ];
  if (long) {
    const plain = timeCount(COUNT, { closed: true }, published({ width: 8, height: 8, closed: true }));
    const seconds = timeCount(DISTINCT, { closed: true }, figuresOf({ closed: true }).distinct);
    rows.push({ distinct: "closed 8x8", seconds: `${figure(seconds)} (${figure(seconds / plain)} counts)` });
  }
  printTable(rows);
}

function printTables(long?: boolean): void {
  const boards: [number, number, boolean][] = [
    [5, 40, true],
    [6, 19, true],
    [7, 8, true],
    [5, 17, false],
    [6, 8, false],
  ];
  if (long) boards.push([5, 400, true], [5, 800, true]);
  printTable(
    boards.map(([width, height, closed]) => {
      const problem = { width, height, closed };
      const answer = published(problem) ?? runCount(COUNT, problem).count;
      const [count, moves, heights] = [COUNT, OVER_MOVES, LAST_TERM].map((expression) =>
        median(() => timeCount(expression, problem, answer)),
      );
      return {
        board: `${closed ? "closed" : "open"} ${width}x${height}`,
        "one count, seconds": figure(count),
        "every move, in counts": figure(moves / count),
        "every height, in counts": figure(heights / count),
      };
    }),
  );
}

function printFinding(long?: boolean): void {
  const sides = long
    ? Array.from({ length: 100 }, (_, at) => at + 1).filter((side) => side < 15 || side % 7 < 2 || side > 97)
    : [5, 6, 8, 30, 99, 100];
  printTable(
    (["half-turn", "quarter-turn", "mirror"] as const).map((symmetry) => {
      const problems = sides.flatMap((width) =>
        sides.flatMap((height) => [false, true].map((closed) => ({ width, height, closed, symmetry }))),
      );
      const runs = problems.map((problem) => {
        const { result, seconds } = timed(() => findTour(problem));
        if (result.status === "found") {
          assert.ok(verifyTour(result.tour, problem).complete);
          assert.notEqual(measureTour(result.tour, { closed: problem.closed }).symmetry, "none");
        }
        return { status: result.status, ms: 1000 * seconds };
      });
      const counts = ["found", "impossible", "unknown"].map((verdict) => [
        verdict,
        runs.filter(({ status }) => status === verdict).length,
      ]);
      return {
        findTour: symmetry,
        ...Object.fromEntries(counts),
        "worst ms": figure(Math.max(...runs.map(({ ms }) => ms))),
      };
    }),
  );
}

export function run({ peers, long }: { peers: readonly Peer[]; long?: boolean }): void {
  printListing(peers);
  printFinding(long);
  printTables(long);
  printClasses(long);
}
