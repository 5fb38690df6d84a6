import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { enumerateBatches, enumerateTours, findTour, verifyTour } from "../../src/index.js";
import { boards, forAll, problems } from "../support/arbitraries.js";
import { casesOf, ENGINES, publishedCounts, refusal } from "../support/cases.js";
import { halfOf, IS_LONG, share } from "../support/depth.js";
import { classPrint, countListed, fingerprint } from "../support/listing.js";
import { allTours, classOf, squaresOf } from "../support/reference.js";

const list = (problem, options) => Array.from(enumerateTours(problem, options), ({ squares }) => squares);
const sorted = (tours) => tours.map((tour) => tour.join(" ")).sort();
const shardsOf = (count) => Array.from({ length: count }, (_, index) => ({ index, count }));

describe.each(ENGINES)("the join on %s", (engine) => {
  const join = { engine, strategy: "join" };

  it("gives the reference's tours for every kind of problem, whole and in shards", () =>
    forAll(fc.tuple(problems(boards(18)), fc.integer({ min: 2, max: 4 })), 250, ([problem, count]) => {
      const tours = sorted(allTours(problem));
      expect(sorted(list(problem, join))).toEqual(tours);
      if (tours.length > 0)
        expect(sorted(shardsOf(count).flatMap((shard) => list(problem, { engine, shard })))).toEqual(tours);
    }));

  it("gives the search's tours on larger boards with holes, whole and in shards", () => {
    const cases = casesOf("counts-with-holes").filter(({ directed }) => directed > 0 && directed < 80_000);
    for (const { problem, directed } of halfOf(cases, engine)) {
      const expected = fingerprint(problem, [{ engine, strategy: "search" }]);
      expect(expected.count).toBe(Number(directed));
      expect(fingerprint(problem, [join])).toEqual(expected);
      expect(
        fingerprint(
          problem,
          shardsOf(2).map((shard) => ({ engine, shard })),
        ),
      ).toEqual(expected);
    }
  });

  it.each(
    halfOf(
      [
        { width: 6, closed: true },
        { width: 6, closed: true, start: "c3" },
        { width: 6, closed: true, end: "e2" },
        { width: 6, closed: true, moves: ["c3", "e4"] },
        { width: 7, holes: ["c3", "e3", "c5", "e5", "d4", "d1", "a4", "g4", "d7"], closed: true },
        { width: 14, height: 3, closed: true },
        { width: 6, height: 8, closed: true, holes: ["c3", "d3"] },
        {
          width: 6,
          height: 7,
          closed: true,
          require: [
            ["c3", "d5"],
            ["d3", "c5"],
          ],
          forbid: [
            ["b2", "c4"],
            ["e2", "d4"],
          ],
        },
        { width: 3, height: 13 },
        { width: 5, height: 7, start: "c1", end: "c7" },
        { moves: findTour().tour.squares.slice(0, 22) },
        {
          width: 20,
          holes: squaresOf({ width: 20 }).filter((square) => !/^[k-p]1[4-9]$/.test(square)),
          closed: true,
          end: "m15",
        },
        {
          width: 20,
          holes: squaresOf({ width: 20 }).filter((square) => !/^[k-o]1[4-9]$/.test(square)),
          moves: ["k14", "l16"],
        },
      ],
      engine,
    ),
  )("gives the search's tours for case %#, directed and undirected", (problem) => {
    expect(fingerprint(problem, [join])).toEqual(fingerprint(problem, [{ engine, strategy: "search" }]));
    const drawings = (strategy) => fingerprint(problem, [{ engine, strategy, undirected: true }]).drawings;
    expect(drawings("join")).toBe(drawings("search"));
  });

  it.each(
    halfOf(
      publishedCounts.filter(({ name }) => /^(closed (6x7|3x20)|open 4x11) /.test(name)),
      engine,
    ),
  )("lists $name", ({ problem, count }) => {
    expect(countListed(problem, { engine, undirected: true })).toBe(Number(count));
  });

  it("delivers legal, distinct tours of the chessboard, from any shard", () => {
    for (const problem of [
      {},
      { closed: true },
      { start: "a1" },
      { closed: true, end: "d4" },
      { moves: ["g1", "f3"], end: "h1" },
    ]) {
      for (const shard of [undefined, { index: 999_999, count: 1_000_000 }]) {
        const tours = [...enumerateTours(problem, { engine, shard, limit: 3000 })];
        expect(new Set(tours.map(({ indices }) => indices.join())).size).toBe(3000);
        expect(tours.every((tour) => verifyTour(tour).complete && (tour.closed || !problem.closed))).toBe(true);
        if (problem.end) expect(new Set(tours.map(({ squares }) => squares[63]))).toEqual(new Set([problem.end]));
      }
    }
  });

  it("keeps one tour of each class", async () => {
    expect(list({ width: 6, closed: true }, { engine, upToSymmetry: true })).toHaveLength(1245);
    expect(list({ width: 6, closed: true }, { ...join, upToSymmetry: true })).toHaveLength(1245);
    expect(shardsOf(3).flatMap((shard) => list({ width: 5 }, { engine, shard, upToSymmetry: true }))).toHaveLength(112);
    await forAll(problems(boards(17)), 600, (problem) => {
      const classes = (tours) => tours.map((tour) => classOf(tour, problem)).sort();
      expect(classes(list(problem, { engine, upToSymmetry: true }))).toEqual([...new Set(classes(allTours(problem)))]);
    });
  });

  it.runIf(IS_LONG || engine === "wasm")(
    "keeps one loop of each class where the join chooses it, the same whole and in shards",
    () => {
      const holes = "a1 d1 e1 h1 a4 d4 e4 h4 a5 d5 e5 h5 a8 d8 e8 h8".split(" ");
      const problem = { width: 8, height: 8, holes, closed: true };
      const options = { engine, upToSymmetry: true };
      const { count, drawings } = classPrint(problem, { ...options, strategy: "search" });
      expect(classPrint(problem, options)).toEqual({ count, drawings, firsts: new Set([1]) });
      const shards = shardsOf(3).map((shard) => ({ ...options, shard }));
      expect(fingerprint(problem, shards)).toEqual(fingerprint(problem, [options]));
      expect(countListed({ width: 6, height: 7, closed: true }, options)).toBe(267_183);
    },
  );

  it("interleaves two listings", () => {
    const [a, b] = [{ closed: true }, { width: 7 }].map((problem) => enumerateBatches(problem, join));
    const { indices } = a.next().value;
    const copy = indices.slice();
    for (let step = 0; step < 5; step++) b.next();
    expect(indices).toEqual(copy);
  });
});

describe("shards", () => {
  it("are the same on both engines, in the same order", () => {
    for (const problem of [{ closed: true }, { width: 7, start: "a1" }, { width: 4, height: 12 }]) {
      const [wasm, ts] = ENGINES.map((engine) =>
        fingerprint(problem, [{ engine, shard: { index: 417, count: 1000 }, limit: share(500_000) }], true),
      );
      expect(ts).toEqual(wasm);
    }
  });

  it("are complete and roughly even", () => {
    const counts = shardsOf(12).map((shard) =>
      countListed({ width: 6, height: 7, closed: true }, { shard, undirected: true }),
    );
    expect(counts.reduce((sum, count) => sum + count)).toBe(1_067_638);
    expect(Math.max(...counts) / Math.min(...counts)).toBeLessThan(2);
  });

  it.each([
    { index: 3, count: 3 },
    { index: -1, count: 3 },
    { index: 0, count: 0 },
    { index: 0, count: 1_000_001 },
    { index: 0.5, count: 2 },
    "1/2",
  ])("refuse %j", (shard) => expect(() => enumerateTours({}, { shard })).toThrow(refusal("bad-option", /shard/)));
});
