import { describe, expect, it } from "vitest";
import * as k from "../../src/index.js";
import { toInstance } from "../../src/problem/check.js";
import { Budget } from "../../src/runtime/budget.js";
import { Random } from "../../src/runtime/random.js";
import { Attempts } from "../../src/solvers/sampling/attempts.js";
import { planTables } from "../../src/solvers/sampling/by-tables.js";
import { layersOf } from "../../src/solvers/sampling/layers.js";
import { Pairer } from "../../src/solvers/sampling/paired-layers.js";
import { chance } from "../../src/solvers/sampling/weights.js";
import { boards, forAll, problems, withClues, withConstraints } from "../support/arbitraries.js";
import { casesOf, published, refusal } from "../support/cases.js";
import { knightwise } from "../support/cli.js";
import { IS_LONG } from "../support/depth.js";
import { assertMeets } from "../support/large.js";
import { allTours } from "../support/reference.js";
import { countsAmong, expectFit } from "../support/statistics.js";

const keysOf = (tours) => Array.from(tours, ({ squares }) => String(squares));
const bySeeds = (problem, count) => Array.from({ length: count }, (_, seed) => k.randomTour(problem, { seed }).tour);

const SMALL = [
  { width: 5 },
  { width: 4, height: 5 },
  { width: 3, height: 12, closed: true },
  { width: 6, holes: ["c3", "d3"], start: "a1" },
  { width: 6, closed: true, require: [["c3", "e4"]], end: "b2" },
  { width: 6, closed: true, moves: ["c3", "d5"] },
  { width: 5, height: 6, start: "a1", end: "b1", forbid: [["c3", "d5"]] },
];

/** Knuth's counts among the closed tours of 8x8. */
const NEVER_STRAIGHT = 196_464_725_912;
const SIXTEEN_OF_EACH_SLOPE = 103_361_177_080;

function expectKnuthsShares(tours) {
  const tallies = [0, 0];
  for (const { indices } of tours) {
    const leaps = Array.from(indices, (square, at) => indices[(at + 1) % 64] - square);
    tallies[0] += leaps.every((leap, at) => leap !== leaps[(at + 1) % 64]);
    tallies[1] += [6, 10, 15].every((slope) => leaps.filter((leap) => Math.abs(leap) === slope).length === 16);
  }
  for (const [at, count] of [NEVER_STRAIGHT, SIXTEEN_OF_EACH_SLOPE].entries()) {
    const share = count / Number(published("closed 8x8"));
    expectFit([tallies[at], tours.length - tallies[at]], [share, 1 - share]);
  }
}

async function expectCountedStarts(problem, tours) {
  const rows = (await k.countEveryStart(problem)).filter(({ count }) => count > 0n);
  const total = Number(rows.reduce((sum, { count }) => sum + count, 0n));
  const counts = countsAmong(
    rows.map(({ start }) => start),
    Array.from(tours, ({ squares }) => squares[0]),
  );
  expectFit(
    counts,
    rows.map(({ count }) => Number(count) / total),
  );
}

describe("sampleTours", () => {
  it.each([...SMALL, { width: 6, clues: { c3: 10, e5: 20, a2: 31 } }])("is uniform over the tours of %j", (problem) => {
    const all = keysOf(k.enumerateTours(problem));
    expectFit(countsAmong(all, keysOf(k.sampleTours(problem, { seed: 1, limit: 15 * all.length }))));
  });

  it("gives every tour of a problem and nothing else, or nothing if there is none", () =>
    forAll(withConstraints(problems(boards(16))), 600, (problem) => {
      const all = allTours(problem).map(String);
      const drawn = keysOf(k.sampleTours(problem, { seed: 2, limit: 20 * all.length + 1 }));
      expect([...new Set(drawn)].sort()).toEqual(all.sort());
    }));

  it("does so with clues", () =>
    forAll(withClues(problems(boards(14))), 150, (problem) => {
      const all = allTours(problem).map(String);
      expect([...new Set(keysOf(k.sampleTours(problem, { seed: 2, limit: 20 * all.length + 1 })))].sort()).toEqual(
        all.sort(),
      );
    }));

  it.each(SMALL.slice(1, IS_LONG ? undefined : 5))(
    "has tables with pairings that weigh just the tours of %j, and draw them evenly",
    async (problem) => {
      const budget = new Budget();
      const { plan } = planTables(toInstance(problem), budget);
      const pairer = new Pairer(plan, layersOf(plan, budget), budget);
      const layers = pairer.pair();
      const count = Number((await k.countTours(problem)).undirected);
      const weight = layers.reduce((rest, { scale }) => rest / scale, layers[0].weights[0]);
      expect(weight / count).toBeGreaterThanOrEqual(1);
      expect(weight / count).toBeLessThan(1.0001);

      const [attempts, random, counts] = [new Attempts(plan, layers, pairer), new Random(3), new Map()];
      const links = new Int32Array(2 * plan.network.degrees.length);
      for (let made = 0; made < 20 * count; made += attempts.size) {
        for (const attempt of attempts.round(random, budget)) {
          attempts.writeLinks(attempt, links);
          counts.set(String(links), (counts.get(String(links)) ?? 0) + 1);
        }
      }
      expect(counts.size).toBe(count);
      expectFit([...counts.values()]);
    },
  );

  it("settles a partly filled cell by every bit of its share", () => {
    const giving = (...words) => ({ next: () => words.shift() });
    const share = 2 ** -32 * 5.5;
    expect(
      [giving(4), giving(6), giving(5, 2 ** 31 - 1), giving(5, 2 ** 31)].map((bits) => chance(share, bits)),
    ).toEqual([true, false, true, false]);
  });

  it("agrees with Knuth's counts on closed 8x8", () => {
    expectKnuthsShares([...k.sampleTours({ closed: true }, { seed: 4, limit: IS_LONG ? 500_000 : 15_000 })]);
  });

  it.each([{ width: 6 }, { width: 4, height: 16 }])("agrees with the count from each start of %j", (problem) =>
    expectCountedStarts(problem, k.sampleTours(problem, { seed: 5, limit: 8000 })),
  );

  it.runIf(IS_LONG)("agrees with the count from each start of 8x8", () => {
    const { counts } = casesOf("counts-by-start-8x8")[0];
    const shares = k.legalMoves().map((_, square) => {
      const [near, far] = [square & 7, square >> 3].map((line) => Math.min(line, 7 - line)).sort();
      return Number(counts[`${"abcd"[far]}${near + 1}`]) / 2 / Number(published("open 8x8"));
    });
    const starts = Array.from(k.sampleTours({}, { seed: 6, limit: 200_000 }), ({ indices }) => indices[0]);
    expectFit(countsAmong([...shares.keys()], starts), shares);
  });

  it.runIf(IS_LONG).each([
    { width: 8, height: 10, closed: true },
    { width: 20, height: 6, holes: ["c3", "m4"], start: "a1", require: [["e2", "f4"]] },
    { width: 5, height: 100, closed: true, holes: ["c30", "c71"] },
    { width: 5, height: 100 },
    { width: 100, height: 5, start: "a1", end: "cv5" },
  ])("takes %j", (problem) => {
    const tours = [...k.sampleTours(problem, { seed: 7, limit: 3000 })];
    for (const { indices } of tours) assertMeets(indices, problem);
    expect(new Set(keysOf(tours)).size).toBe(3000);
  });

  it("gives one sequence for a seed, whatever the limit, the engine or the form", () => {
    const problem = { width: 6 };
    const tours = Array.from(k.sampleTours(problem, { seed: 9, limit: 900 }), ({ indices }) => [...indices]);
    const batches = Array.from(k.sampleBatches(problem, { seed: 9, limit: 700, engine: "ts" }), ({ indices }) => [
      ...indices,
    ]);
    expect(batches.flat()).toEqual(tours.slice(0, 700).flat());
    expect(keysOf(k.sampleTours(problem, { limit: 3 }))).not.toEqual(keysOf(k.sampleTours(problem, { limit: 3 })));
  });

  it("takes a wide board where constraints leave few tours", () => {
    const { squares } = k.randomTour({ width: 12 }, { seed: 1 }).tour;
    const require = squares.slice(1).flatMap((square, at) => (at % 12 < 9 ? [[squares[at], square]] : []));
    const problem = { width: 12, start: squares[0], end: squares[143], require };
    expect(keysOf(k.enumerateTours(problem))).toContain(keysOf(k.sampleTours(problem, { seed: 1, limit: 1 }))[0]);
  });

  it.each([
    [{ width: 12 }, {}, /any memory; randomTour/],
    [{}, { memoryLimitMb: 600 }, /within 600 MB of memory; randomTour/],
    [{ clues: { c3: 10, e5: 20 } }, {}, /too many tours.*randomTour/],
    [{ width: 201 }, {}, /at most 40,000/],
  ])("refuses %j with %j", (problem, options, message) => {
    expect(() => k.sampleTours(problem, options).next()).toThrow(refusal("too-large", message));
  });

  it("refuses the options of a listing, and can be stopped", () => {
    for (const option of [{ undirected: true }, { upToSymmetry: true }, { shard: { index: 0, count: 2 } }])
      expect(() => k.sampleTours({}, option)).toThrow(refusal("bad-option", /does not take/));
    expect(() => [...k.sampleBatches({ closed: true }, { timeoutMs: 20 })]).toThrow(refusal("timeout"));
    expect(() => [...k.sampleTours({ width: 5 }, { signal: AbortSignal.abort() })]).toThrow(refusal("aborted"));
    expect([...k.sampleTours({ width: 9, closed: true })]).toEqual([]);
  });

  it("is a command, with the formats of tours", () => {
    const tours = Array.from(
      k.sampleTours({ width: 5 }, { seed: 3, limit: 4 }),
      ({ squares }) => `${squares.join(" ")}\n`,
    );
    expect(knightwise("sample --board 5 --seed 3 -n 4").stdout).toBe(tours.join(""));
    expect(knightwise("sample --board 5 -n 4 --format npy").stdout).toMatch(/'shape': \(4, 25\)/);
    expect(knightwise("sample --board 4 -n 4 --format npy").stdout).toMatch(/'shape': \(0, 16\)/);
    expect(knightwise("sample --format npy")).toMatchObject({ status: 2, stderr: expect.stringMatching(/--limit/) });
    expect(knightwise("sample --board 12 --format csv")).toMatchObject({ status: 3, stdout: "" });
  });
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
    expect(new Set(keysOf(bySeeds({ width: 6 }, 20_000))).size).toBeGreaterThan(19_800);
  });

  it("agrees with Knuth's counts on closed 8x8", () => {
    expectKnuthsShares(bySeeds({ closed: true }, IS_LONG ? 200_000 : 6000));
  });

  it("picks evenly among the few tours that clues leave", () => {
    const problem = { width: 5, clues: { c3: 5, a1: 23 } };
    const all = keysOf(k.enumerateTours(problem));
    expectFit(countsAmong(all, keysOf(bySeeds(problem, 30 * all.length))));
  });

  it.each([
    { width: 100, closed: true },
    { width: 4, height: 150, start: "a1" },
    { width: 3, height: 2000 },
    { width: 31, holes: ["e5", "m20"], start: "c3", end: "y21", require: [["k10", "l12"]], forbid: [["d4", "f5"]] },
  ])("mixes every part of %j", (problem) => {
    const tours = bySeeds(problem, 2).map(({ indices }) => indices);
    for (const tour of tours) assertMeets(tour, problem);
    const movesOf = (tour) => Array.from(tour.subarray(1), (square, at) => [square, tour[at]].sort().join());
    const other = new Set(movesOf(tours[1]));
    const shared = movesOf(tours[0]).filter((move) => other.has(move)).length;
    expect(shared / other.size).toBeLessThan(problem.width < 5 ? 0.8 : 0.4);
  });

  it("repeats for a seed, differs without one, and has a limit", () => {
    expect(k.randomTour({}, { seed: 7, engine: "ts" })).toEqual(k.randomTour({}, { seed: 7 }));
    expect(k.randomTour().tour.squares).not.toEqual(k.randomTour().tour.squares);
    expect(k.randomTour({ start: "a1", end: "h8" }).reason.code).toBe("colour");
    expect(() => k.randomTour({ width: 201 })).toThrow(refusal("too-large", /at most 40,000/));
    expect(knightwise("tour --random --seed 7 --format list").stdout.trim()).toBe(
      k.randomTour({}, { seed: 7 }).tour.squares.join(" "),
    );
  });
});
