import fc from "fast-check";
import { describe, expect, it } from "vitest";
import * as k from "../../src/index.js";
import { toInstance } from "../../src/problem/check.js";
import { Budget } from "../../src/runtime/budget.js";
import { Random } from "../../src/runtime/random.js";
import { renumbered } from "../../src/solvers/random/renumber.js";
import { walkOf } from "../../src/solvers/random/walk.js";
import { findAny } from "../../src/tours/finders.js";
import {
  boards,
  forAll,
  otherBoards,
  problems,
  symmetricBoards,
  withClues,
  withConstraints,
} from "../support/arbitraries.js";
import { refusal } from "../support/cases.js";
import { knightwise } from "../support/cli.js";
import { IS_LONG, share } from "../support/depth.js";
import { assertMeets } from "../support/large.js";
import { allTours, drawingOf } from "../support/reference.js";
import { countsAmong, expectFit } from "../support/statistics.js";
import { expectKnuthsShares, keysOf, SMALL } from "../support/uniform.js";

const bySeeds = (problem, count) => Array.from({ length: count }, (_, seed) => k.randomTour(problem, { seed }).tour);
const namesOf = (problem, indices) => String(Array.from(indices, (index) => k.squareName(index, problem)));

/** Each move is made as often as the exact counts say: none is far out, and their errors are of the usual size. */
async function expectCountedMoves(problem, tours) {
  const total = Number((await k.countTours(problem)).directed);
  const made = new Map();
  for (const { squares } of tours) {
    for (let at = Number(!problem.closed); at < squares.length; at++) {
      const move = String([squares.at(at - 1), squares[at]].sort());
      made.set(move, (made.get(move) ?? 0) + 1);
    }
  }
  const errors = (await k.countEveryMove(problem)).flatMap(({ move, count }) => {
    const mean = (tours.length * Number(count)) / total;
    const variance = mean * (1 - mean / tours.length);
    return variance < 5 ? [] : ((made.get(String(move.toSorted())) ?? 0) - mean) ** 2 / variance;
  });
  expect(Math.max(...errors)).toBeLessThan(4.5 ** 2);
  expect(errors.reduce((sum, error) => sum + error) / errors.length).toBeLessThan(2);
}

describe("the worms alone", () => {
  const anyBoard = fc.oneof(boards(16), otherBoards(2000), symmetricBoards(2000));

  it("give every tour of any problem, and each as often", () =>
    forAll(withConstraints(problems(anyBoard)), 1500, (problem) => {
      const tours = allTours(problem);
      const [all, drawings] = [tours.map(String), new Set(tours.map((tour) => drawingOf(tour, problem.closed)))];
      const instance = toInstance(problem);
      // A board this small is always listed, and its quotient is not folded.
      if (drawings.size < 2 || all.length > (IS_LONG ? 40 : 12) || instance.whole.vertexCount <= 8) return;
      const walk = walkOf(instance, findAny, {}, new Random(1), new Budget());
      const counts = countsAmong(
        all,
        Array.from({ length: 15 * all.length }, () => namesOf(problem, walk(IS_LONG ? Infinity : 10))),
      );
      expect(Math.min(...counts)).toBeGreaterThan(0);
      expectFit(counts);
    }));
});

it("renumbers a tour into each that meets its clues, and each as often", () => {
  const board = { width: 4, leaper: "king" };
  const { squares } = k.findTour(board).tour;
  const problem = { ...board, clues: Object.fromEntries([1, 4, 8, 12, 16].map((step) => [squares[step - 1], step])) };
  const [instance, all] = [toInstance(problem), keysOf(k.enumerateTours(problem))];
  const [first, random] = [k.findTour(problem).tour.indices, new Random(1)];
  const tours = Array.from({ length: (IS_LONG ? 50 : 5) * all.length }, () =>
    renumbered(instance, first, {}, random, new Budget()),
  );
  expectFit(
    countsAmong(
      all,
      tours.map((tour) => namesOf(problem, tour)),
    ),
  );
});

describe("randomTour", () => {
  it("gives a tour of the problem, or says why there is none", () =>
    forAll(withConstraints(problems(boards(16))), 900, (problem) => {
      const tours = allTours(problem);
      const result = k.randomTour(problem, { seed: 1 });
      if (tours.length > 0) expect(tours).toContainEqual(result.tour?.squares);
      else expect(result.status).toBe("impossible");
    }));

  it.each(SMALL.slice(1))("is as good as uniform over the tours of %j", (problem) => {
    const all = keysOf(k.enumerateTours(problem));
    expectFit(countsAmong(all, keysOf(bySeeds(problem, (IS_LONG ? 50 : 5) * all.length))));
  });

  it("reaches all 1,728 tours of 5x5, and seldom repeats one of 6x6", () => {
    const unseen = new Set(keysOf(k.enumerateTours({ width: 5 })));
    for (let seed = 0; unseen.size > 0 && seed < 40_000; seed++)
      unseen.delete(String(k.randomTour({ width: 5 }, { seed }).tour.squares));
    expect(unseen.size).toBe(0);
    expect(new Set(keysOf(bySeeds({ width: 6 }, share(20_000)))).size).toBeGreaterThan(share(19_800));
  });

  it("agrees with Knuth's counts on closed 8x8", () => {
    expectKnuthsShares(bySeeds({ closed: true }, IS_LONG ? 200_000 : 2000));
  });

  it("gives one with any fields", () =>
    forAll(withClues(problems(fc.oneof(otherBoards(2000), symmetricBoards(2000)))), 500, (problem) => {
      const [tours, result] = [allTours(problem), k.randomTour(problem, { seed: 1 })];
      if (tours.length > 0) expect(tours).toContainEqual(result.tour?.squares);
      else expect(result.status).toBe("impossible");
    }));

  it("reaches every completion of a position", () => {
    const late = bySeeds({}, share(30)).map(({ squares }) => ({ moves: squares.slice(0, 40) }));
    for (const problem of [{ width: 3, height: 4, moves: ["b4", "a2"] }, ...late]) {
      const all = keysOf(k.enumerateTours(problem));
      expect(new Set(keysOf(bySeeds(problem, 12 * all.length)))).toEqual(new Set(all));
    }
  });

  // biome-ignore format: a problem a line, with the tours to draw in the long suite
  it.each([
    [{ width: 3, height: 22, surface: "cylinder", closed: true }, 2000],
    [{ width: 4, height: 24, start: "a1" }, 2000],
    [{ width: 10, leaper: "wazir", closed: true }, 2000],
    [{ width: 6, height: 7, leaper: "king", start: "c3", end: "d3", require: [["a1", "b2"]] }, 3000],
    [{ width: 6, height: 12, leaper: "wazir", closed: true, symmetry: "mirror" }, 1000],
    [{ width: 6, height: 8, leaper: "king", closed: true, symmetry: "mirror" }, 1000],
    [{ width: 6, height: 9, closed: true, symmetry: "half-turn" }, 2000],
    [{ width: 7, symmetry: "half-turn" }, 2000],
    [{ width: 6, leaper: "wazir", clues: { c3: 12 } }, 2000],
    [{ width: 6, clues: { d4: 11, a1: 1 }, end: "f1" }, 1000],
  ])("makes each move of %j as often as the counts say", (problem, count) => expectCountedMoves(problem, bySeeds(problem, share(count))));

  it("makes 23 moves that keep their colour on the closed 9x9 torus", () => {
    // By symmetry every move is as likely, and 92 of the 324 keep their colour.
    const tours = bySeeds({ width: 9, surface: "torus", closed: true }, 300);
    const kept = tours.flatMap(({ indices }) =>
      [...indices].filter((square, at) => (square + indices.at(at - 1)) % 2 === 0),
    );
    expect(Math.abs(kept.length / tours.length - (81 * 92) / 324)).toBeLessThan(0.7);
  });

  it("picks evenly among the few tours that clues leave", () => {
    const problem = { width: 5, clues: { c3: 5, a1: 23 } };
    const all = keysOf(k.enumerateTours(problem));
    expectFit(countsAmong(all, keysOf(bySeeds(problem, 30 * all.length))));
  });

  it.each([
    { width: 100, closed: true },
    { width: 4, height: IS_LONG ? 150 : 60, start: "a1" },
    { width: 3, height: IS_LONG ? 2000 : 500 },
    { width: 31, holes: ["e5", "m20"], start: "c3", end: "y21", require: [["k10", "l12"]], forbid: [["d4", "f5"]] },
  ])("mixes every part of %j", (problem) => {
    const tours = bySeeds(problem, 2).map(({ indices }) => indices);
    for (const tour of tours) assertMeets(tour, problem);
    const movesOf = (tour) => Array.from(tour.subarray(1), (square, at) => [square, tour[at]].sort().join());
    const other = new Set(movesOf(tours[1]));
    const shared = movesOf(tours[0]).filter((move) => other.has(move)).length;
    expect(shared / other.size).toBeLessThan(problem.width < 5 ? 0.8 : 0.4);
  });

  it("repeats for a seed, differs without one, and has a limit", async () => {
    expect(k.randomTour({}, { seed: 7, engine: "ts" })).toEqual(k.randomTour({}, { seed: 7 }));
    expect(k.randomTour().tour.squares).not.toEqual(k.randomTour().tour.squares);
    expect(k.randomTour({ start: "a1", end: "h8" }).reason.code).toBe("colour");
    expect(() => k.randomTour({ width: 201 })).toThrow(refusal("too-large", /at most 40,000/));
    expect((await knightwise("tour --random --seed 7 --format list")).stdout.trim()).toBe(
      k.randomTour({}, { seed: 7 }).tour.squares.join(" "),
    );
  });
});

it("gives each axis of a mirror its share, however long its first tour takes to find", () => {
  function findSlowly(instance, options, budget) {
    for (let steps = 0; steps < 30_000; steps++) if (budget.isSpent()) return "unknown";
    return findAny(instance, options, budget);
  }
  const problem = { width: 3, height: 4, leaper: "king", symmetry: "mirror" };
  const walk = walkOf(toInstance(problem), findSlowly, {}, new Random(1), new Budget());
  const endsOf = (tour) => String([tour[0], tour.at(-1)].sort());
  const ends = [...k.enumerateTours(problem)].map(({ indices }) => endsOf(indices));
  expect(new Set(Array.from({ length: 1000 }, () => endsOf(walk())))).toEqual(new Set(ends));
});
