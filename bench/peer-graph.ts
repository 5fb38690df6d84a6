// Times a peer that visits the Hamiltonian cycles of a graph, on a graph whose cycles are a problem's drawings.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import type { Problem } from "knightwise";
import { legalMoves, squareName } from "knightwise";
import type { Peer } from "./measure.js";
import { timed } from "./measure.js";

/** Which vertices colour allows as a path's end. `given` is its other end, or -1. */
function endTest(neighbours: readonly number[][], given: number): (vertex: number) => boolean {
  const colours = new Map([[0, 0]]);
  for (const [vertex, colour] of colours) {
    for (const other of neighbours[vertex]) {
      if (colours.get(other) === colour) return () => true;
      colours.set(other, 1 - colour);
    }
  }
  const ones = [...colours.values()].reduce((sum, colour) => sum + colour);
  if (2 * ones !== colours.size) return (vertex) => colours.get(vertex) === Number(2 * ones > colours.size);
  return (vertex) => colours.get(vertex) !== colours.get(given);
}

/** A path's ends are joined through a vertex of their own, and a required edge gets a vertex in its middle. */
function edgesOf({
  closed,
  start,
  end,
  require = [],
  forbid = [],
  ...board
}: Problem): [size: number, edges: number[][]] {
  const { width = 8, height = width, holes = [] } = board;
  const squares = Array.from({ length: width * height }, (_, at) => squareName(at, { width, height })).filter(
    (square) => !holes.includes(square),
  );
  const isAmong = (moves: typeof require, a: string, b: string): boolean =>
    moves.some((move) => move.includes(a) && move.includes(b));
  const neighbours = squares.map((from) => legalMoves({ ...board, moves: [from] }).map((to) => squares.indexOf(to)));
  const edges: number[][] = [];
  let size = squares.length;
  function join(a: number, b: number, isRequired: boolean): void {
    if (isRequired) edges.push([a, size], [size++, b]);
    else edges.push([a, b]);
  }
  for (const [a, from] of squares.entries()) {
    for (const b of neighbours[a])
      if (a < b && !isAmong(forbid, from, squares[b])) join(a, b, isAmong(require, from, squares[b]));
  }
  const mayEnd = endTest(neighbours, squares.indexOf(start ?? end ?? ""));
  const dummy = closed ? -1 : size++;
  for (const [at, square] of closed ? [] : squares.entries()) {
    const isGiven = square === start || square === end;
    if (isGiven || (!(start && end) && mayEnd(at))) join(dummy, at, isGiven);
  }
  return [size, edges];
}

const STOPPED = 124;

export const CYCLES = "cycles";

/**
 * The peer's input is a line with the numbers of vertices and edges, and then a line for each edge. It stops after
 * $TOURS cycles, and prints how many it visited, before the word "solution". Undefined if it needs over `seconds`.
 */
export function visitCycles(
  { name, command }: Peer,
  problem: Problem,
  limit: number,
  seconds: number,
): { tours: number; seconds: number } | undefined {
  const [size, edges] = edgesOf(problem);
  const input = [[size, edges.length], ...edges].map((line) => `${line.join(" ")}\n`).join("");
  const env = { ...process.env, TOURS: String(limit) };
  const run = timed(() =>
    spawnSync(`timeout ${seconds} ${command} 2>&1`, { shell: true, input, env, encoding: "utf8" }),
  );
  if (run.result.status === STOPPED) return undefined;
  const [, tours] = /(\d+) solution/.exec(run.result.stdout) ?? [];
  assert.ok(tours, `${name} did not print how many cycles it visited`);
  return { tours: Number(tours), seconds: run.seconds };
}

/** What starting the peer costs, which is no part of its work: the best of a few runs on a triangle. */
export function startingSeconds(peer: Peer): number {
  const triangle: Problem = { width: 2, leaper: "king", holes: ["a1"], closed: true };
  return Math.min(...Array.from({ length: 9 }, () => visitCycles(peer, triangle, 1, 10)?.seconds ?? 0));
}
