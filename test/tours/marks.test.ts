// Shards fit together only if every thread and machine finds the same marks, whatever it has worked on before.
import { expect, it } from "vitest";
import { hardBoard } from "../../bench/hard-boards.js";
import { countTours, findTour } from "../../src/index.js";
import { toInstance } from "../../src/problem/check.js";
import { Budget } from "../../src/runtime/budget.js";
import { compareMarks } from "../../src/solvers/marks.js";
import { ANY_LISTER } from "../../src/tours/listers.js";
import { IS_LONG } from "../support/depth.js";
import { countListed } from "../support/listing.js";

function expectSteadyMarks(problem, request, count) {
  const fresh = () => ANY_LISTER.split(toInstance(problem), request)[Symbol.iterator]().next().value;
  const shares = Array.from({ length: count - 1 }, (_, at) => (at + 1) / count);
  const used = fresh();
  const marks = shares.map((share) => used.markAt(share, new Budget()));
  expect(marks).toEqual(marks.toSorted(compareMarks));
  expect(shares.map((share) => fresh().markAt(share, new Budget()))).toEqual(marks);
}

// biome-ignore format: a problem a line
it.each([
  { width: 6, clues: { a1: 1, d4: 11, f5: 30 } },
  { width: 6, closed: true, clues: { c3: 30, e2: 11 } },
  { width: 4, leaper: "king", clues: { b2: 15, c3: 4, a4: 9 } },
  { width: 6, height: 8, closed: true, symmetry: "half-turn", clues: { a1: 1, d4: 11 } },
  { width: 4, height: 5, surface: "cylinder", start: "a1", end: "b1", links: [["a2", "d5"]] },
  { width: 6, closed: true },
  { width: 3, height: 23, leaper: "wazir", links: [["a11", "b12"]], closed: true },
])("has steady marks for %j, and shards that add up", async (problem) => {
  expectSteadyMarks(problem, {}, 24);
  const { directed } = await countTours(problem);
  expect(directed).toBeGreaterThan(0n);
  for (const count of IS_LONG ? [2, 5, 50] : [2]) {
    const sizes = Array.from({ length: count }, (_, index) => countListed(problem, { shard: { index, count } }));
    expect(sizes.reduce((sum, size) => sum + size)).toBe(Number(directed));
  }
});

it.each(["auto", "search"])("has steady marks on hard boards, with the strategy %s", (strategy) => {
  const boards = Array.from({ length: IS_LONG ? 40 : 4 }, (_, seed) => hardBoard(seed, 24));
  const solvable = boards.filter((board) => findTour(board).status === "found");
  expect(solvable.length).toBeGreaterThan(0);
  for (const board of solvable) expectSteadyMarks(board, { strategy }, IS_LONG ? 24 : 6);
});
