// Proving puzzles unique, making them, and counting under clues.
import assert from "node:assert/strict";
import type { Difficulty, Problem } from "knightwise";
import { countTours, enumerateTours, makePuzzle, solvePuzzle } from "knightwise";
import type { Peer } from "./measure.js";
import { askPeer, casesOf, ENGINES, figure, meanOf, medianOf, printTable, timed } from "./measure.js";

interface Case {
  readonly problem: Problem;
  readonly solution: string;
}

const ROUNDS = 21;

export function proofMs({ problem, solution }: Case, engine: (typeof ENGINES)[number]): number {
  const times = Array.from({ length: ROUNDS }, () => {
    const { result, seconds } = timed(() =>
      Array.from(enumerateTours(problem, { engine }), ({ squares }) => squares.join(" ")),
    );
    assert.deepEqual(result, [solution]);
    return 1000 * seconds;
  });
  return medianOf(times);
}

/** The peer must find one solution of each problem. */
export const peerMs = (peer: Peer, cases: readonly Case[]): number[] =>
  askPeer(
    peer,
    cases.map(({ problem }) => JSON.stringify(problem)),
    cases.map(() => 1),
  );

function printProofs(peers: readonly Peer[]): void {
  const peer = peers.find(({ work }) => work === "puzzles");
  printTable(
    [6, 7, 8, 10].map((width) => {
      const cases = casesOf<Case>("puzzles").filter(({ problem }) => problem.width === width);
      const other = peer && meanOf(peerMs(peer, cases));
      const cells = ENGINES.map((engine) => {
        const ms = meanOf(cases.map((each) => proofMs(each, engine)));
        return [engine, figure(ms) + (other ? ` (${figure(other / ms)}x)` : "")];
      });
      return {
        "proved unique, mean ms": `${cases.length} of ${width}x${width}`,
        ...Object.fromEntries(cells),
        ...(other && { [peer.name]: figure(other) }),
      };
    }),
  );
}

function printMaking(): void {
  const levels: Difficulty[] = ["easy", "medium", "hard", "expert"];
  const rowOf = (width: number, difficulty: Difficulty): object => {
    const runs = Array.from({ length: ROUNDS }, (_, seed) => {
      const { result, seconds } = timed(() => makePuzzle({ width }, { difficulty, seed }));
      assert.ok(result.status === "found" && result.difficulty === difficulty);
      const solved = solvePuzzle(result.puzzle);
      assert.ok(solved.status === "unique" && solved.difficulty === difficulty);
      return { ms: 1000 * seconds, clues: Object.keys(result.puzzle.clues as object).length };
    });
    const times = runs.map(({ ms }) => ms);
    const clues = medianOf(runs.map((each) => each.clues));
    return {
      makePuzzle: `${difficulty} ${width}x${width}`,
      "median ms": figure(medianOf(times)),
      "worst ms": figure(Math.max(...times)),
      "median clues": clues,
    };
  };
  printTable([8, 10].flatMap((width) => levels.map((difficulty) => rowOf(width, difficulty))));
}

export async function run({ peers }: { peers: readonly Peer[] }): Promise<void> {
  printProofs(peers);
  printMaking();
  const clues = { a8: 1, b8: 4, c8: 9, d8: 16, e8: 25, f8: 36, g8: 49, h8: 64 };
  const rows = [];
  for (const engine of ENGINES) {
    const started = performance.now();
    assert.equal((await countTours({ clues }, { engine })).directed, 41_366n);
    rows.push({ "Knuth's 41,366": engine, seconds: figure((performance.now() - started) / 1000) });
  }
  printTable(rows);
}
