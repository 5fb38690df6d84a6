import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { countEveryHeight, countEveryMove, countTours, enumerateTours } from "../../src/index.js";
import { boards, forAll, otherBoards } from "../support/arbitraries.js";
import { ENGINES, publishedCounts } from "../support/cases.js";
import { tallyOf } from "../support/census.js";
import { knightwise } from "../support/cli.js";
import { allTours, drawingOf, squaresOf } from "../support/reference.js";

describe.each(ENGINES)("on %s", (engine) => {
  it("every height has the tours of the board cut off there", () => {
    const flat = otherBoards(3000).map((board) => ({
      ...board,
      links: [],
      surface: board.surface === "plane" ? "plane" : "cylinder",
    }));
    return forAll(fc.tuple(fc.oneof(boards(18), flat), fc.boolean()), 200, async ([board, closed]) => {
      for (const { height, directed } of await countEveryHeight({ ...board, closed }, { engine })) {
        const own = { ...board, height, closed };
        expect(Number(directed)).toBe(squaresOf(own).length > 0 ? allTours(own).length : 0);
      }
    });
  });

  it.each([
    [3, 46, true],
    [5, 20, true],
    [3, 29, false],
    [4, 12, false],
    [5, 7, false],
  ])("the sequence %i wide, up to %i, is the published one", async (width, height, closed) => {
    const rows = await countEveryHeight({ width, height, closed }, { engine });
    const figures = publishedCounts.filter(
      ({ problem }) => problem.width === width && problem.closed === closed && problem.height <= height,
    );
    expect(figures.length).toBeGreaterThan(2);
    expect(figures.map(({ problem }) => rows[problem.height - 1].undirected)).toEqual(
      figures.map(({ count }) => count),
    );
  });

  it.each([
    { width: 3, height: 14, closed: true },
    { width: 5 },
    { width: 6, closed: true, moves: ["c3", "e4"] },
    { width: 6, closed: true, symmetry: "half-turn" },
    { width: 5, height: 16, leaper: "zebra", closed: true },
  ])("every move of %j is made by as many tours as are listed with it", async (problem) => {
    const made = Array.from(enumerateTours(problem, { engine }), ({ squares }) =>
      drawingOf(squares, problem.closed).split(" "),
    );
    const rows = await countEveryMove(problem, { engine, strategy: "sweep" });
    const used = rows.filter(({ count }) => count > 0n).map(({ move, count }) => [drawingOf(move), count]);
    expect(Object.fromEntries(used)).toEqual(tallyOf(made.flat(), String));
  });
});

it("counts a move's tours past 2^64 as a count that requires it does", async () => {
  const problem = { width: 5, height: 24, closed: true };
  const { move, count } = (await countEveryMove(problem))[100];
  expect(count).toBe((await countTours({ ...problem, require: [move] })).directed);
  expect(count).toBeGreaterThan(2n ** 64n);
});

it.each([
  { width: 3, height: 400, closed: true },
  { width: 4, height: 100 },
])("counts of hundreds of bits add up over the moves of %j, and agree on both engines", async (problem) => {
  const [rows, ...others] = await Promise.all(ENGINES.map((engine) => countEveryMove(problem, { engine })));
  const { directed } = await countTours(problem);
  const moves = BigInt(problem.width * problem.height - (problem.closed ? 0 : 1));
  expect(directed).toBeGreaterThan(2n ** 200n);
  expect(rows.reduce((sum, { count }) => sum + count, 0n)).toBe(directed * moves);
  expect(others).toEqual([rows]);
});

it.each([
  { start: "a1" },
  { links: [["a1", "a2"]] },
  { symmetry: "mirror" },
  { clues: { a1: 1 } },
  { surface: "torus" },
])("a sequence refuses %j", (field) =>
  expect(countEveryHeight({ width: 3, ...field })).rejects.toThrow(Object.keys(field)[0]),
);

it("prints the tables on the command line", async () => {
  expect((await knightwise("count --board 6x6 --closed --up-to-symmetry")).stdout).toMatch(/\n1,245 distinct\n$/);
  expect((await knightwise("count --board 3x4 --sequence --format b-file")).stdout).toBe("1 0\n2 0\n3 0\n4 8\n");
  expect((await knightwise("count --board 3x4 --by move --format csv")).stdout).toMatch(/^move,directed\na1-c2,12\n/);
  expect((await knightwise("count --board 3x4 --by move --format svg")).stdout).toMatch(/^<svg/);
  expect((await knightwise("count --board 3x4 --format svg")).status).toBe(2);
});
