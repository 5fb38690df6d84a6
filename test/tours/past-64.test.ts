import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { countTours, enumerateBatches, enumerateTours, findTour } from "../../src/index.js";
import { toInstance } from "../../src/problem/check.js";
import { windowedMeetInTheMiddle } from "../../src/solvers/meet-in-the-middle/list-by-window.js";
import { boards, forAll, problems, withConstraints } from "../support/arbitraries.js";
import { ENGINES, refusal } from "../support/cases.js";
import { assertMeets, roller } from "../support/large.js";
import { countListed, fingerprint, listBy, TREE } from "../support/listing.js";
import { allTours, classOf, drawingOf } from "../support/reference.js";

const byTree = (problem, options) => listBy(TREE, problem, options).map(String).sort();

const notTiny = (most) => problems(boards(most)).filter((problem) => toInstance(problem).graph.vertexCount >= 4);

describe("the search tree, on small boards", () => {
  it("lists what the reference does", () =>
    forAll(notTiny(16), 600, (problem) => {
      expect(byTree(problem)).toEqual(allTours(problem).map(String).sort());
    }));

  it("lists as many drawings and classes as bitboards do, whole and in shards", () =>
    forAll(notTiny(22), 300, (problem) => {
      for (const options of [{ undirected: true }, { undirected: true, upToSymmetry: true }]) {
        const whole = byTree(problem, options);
        const parts = [0, 1, 2].flatMap((index) => byTree(problem, { ...options, shard: { index, count: 3 } }));
        expect([new Set(whole).size, parts.length]).toEqual(Array(2).fill(countListed(problem, options)));
      }
    }));

  it.each([
    [{ width: 5 }, 112],
    [{ width: 6, closed: true }, 1245],
  ])("finds on %j its %i classes", (problem, classes) => {
    expect(byTree(problem, { undirected: true, upToSymmetry: true }).length).toBe(classes);
  });

  it("puts each tour in one shard, and none is far from even", () => {
    const problem = { width: 3, height: 14, closed: true };
    const parts = [0, 1, 2, 3, 4].map((index) => byTree(problem, { shard: { index, count: 5 } }));
    expect(parts.flat().sort()).toEqual(byTree(problem));
    expect(Math.max(...parts.map(({ length }) => length))).toBeLessThan(
      2 * Math.min(...parts.map(({ length }) => length)),
    );
  });
});

describe.each(ENGINES)("a window on %s, on small boards", (engine) => {
  /** Any squares but the anchor, in any order, with any core. */
  const byWindow = (seed) => ({
    split(instance, request) {
      const roll = roller(seed);
      const shuffled = instance.graph
        .vertices()
        .filter((square) => square !== instance.anchor)
        .map((square) => [roll(100), square])
        .sort((a, b) => a[0] - b[0]);
      const squares = shuffled.slice(roll(Math.min(6, shuffled.length - 1))).map(([, square]) => square);
      return [windowedMeetInTheMiddle.restore(instance, request, { squares, coreSize: roll(squares.length) })];
    },
  });

  it("lists what the reference does, whole, in shards and up to symmetry", () =>
    forAll(fc.tuple(fc.oneof(notTiny(18), withConstraints(notTiny(18))), fc.nat()), 300, ([problem, seed]) => {
      const tours = allTours(problem);
      const list = (options) => listBy(byWindow(seed), problem, { engine, ...options });
      const inShards = (options) => [0, 1].flatMap((index) => list({ ...options, shard: { index, count: 2 } }));
      const classes = (some) => some.map((tour) => classOf(tour, problem)).sort();
      expect(list().map(String).sort()).toEqual(tours.map(String).sort());
      if (tours.length === 0) return;
      expect(inShards().map(String).sort()).toEqual(tours.map(String).sort());
      expect(classes(list({ upToSymmetry: true }))).toEqual([...new Set(classes(tours))]);
    }));

  it.each([
    [{ width: 5 }, 112],
    [{ width: 6, closed: true }, 1245],
  ])("keeps on %j the %i tours that any other lister does", (problem, classes) => {
    const kept = listBy(byWindow(5), problem, { engine, upToSymmetry: true });
    const others = Array.from(enumerateTours(problem, { engine, upToSymmetry: true }), ({ squares }) => squares);
    const drawings = (tours) => tours.map((tour) => drawingOf(tour, problem.closed)).sort();
    expect(drawings(kept)).toEqual(drawings(others));
    expect(kept).toHaveLength(classes);
  });
});

describe.each(ENGINES)("listing past 64 squares on %s", (engine) => {
  it.each([
    [{ width: 3, height: 30 }, {}],
    [{ width: 5, height: 14, closed: true }, { upToSymmetry: true }],
    [{ width: 20, start: "j10", end: "a2" }, { shard: { index: 777, count: 1_000_000 } }],
  ])("gives different tours of %j with %j", (problem, options) => {
    const tours = [...enumerateTours(problem, { engine, limit: 500, ...options })];
    for (const { indices } of tours) assertMeets(indices, problem);
    expect(new Set(tours.map(({ indices }) => String(indices))).size).toBe(500);
  });

  it("lists as many as are counted", async () => {
    const holes = ["a6", "c6", "c7", "c11", "a13", "b15", "b16", "b17"];
    const problem = { width: 3, height: 25, holes, start: "a1" };
    const { directed } = await countTours(problem, { engine });
    expect([BigInt(countListed(problem, { engine })), directed > 0n]).toEqual([directed, true]);
    const shards = [0, 1, 2].map((index) => ({ engine, shard: { index, count: 3 } }));
    expect(fingerprint(problem, shards)).toEqual(fingerprint(problem, [{ engine, strategy: "search" }]));
  });

  it.each([10, 20])("has no tour in two shards of a side of %i", (width) => {
    const tours = [0, 1, 500, 999].flatMap((index) => [
      ...enumerateTours({ width, closed: true }, { engine, limit: 300, shard: { index, count: 1000 } }),
    ]);
    expect(new Set(tours.map(({ indices }) => String(indices))).size).toBe(1200);
  });

  it("is not spoilt by a caller who writes over a batch", () => {
    for (const problem of [
      { width: 12 },
      { width: 20, closed: true },
      { moves: ["a1", "b3"] },
      { width: 5, start: "a1" },
    ]) {
      const [clean, scribbled] = [false, true].map((scribbles) =>
        Array.from(enumerateBatches(problem, { engine, limit: 10_000 }), ({ indices }) => {
          const sum = indices.reduce((hash, index) => (31 * hash + index) | 0, 0);
          if (scribbles) indices.fill(7);
          return sum;
        }),
      );
      expect(scribbled).toEqual(clean);
    }
  });

  it("ends at once where there is no tour, and otherwise at its timeout", () => {
    expect(countListed({ width: 4, height: 100, closed: true }, { engine })).toBe(0);
    expect(() => countListed({ width: 12 }, { engine, timeoutMs: 20 })).toThrow(refusal("timeout"));
  });

  it("states its limits", () => {
    expect(() => enumerateBatches({ width: 101 }, { engine })).toThrow(refusal("too-large", /10,000/));
    const moves = findTour({ width: 101 }).tour.squares.slice(0, 400);
    expect(countListed({ width: 101, moves }, { engine, limit: 1 })).toBe(1);
  });
});
