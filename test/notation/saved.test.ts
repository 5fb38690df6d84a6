// What is printed of a problem reads back as that problem.
import fc from "fast-check";
import { expect, it } from "vitest";
import { numberedBoard } from "../../src/cli/numbered.js";
import { findTour, formatPosition, makePuzzle, parsePosition } from "../../src/index.js";
import { readPositions } from "../../src/notation/parse.js";
import { goalsOf } from "../../src/notation/rules-line.js";
import { checkProblem } from "../../src/problem/check.js";
import { givensOf } from "../../src/rules/clues/clues.js";
import { boards, forAll, otherBoards, symmetricBoards, withConstraints } from "../support/arbitraries.js";
import { refusal } from "../support/cases.js";
import { knightwise } from "../support/cli.js";

function meaning(problem) {
  const checked = checkProblem(problem);
  const { width, height, holes, leaper, surface, links } = checked.grid;
  const board = { width, height, holes, leaps: leaper.leaps, surface, links: links.edges };
  return { ...board, ...goalsOf(checked), end: undefined, givens: givensOf(checked) };
}

const printed = (problem, tour) => [...numberedBoard(problem, tour)].join("");

it("reads back any puzzle, and its solution", () => {
  const strips = fc.constantFrom({ width: 9, height: 1, leaper: "wazir" }, { width: 1, height: 16, leaper: "king" });
  const anyBoard = fc.oneof(otherBoards(2000), symmetricBoards(2000), withConstraints(boards(20, 5)), strips);
  return forAll(fc.tuple(anyBoard, fc.boolean(), fc.nat()), 600, ([board, closed, seed]) => {
    const { puzzle, tour } = makePuzzle({ closed, ...board }, { seed, difficulty: "easy" });
    fc.pre(tour !== undefined);
    const isSolved = givensOf(checkProblem(puzzle)).length === tour.indices.length;
    for (const text of [
      printed(puzzle),
      formatPosition(puzzle, "json"),
      ...(isSolved ? [] : [formatPosition(puzzle, "grid")]),
    ])
      expect(meaning(parsePosition(text)), text).toEqual(meaning(puzzle));
    const text = `${printed(puzzle, tour)}\n\n${formatPosition(tour, "list")}\n`;
    expect(meaning(parsePosition(text)), text).toEqual(meaning({ ...puzzle, moves: tour.squares }));
  });
});

it("gives each of several puzzles its own rules", () => {
  const problems = [
    { width: 4, leaper: "king" },
    { width: 5 },
    { width: 3, height: 2, leaper: "king", closed: true },
    { width: 4, height: 3 },
  ];
  const puzzles = problems.map((problem) => makePuzzle(problem, { seed: 1, difficulty: "expert" }).puzzle);
  for (const between of ["\n", "\n\n"]) {
    const reads = [...readPositions(puzzles.map((puzzle) => printed(puzzle)).join(between), {}, {})];
    expect(reads.map(({ problem }) => problem)).toMatchObject(problems);
    expect(reads.map(({ grid }) => grid.leaper.name)).toEqual(["king", "knight", "king", "knight"]);
  }
});

it("takes rules above the first position as headings", () => {
  const text = "Rules: --leaper king\n1 . .\n. . 6\n\n1 . .\n. 6 .\nRules: --leaper wazir\n1 . .\n. . 6";
  expect(Array.from(readPositions(text, {}, {}), ({ grid }) => grid.leaper.name)).toEqual(["king", "king", "wazir"]);
});

it.each(["RULES: --LEAPER KING --CLOSED", "Rules: –leaper=king –closed", '"Rules:","--leaper","king","--closed",,'])(
  "reads the rules %j",
  (rules) => {
    expect(parsePosition(`a1 b2\n${rules}`)).toMatchObject({ leaper: "king", closed: true });
  },
);

it.each([
  ["Rules: --leaper kng", {}, "bad-notation", /line 2: "kng" is not what --leaper takes/],
  ["Rules: --clsoed", {}, "bad-notation", /"--clsoed" is not a rule/],
  ["Rules: --closed no", {}, "bad-notation", /"no"/],
  ["Rules: --end a2 --end b1", {}, "bad-notation", /--end already/],
  ["Rules: --leaper king", { leaper: "knight" }, "bad-board", /"king", but "knight"/],
])("refuses %j", (rules, board, code, message) => {
  expect(() => parsePosition(`a1\n${rules}`, board)).toThrow(refusal(code, message));
});

it("skips rules that are words", () => {
  expect(parsePosition("Rules: visit each square once\na1")).toEqual({ width: 8, height: 8, moves: ["a1"] });
});

it("keeps a finished tour's grid a plain table", () => {
  expect(formatPosition(findTour({ width: 3, leaper: "king" }).tour, "grid")).toMatch(/^[\d\s]+$/);
});

it("solves a saved puzzle, and checks saved tours, with no flag", async () => {
  const flags = "--board 4 --leaper king --closed --forbid a1-b2";
  const puzzle = (await knightwise(`puzzle ${flags} --seed 1`)).stdout;
  expect(puzzle).toMatch(/ d\nRules: --leaper king --closed --forbid a1-b2\n$/);
  const solved = await knightwise("puzzle", puzzle);
  expect(solved).toMatchObject({ status: 0, stdout: expect.stringContaining("One solution") });
  const tours = [await knightwise(`tour ${flags}`), await knightwise("tour --board 5")].map(({ stdout }) => stdout);
  expect((await knightwise("check", tours.join("") + solved.stdout)).stderr).toContain("3 of 3 passed");
  expect((await knightwise("hint --review", tours[0])).status).toBe(0);
});

it("converts a position with its rules, or not at all", async () => {
  const text = "a1 b3\nRules: --closed --end c2";
  expect(JSON.parse((await knightwise("check --format json", text)).stdout)).toMatchObject({ closed: true, end: "c2" });
  expect(await knightwise("check --format pgn", text)).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining("cannot hold --end and --closed"),
  });
});
