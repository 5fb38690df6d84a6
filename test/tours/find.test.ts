import { describe, expect, it } from "vitest";
import { findTour, solveEveryStart, verifyTour } from "../../src/index.js";
import { toInstance } from "../../src/problem/check.js";
import { Budget } from "../../src/runtime/budget.js";
import { findReason } from "../../src/solvers/certificates/certify.js";
import { boards, forAll, problems } from "../support/arbitraries.js";
import { casesOf, ENGINES } from "../support/cases.js";
import { allTours, isKnightMove, squaresOf } from "../support/reference.js";

function expectTour(result, board, start, end) {
  expect(result.status).toBe("found");
  const { squares } = result.tour;
  expect(squares.toSorted()).toEqual(squaresOf(board).sort());
  expect(squares.every((square, at) => at === 0 || isKnightMove(squares[at - 1], square))).toBe(true);
  expect([squares[0], squares.at(-1)]).toEqual([start ?? squares[0], end ?? squares.at(-1)]);
}

const colourOf = (square) => (square.charCodeAt(0) + Number(square[1])) % 2;

describe.each(ENGINES)("findTour on %s", (engine) => {
  it.each([6, 8])("finds a tour from each square of a side of %i", (width) => {
    for (const start of squaresOf({ width })) expectTour(findTour({ width, start }, { engine }), { width }, start);
  });

  it("joins any two squares of the chessboard exactly when their colours differ", () => {
    for (const start of squaresOf({})) {
      for (const end of squaresOf({})) {
        const result = findTour({ start, end }, { engine });
        if (colourOf(start) !== colourOf(end)) expectTour(result, {}, start, end);
        else expect(result.reason.code).toBe(start === end ? "ends" : "colour");
      }
    }
  });

  it.each([
    [{ start: "a1", end: "h8" }, "colour", ["a1", "h8"]],
    [{ width: 5, start: "b1" }, "colour", ["b1"]],
    [{ width: 7, closed: true }, "colour", undefined],
    [{ width: 3 }, "disconnected", ["b2"]],
    [{ width: 4 }, "bottleneck", ["b2", "c2", "b3", "c3"]],
    [{ width: 3, height: 6 }, "bottleneck", ["a3", "b3", "c3", "a4", "b4", "c4"]],
    [{ width: 4, height: 8, closed: true }, "bottleneck", expect.any(Array)],
    [{ width: 16, height: 4, start: "g2" }, "bottleneck", expect.arrayContaining(["g2"])],
    [{ width: 3, height: 7, start: "b4" }, "forced", ["a4", "b4", "c4"]],
    [{ width: 3, height: 8, closed: true }, "forced", ["a3", "c3", "a6", "c6"]],
    [{ width: 4, start: "a1" }, "bottleneck", ["b2", "c2", "b3", "c3"]],
    [{ width: 4, height: 8, start: "a1", end: "b1" }, "bottleneck", ["b1"]],
    [{ width: 3, height: 8, start: "b3" }, "exhausted", undefined],
    [{ holes: ["b3", "e5"], closed: true }, "dead-end", ["a1"]],
    [{ start: "a1", end: "a2", closed: true }, "ends", ["a1", "a2"]],
    [{ moves: ["a1", "b3", "c5"], end: "b3" }, "ends", ["b3"]],
    [{ width: 1, closed: true }, "too-small", undefined],
  ])("proves %j impossible: %s", (problem, code, squares) => {
    const reason = { code, message: expect.any(String), squares };
    expect(findTour(problem, { engine })).toEqual({ status: "impossible", reason });
  });

  it("agrees with the reference on every kind of problem", () =>
    forAll(problems(boards(16)), 1500, (problem) => {
      const tours = allTours(problem);
      const result = findTour(problem, { engine });
      if (tours.length > 0) expect(tours).toContainEqual(result.tour?.squares);
      else expect(result.status).toBe("impossible");
    }));

  it("decides the positions that defeat depth-first search", () => {
    for (const { moves, bestScore } of [...casesOf("positions"), ...casesOf("hard-positions")]) {
      const result = findTour({ moves: moves.split(" ") }, { engine });
      if (bestScore > 0) expect(result.status).toBe("impossible");
      else expect(result.tour.squares.join(" ").startsWith(moves) && verifyTour(result.tour).complete).toBe(true);
    }
  });

  it("says unknown, not impossible, when it has no time", () => {
    expect(findTour({ width: 3, height: 8, start: "b3" }, { engine, timeoutMs: 0 })).toEqual({ status: "unknown" });
    expect(findTour({ width: 5, start: "b1" }, { engine, timeoutMs: 0 }).reason.code).toBe("colour");
  });

  it("takes a small shape on a large board", () => {
    const shape = new Set(squaresOf({ width: 5, height: 6 }).map((square) => square[0] + (Number(square[1]) + 14)));
    const board = { width: 20, holes: squaresOf({ width: 20 }).filter((square) => !shape.has(square)) };
    const result = findTour({ ...board, closed: true }, { engine });
    expectTour(result, board, "a15");
    expect(result.tour.indices).toBeInstanceOf(Uint16Array);
  });

  it("varies with the seed, and only with the seed", () => {
    const tourFor = (seed) => findTour({}, { engine, seed }).tour.squares.join();
    expect(new Set([0, 1, 2, 3, 2 ** 32, -1].map(tourFor)).size).toBe(6);
    expect(tourFor(undefined)).toBe(tourFor(0));
  });
});

it("gives a reason only where there is no tour", () =>
  forAll(problems(boards(14)), 3000, (problem) => {
    if (allTours(problem).length > 0) expect(findReason(toInstance(problem), new Budget())).toBeUndefined();
  }));

describe.each(ENGINES)("solveEveryStart on %s", (engine) => {
  it("agrees with the counts from each square", () => {
    for (const { width, height, directed } of casesOf("counts-by-start")) {
      const rows = solveEveryStart({ width, height }, { engine });
      expect(rows.map(({ start }) => start)).toEqual(squaresOf({ width, height }));
      for (const row of rows) {
        if (directed[row.start] === "0") expect(row.status).toBe("impossible");
        else expectTour(row, { width, height }, row.start);
      }
    }
  });

  it("agrees with the reference on every kind of problem", () =>
    forAll(problems(boards(14)), 300, (problem) => {
      const rows = solveEveryStart(problem, { engine });
      const fixed = problem.start ?? problem.knight ?? problem.moves?.[0];
      expect(rows.map(({ start }) => start)).toEqual(fixed ? [fixed] : squaresOf(problem));
      for (const { start, status, tour } of rows) {
        const tours = allTours({ ...problem, start });
        expect(status).toBe(tours.length > 0 ? "found" : "impossible");
        if (tour) expect(tours).toContainEqual(tour.squares);
      }
    }));

  it.each([5, 6])("leaves the tours out on request, for a side of %i", (width) => {
    const verdicts = solveEveryStart({ width }, { engine }).map(({ tour: _, ...row }) => row);
    expect(solveEveryStart({ width }, { engine, tours: false })).toStrictEqual(verdicts);
  });
});
