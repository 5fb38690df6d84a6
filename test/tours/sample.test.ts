import { describe, expect, it, onTestFinished, vi } from "vitest";
import { chance, tsAttempts } from "../../src/engine/ts/attempts.js";
import * as k from "../../src/index.js";
import { toInstance } from "../../src/problem/check.js";
import { Budget } from "../../src/runtime/budget.js";
import { Random } from "../../src/runtime/random.js";
import { planTables } from "../../src/solvers/sampling/by-tables.js";
import { layersOf, shapesOf } from "../../src/solvers/sampling/layers.js";
import { Pairer } from "../../src/solvers/sampling/paired-layers.js";
import { attemptPlanOf, pairingsOf, Rounds } from "../../src/solvers/sampling/rounds.js";
import { boards, forAll, problems, withClues, withConstraints } from "../support/arbitraries.js";
import { casesOf, published, refusal } from "../support/cases.js";
import { knightwise } from "../support/cli.js";
import { IS_LONG } from "../support/depth.js";
import { assertMeets } from "../support/large.js";
import { allTours } from "../support/reference.js";
import { countsAmong, expectFit } from "../support/statistics.js";
import { expectKnuthsShares, keysOf, SMALL } from "../support/uniform.js";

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

/** Rounds of `size` attempts through the tables with pairings, of which one in `stride` is kept. */
function pairedRounds(problem, stride, size) {
  const [instance, budget] = [toInstance(problem), new Budget()];
  const { plan } = planTables(instance, budget);
  const shapes = shapesOf(plan, budget);
  const pairer = new Pairer(plan, layersOf(shapes, budget), budget);
  const tableAt = pairer.pair(stride);
  const attempts = tsAttempts({ ...attemptPlanOf(plan, shapes), size }, pairingsOf(pairer, tableAt, size));
  return { plan, tableAt, rounds: new Rounds(instance, plan, attempts, tableAt) };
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
      const { plan, tableAt, rounds } = pairedRounds(problem, 1, 500);
      const layers = Array.from(plan.frontiers, (_, at) => tableAt(at));
      const count = Number((await k.countTours(problem)).undirected);
      const weight = layers.reduce((rest, { scale }) => rest / scale, layers[0].weights[0]);
      expect(weight / count).toBeGreaterThanOrEqual(1);
      expect(weight / count).toBeLessThan(1.0001);

      const [random, counts] = [new Random(3), new Map()];
      const directed = Number((await k.countTours(problem)).directed);
      for (let made = 0; made < 20 * directed; made += rounds.size) {
        const { length, indices } = rounds.draw(random, new Budget());
        for (let from = 0; from < indices.length; from += length) {
          const key = String(indices.subarray(from, from + length));
          counts.set(key, (counts.get(key) ?? 0) + 1);
        }
      }
      expect(counts.size).toBe(directed);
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

  it("draws the same from tables with pairings, however few of them are kept", () => {
    const [all, few] = [1, 7].map((stride) =>
      pairedRounds({ width: 3, height: 30 }, stride, 20).rounds.draw(new Random(1), new Budget()),
    );
    expect([few.count, few]).toEqual([20, all]);
  });

  it.runIf(IS_LONG)("gives one sequence for a seed in any memory that will do", () => {
    vi.spyOn(process.memoryUsage, "rss").mockReturnValue(0);
    onTestFinished(() => vi.restoreAllMocks());
    const pair = vi.spyOn(Pairer.prototype, "pair");
    const sample = (memoryLimitMb) =>
      keysOf(k.sampleTours({ width: 5, height: 60, closed: true }, { seed: 1, limit: 700, memoryLimitMb }));
    expect(sample(70)).toEqual(sample(1000));
    expect(pair.mock.calls.map(([stride]) => stride > 1)).toEqual([true, false]);
    expect(() => sample(44)).toThrow(refusal("too-large", /within 44 MB/));
  });

  it("draws from a listing where a graph without colours has few tours", () => {
    const problem = { width: 4, links: ["c4 d3", "d3 a1", "a3 c4", "b2 c4"].map((link) => link.split(" ")), end: "d1" };
    expectFit(countsAmong(allTours(problem).map(String), keysOf(k.sampleTours(problem, { seed: 1, limit: 5000 }))));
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

  it("is a command, with the formats of tours", async () => {
    const tours = Array.from(
      k.sampleTours({ width: 5 }, { seed: 3, limit: 4 }),
      ({ squares }) => `${squares.join(" ")}\n`,
    );
    expect((await knightwise("sample --board 5 --seed 3 -n 4")).stdout).toBe(tours.join(""));
    expect((await knightwise("sample --board 5 -n 4 --format npy")).stdout).toMatch(/'shape': \(4, 25\)/);
    expect((await knightwise("sample --board 4 -n 4 --format npy")).stdout).toMatch(/'shape': \(0, 16\)/);
    expect(await knightwise("sample --format npy")).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/--limit/),
    });
    expect(await knightwise("sample --board 12 --format csv")).toMatchObject({ status: 3, stdout: "" });
  });
});

it("samples a small board with links, whose tables would be large, from its few tours", () => {
  const links = ["c4-d3", "d3-a1", "a3-c4", "b2-c4"].map((link) => link.split("-"));
  const sample = k.sampleTours({ width: 4, links, end: "d1" }, { limit: 5000, seed: 1, timeoutMs: 3000 });
  expect(new Set(keysOf(sample)).size).toBe(20);
});

it("draws the same from the tables on both engines", () => {
  for (const problem of [{ width: 6, height: 8, closed: true }, { width: 6, start: "b2" }, { width: 6 }]) {
    const [wasm, ts] = ["wasm", "ts"].map((engine) => keysOf(k.sampleTours(problem, { engine, limit: 1500, seed: 2 })));
    expect(ts).toEqual(wasm);
  }
});
