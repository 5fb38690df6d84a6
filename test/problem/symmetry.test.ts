import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  countEveryMove,
  countEveryStart,
  countTours,
  enumerateTours,
  findTour,
  legalMoves,
  makePuzzle,
  randomTour,
  sampleTours,
  solveEveryStart,
  solvePuzzle,
  verifyTour,
} from "../../src/index.js";
import { forAll, problems, symmetricBoards, withClues, withConstraints } from "../support/arbitraries.js";
import { casesOf, ENGINES } from "../support/cases.js";
import { tallyOf } from "../support/census.js";
import { halfOf, IS_LONG } from "../support/depth.js";
import { countListed } from "../support/listing.js";
import { allTours, classOf, drawingOf, hasSymmetry } from "../support/reference.js";
import { countsAmong, expectFit } from "../support/statistics.js";

const boards = symmetricBoards(6000);
const whole = fc.tuple(boards, fc.boolean()).map(([board, closed]) => ({ ...board, closed }));
const symmetricProblems = fc.oneof(
  whole,
  whole,
  problems(boards),
  withConstraints(whole),
  withClues(whole),
  withClues(withConstraints(problems(boards))),
);
const textsOf = (tours) => Array.from(tours, (tour) => String(tour.squares ?? tour)).sort();

describe.each(ENGINES)("on %s, against the reference", (engine) => {
  it("finds, lists, samples and counts symmetric tours", async () => {
    let solvable = 0;
    await forAll(symmetricProblems, IS_LONG ? 1500 : 400, async (problem) => {
      const tours = allTours(problem);
      const texts = textsOf(tours);
      const drawings = new Set(tours.map((tour) => drawingOf(tour, problem.closed)));
      const classes = new Set(tours.map((tour) => classOf(tour, problem)));
      solvable += Number(tours.length > 0);

      expect(textsOf(enumerateTours(problem, { engine }))).toEqual(texts);
      const shards = [0, 1, 2].flatMap((index) => [...enumerateTours(problem, { engine, shard: { index, count: 3 } })]);
      expect(textsOf(shards)).toEqual(texts);
      expect([...enumerateTours(problem, { engine, undirected: true })]).toHaveLength(drawings.size);
      expect([...enumerateTours(problem, { engine, upToSymmetry: true })]).toHaveLength(classes.size);
      for (const strategy of ["auto", "sweep"]) {
        expect(await countTours(problem, { engine, strategy, upToSymmetry: true })).toEqual({
          directed: BigInt(tours.length),
          undirected: BigInt(drawings.size),
          distinct: BigInt(classes.size),
        });
      }
      for (const find of [findTour, randomTour]) {
        const { status, tour } = find(problem, { engine, seed: 1 });
        expect(status).toBe(tours.length > 0 ? "found" : "impossible");
        if (tour) expect(texts).toContain(String(tour.squares));
      }
      const sample = textsOf(sampleTours(problem, { engine, seed: 1, limit: 12 * Math.min(tours.length, 8) + 1 }));
      expect(tours.length > 8 ? sample.filter((text) => !texts.includes(text)) : [...new Set(sample)]).toEqual(
        tours.length > 8 ? [] : texts,
      );
    });
    expect(solvable).toBeGreaterThan(4);
  });

  it("tallies them by start and by move, and counts the classes of any problem", async () => {
    const either = fc
      .tuple(symmetricProblems, fc.boolean())
      .map(([problem, keeps]) => (keeps ? problem : { ...problem, symmetry: undefined }));
    await forAll(either, IS_LONG ? 1000 : 100, async (problem) => {
      const tours = allTours(problem);
      const made = tours.flatMap((tour) => (tour.length > 1 ? drawingOf(tour, problem.closed).split(" ") : []));
      const uses = tallyOf(made, String);
      const classes = new Set(tours.map((tour) => classOf(tour, problem)));
      for (const strategy of ["auto", "sweep"]) {
        const rows = await countEveryMove(problem, { engine, strategy });
        expect(rows.map(({ count }) => Number(count))).toEqual(
          rows.map(({ move }) => Number(uses[drawingOf(move)] ?? 0)),
        );
        expect(rows.reduce((sum, { count }) => sum + Number(count), 0)).toBe(made.length);
        expect((await countTours(problem, { engine, strategy, upToSymmetry: true })).distinct).toBe(
          BigInt(classes.size),
        );
      }
      if (problem.closed && !problem.end) return;
      const from = (start) => tours.filter(([first]) => first === start).length;
      for (const { start, count } of await countEveryStart(problem, { engine }))
        expect(Number(count)).toBe(from(start));
      for (const { start, status } of solveEveryStart(problem, { engine }))
        expect(status).toBe(from(start) > 0 ? "found" : "impossible");
    });
  });
});

it("checks a tour's symmetry", () =>
  forAll(whole, 500, (problem) => {
    for (const tour of allTours({ ...problem, symmetry: undefined }).slice(0, 200))
      expect(verifyTour(tour, problem).legal).toBe(hasSymmetry(tour, problem));
  }));

it("allows only the moves that keep a symmetry within reach", () => {
  // The mirror image of b1-c3 is e1-d3, and that of c3-e2 is d3-b2, so d3 has both its moves.
  const position = { width: 6, height: 5, holes: ["a5", "f5"], moves: ["b1", "c3", "e2", "f4"], symmetry: "mirror" };
  expect(legalMoves({ ...position, symmetry: undefined })).toEqual(["d3", "d5"]);
  expect(legalMoves(position)).toEqual(["d5"]);
});

describe.each(ENGINES)("published figures on %s", (engine) => {
  const isLong = ({ distinct, undirected }) => distinct === "1658420855433" || undirected > 1e7;
  const cases = casesOf("symmetry").filter((figures) => (IS_LONG && engine === "wasm") || !isLong(figures));
  it.each(halfOf(cases, engine))("include $problem ($source)", async ({ problem, source: _, ...figures }) => {
    const counts = await countTours(problem, { engine, upToSymmetry: "distinct" in figures });
    for (const [kind, count] of Object.entries(figures)) expect(counts[kind]).toBe(BigInt(count));
    if (counts.directed < (IS_LONG ? 1e7 : 1e4)) expect(countListed(problem, { engine })).toBe(Number(counts.directed));
  });
});

describe("whole rectangles", () => {
  const sides = IS_LONG ? [3, 5, 6, 7, 8, 9, 10, 13, 14, 31, 50, 98, 99, 100] : [6, 7, 30];
  it.each(["half-turn", "quarter-turn", "mirror"])("are all settled for %s symmetry", (symmetry) => {
    let found = 0;
    for (const [width, height] of sides.flatMap((a) => sides.map((b) => [a, b]))) {
      for (const problem of [true, false].map((closed) => ({ width, height, closed, symmetry }))) {
        const { status, tour } = findTour(problem);
        expect(status).not.toBe("unknown");
        if (tour) expect(verifyTour(tour, problem).complete && ++found).toBeTruthy();
      }
    }
    expect(found).toBeGreaterThan(1);
  });

  it.each([
    [{ closed: true, symmetry: "diagonal" }, /leaves a1, b2, .* in place, but a symmetry of a loop leaves at most two/],
    [{ width: 12, closed: true, symmetry: "quarter-turn" }, /2 more than a multiple of 4/],
    [{ symmetry: "half-turn" }, /no move joins a square to its image/],
    [{ width: 5, start: "a1", end: "a5", symmetry: "half-turn" }, /does not take a1 to a5/],
    [{ width: 6, height: 7, symmetry: "quarter-turn" }, /needs a square board/],
    [{ width: 5, holes: ["a1"], symmetry: "half-turn" }, /takes a1 to e5/],
  ])("says why %j has no tour", (problem, message) => {
    expect(findTour(problem).reason).toMatchObject({ code: "symmetry", message: expect.stringMatching(message) });
  });
});

it.each([
  { width: 6, closed: true, symmetry: "half-turn" },
  { width: 3, height: 14, closed: true, symmetry: "half-turn" },
  { width: 4, leaper: "king", closed: true, symmetry: "mirror" },
])("samples %j evenly", (problem) => {
  const all = textsOf(enumerateTours(problem));
  expectFit(countsAmong(all, textsOf(sampleTours(problem, { seed: 1, limit: 15 * all.length }))));
});

it.each([
  [{ width: 6, closed: true, symmetry: "quarter-turn" }, "easy", /are 18 apart/],
  [{ width: 7, symmetry: "half-turn" }, "medium", /add up to 50/],
  [{ closed: true, symmetry: "half-turn" }, "expert", /are 32 apart/],
  [{ width: 6, height: 7, closed: true, symmetry: "half-turn" }, "hard", /goes on/],
])("makes a puzzle of %j that is %s", (problem, difficulty, message) => {
  const { puzzle, tour } = makePuzzle(problem, { seed: 1, difficulty });
  expect(textsOf(enumerateTours(puzzle))).toEqual([String(tour.squares)]);
  const { status, deductions } = solvePuzzle(puzzle);
  expect(status).toBe("unique");
  expect(deductions.map(({ step }) => tour.squares[step - 1])).toEqual(deductions.map(({ square }) => square));
  expect(deductions.some((deduction) => message.test(deduction.message))).toBe(true);
});

it.each([
  [{ symmetry: "half-turn" }, true],
  [{ width: 6, symmetry: "quarter-turn" }, true],
  [{ width: 3, height: 10, symmetry: "mirror" }, true],
  [{ symmetry: "mirror" }, false],
  [{ width: 4, symmetry: "half-turn" }, false],
])("says whether only a closed tour of %j can have its symmetry", (problem, isSo) => {
  expect(findTour({ ...problem, closed: true }).status === "found").toBe(isSo);
  expect(findTour(problem).reason.message.includes("only a closed tour can have this symmetry")).toBe(isSo);
});
