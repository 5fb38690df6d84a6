// Proving the longest uncrossed paths and loops, and how near the search comes where it cannot prove.
import assert from "node:assert/strict";
import type { LongestPath, Problem } from "knightwise";
import type { Peer } from "./measure.js";
import { casesOf, figure, indexOf, medianOf, printTable, runAfresh, timePeers } from "./measure.js";

interface Case {
  readonly problem: Problem & { width: number };
  readonly uncrossed?: boolean;
  readonly squares: number;
}

/** Checks a knight's uncrossed path or loop without the library's help. */
function assertUncrossed(squares: readonly string[], { width, closed }: Case["problem"]): void {
  const points = squares.map((name) => [indexOf(name, width) % width, Math.floor(indexOf(name, width) / width)]);
  const moves = points.map((point, at) => [point, points[(at + 1) % points.length]]).slice(0, closed ? undefined : -1);
  const straddles = ([[ax, ay], [bx, by]]: number[][], other: number[][]): boolean =>
    other.reduce((product, [x, y]) => product * ((bx - ax) * (y - ay) - (by - ay) * (x - ax)), 1) < 0;
  assert.equal(new Set(squares).size, squares.length);
  for (const move of moves) {
    assert.equal(Math.abs((move[0][0] - move[1][0]) * (move[0][1] - move[1][1])), 2);
    assert.ok(!moves.some((other) => straddles(move, other) && straddles(other, move)));
  }
}

/** The first call in a new process is timed, so the time includes compiling the hot loops. */
function solve({ problem }: Case, timeoutMs: number): { result: LongestPath; seconds: number } {
  const run = runAfresh<ReturnType<typeof solve>>(`
    import { longestPath } from "knightwise";
    const started = performance.now();
    const result = longestPath(${JSON.stringify(problem)}, { uncrossed: true, timeoutMs: ${timeoutMs} });
    console.log(JSON.stringify({ result, seconds: (performance.now() - started) / 1000 }));`);
  assertUncrossed(run.result.squares, problem);
  return run;
}

const nameOf = ({ problem: { width, closed } }: Case): string => `${closed ? "loop" : "path"}-${width}x${width}`;

export function run({ peers, long }: { peers: readonly Peer[]; long?: boolean }): void {
  const seven = { problem: { width: 7, closed: true }, uncrossed: true, squares: 24 };
  const cases = [seven, ...casesOf<Case>("published-extremes")]
    .filter(({ problem, uncrossed }) => uncrossed && problem.width >= 7)
    .sort((a, b) => a.problem.width - b.problem.width || a.squares - b.squares);
  const isProved = ({ problem: { width, closed } }: Case): boolean => width <= (long && closed ? 9 : 8);
  printTable(
    cases.filter(isProved).map((known) => {
      const runs = Array.from({ length: known.problem.closed && known.problem.width === 7 ? 9 : 1 }, () => {
        const { result, seconds } = solve(known, Infinity);
        assert.deepEqual([result.squares.length, result.proven], [known.squares, true]);
        return { seconds, others: timePeers(peers, `uncrossed-${nameOf(known)}`, known.squares) };
      });
      const seconds = medianOf(runs.map((each) => each.seconds));
      const ratios = runs[0].others.map(({ name }, at) => {
        const theirs = medianOf(runs.map(({ others }) => others[at].seconds));
        return `${name}, ${figure(theirs)} (${figure(theirs / seconds)}x)`;
      });
      return { proved: nameOf(known), squares: known.squares, seconds: figure(seconds), peer: ratios.join("; ") };
    }),
  );
  if (!long) return;
  printTable(
    cases
      .filter((known) => !isProved(known))
      .map((known) => {
        const { squares, bound } = solve(known, 10_000).result;
        assert.ok(squares.length <= known.squares && known.squares <= bound);
        return { "in 10 s": nameOf(known), found: squares.length, bound, published: known.squares };
      }),
  );
}
