// Puzzles whose numbers are waypoints, puzzles under the rules of order, and what a hint tells a program.
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import * as k from "../../src/index.js";
import { forAll } from "../support/arbitraries.js";
import { ENGINES } from "../support/cases.js";
import { mixed } from "../support/mixed.js";
import { allTours, squaresOf } from "../support/reference.js";

const unmarked = mixed.filter(({ knight }) => !knight);

function expectSolved(puzzle, tour, engine) {
  expect(allTours(puzzle)).toEqual([tour.squares]);
  const solved = k.solvePuzzle(puzzle, { engine });
  expect([solved.status, solved.tour.squares]).toEqual(["unique", tour.squares]);
  for (const { square, step, squares, message } of solved.deductions) {
    expect(tour.squares[step - 1]).toBe(square);
    expect(squaresOf(puzzle).filter((other) => other !== square)).toEqual(expect.arrayContaining(squares));
    expect(message).not.toMatch(/undefined|NaN|, ,/);
  }
  return solved;
}

describe.each(ENGINES)("on %s", (engine) => {
  it("adds clues to any problem until one tour is left", () =>
    forAll(fc.tuple(unmarked, fc.constantFrom("easy", "medium", "hard", "expert")), 800, ([problem, difficulty]) => {
      const made = k.makePuzzle(problem, { engine, difficulty, seed: 1 });
      expect(made.status).toBe(allTours(problem).length > 0 ? "found" : "impossible");
      if (made.puzzle) expectSolved(made.puzzle, made.tour, engine);
    }));

  it("adds waypoints to any problem, with none to spare", () =>
    forAll(unmarked, 800, (problem) => {
      const { puzzle, tour, difficulty } = k.makePuzzle(problem, { engine, numbers: "through", seed: 1 });
      if (!puzzle) return expect(allTours(problem)).toEqual([]);
      expect(expectSolved(puzzle, tour, engine).difficulty).toBe(difficulty);
      expect(puzzle.through).toEqual(expect.arrayContaining(problem.through ?? []));
      for (const spared of puzzle.through.slice(1, -1).filter((square) => !problem.through?.includes(square)))
        expect(
          allTours({ ...puzzle, through: puzzle.through.filter((square) => square !== spared) }).length,
        ).toBeGreaterThan(1);
    }));

  it("solves a Hidato of 24x24", () => {
    const { cases } = JSON.parse(readFileSync(new URL("../field/expected.json", import.meta.url), "utf8"));
    const { means } = cases.find(({ file }) => file === "large-hidato.txt");
    expect(k.verifyTour(k.findTour(means, { engine }).tour, means).complete).toBe(true);
  });
});

it("makes a Zip of each level, which the sweep too counts as having one tour", async () => {
  const board = {
    width: 7,
    leaper: "wazir",
    forbid: [
      ["c3", "c4"],
      ["e5", "f5"],
    ],
  };
  const lengths = [];
  for (const difficulty of ["easy", "medium", undefined]) {
    const { puzzle, difficulty: level } = k.makePuzzle(board, { numbers: "through", difficulty, seed: "2027-01-04" });
    expect(puzzle).toMatchObject({ ...board, start: puzzle.through[0], end: puzzle.through.at(-1) });
    expect((await k.countTours(puzzle, { strategy: "sweep" })).directed).toBe(1n);
    if (difficulty) expect([level, k.solvePuzzle(puzzle).difficulty]).toEqual([difficulty, difficulty]);
    lengths.push(puzzle.through.length);
  }
  expect(lengths).toEqual(lengths.toSorted((a, b) => b - a));
});

it("gives the same tour of 2,500 squares on both engines", () => {
  const board = { width: 50, leaper: "wazir" };
  const { squares } = k.findTour(board).tour;
  const clues = Object.fromEntries(squares.map((square, at) => [square, at + 1]).filter((_, at) => at % 5 < 2));
  const [wasm, ts] = ENGINES.map((engine) => k.findTour({ ...board, clues }, { engine }).tour);
  expect(k.verifyTour(wasm, { ...board, clues }).complete).toBe(true);
  expect(wasm.squares).toEqual(ts.squares);
});

describe("a hint", () => {
  const firstHint = (puzzle) => k.solvePuzzle(puzzle).deductions[0];

  it("names its rule, and the squares that it rests on", () => {
    const clues = { a1: 1, c1: 3, a2: 6 };
    expect(firstHint({ width: 3, height: 2, leaper: "wazir", clues })).toMatchObject({
      square: "b1",
      step: 2,
      rule: "only-move",
      squares: ["a1", "c1"],
    });
  });

  it("keeps to the arrows and the waypoints", () => {
    const board = { width: 2, leaper: "wazir", start: "a1" };
    expect(firstHint({ ...board, oneWay: [["a2", "a1"]] }).message).toMatch(/^2 goes on b1, .*keeping to the arrows$/);
    expect(firstHint({ ...board, through: ["b1", "b2", "a2"] }).message).toMatch(
      /^step 2 goes on b1, .*order of the waypoints$/,
    );
  });

  it("never calls a step a number, which is what a waypoint shows", () => {
    const { puzzle, tour } = k.makePuzzle({ width: 5, leaper: "wazir" }, { numbers: "through", seed: 1 });
    const lacks = tour.squares.flatMap((square) =>
      tour.squares.map((_, at) => k.explainMistake(puzzle, square, at + 1)?.lack),
    );
    expect(lacks.join()).toMatch(/no step for/);
    expect(lacks.join()).not.toMatch(/number/);
  });

  it("adds up a magic line", () => {
    const { deductions } = k.solvePuzzle(
      k.makePuzzle({ width: 2, height: 4, leaper: "king", magic: "ranks" }, { seed: 2 }).puzzle,
    );
    expect(deductions.map(({ rule }) => rule)).toContain("line-sum");
  });
});
