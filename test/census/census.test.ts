import { describe, expect, it } from "vitest";
import { Tally } from "../../src/census/tally.js";
import { countTours, enumerateTours, KnightwiseError, verifyTour } from "../../src/index.js";
import { divide } from "../../src/node/census/division.js";
import { tallyShard } from "../../src/node/census/shard-task.js";
import { takeCensus } from "../../src/node.js";
import { toInstance } from "../../src/problem/check.js";
import { toPlainProblem } from "../../src/problem/plain-problem.js";
import { Job } from "../../src/runtime/job.js";
import { boards, forAll, problems } from "../support/arbitraries.js";
import { ENGINES, refusal } from "../support/cases.js";
import { countsOf, PROPERTIES, shape, tallyOf } from "../support/census.js";
import { scratchFile } from "../support/processes.js";
import { allTours } from "../support/reference.js";

const CLOSED_6X6 = { width: 6, closed: true };

/** Every shard of a directed census, without the cost of a thread. */
async function tallyShards(given, by, wanted, engine) {
  const question = { problem: toPlainProblem(toInstance(given)), by, tours: "directed" };
  const shards = await divide(question, wanted, new Job({}));
  const tally = new Tally();
  for (let index = 0; index < shards.count; index++)
    tally.add(tallyShard(shards.taskFor(index), { engine, room: Infinity }));
  return Object.fromEntries(tally.toJSON().rows.map(([value, count]) => [value, BigInt(count)]));
}

async function expectAsReference(problem, engine, tours = allTours(problem)) {
  for (const [by, valueFor] of Object.entries(PROPERTIES)) {
    expect(await tallyShards(problem, by, 3, engine)).toEqual(tallyOf(tours, (tour) => valueFor(tour, problem)));
  }
}

describe.each(ENGINES)("a census on %s", (engine) => {
  it("sorts closed 6x6 by symmetry", async () => {
    const census = await takeCensus(CLOSED_6X6, { engine, by: "symmetry", shards: 10 });
    expect(census.total).toBe(9862n);
    expect(countsOf(census)).toEqual({ "quarter-turn": 10n, "half-turn": 68n, none: 9784n });
    for (const { value, example } of census.rows) {
      expect(verifyTour(example)).toEqual({ legal: true, complete: true, closed: true });
      expect(PROPERTIES.symmetry(example.squares, CLOSED_6X6)).toBe(value);
    }
  });

  it.each([{ width: 5 }, { width: 5, height: 6, closed: true }, { width: 4, height: 5, end: "a1" }])(
    "agrees with countTours for each pair of ends of %o",
    async (problem) => {
      const { total, rows } = await takeCensus(problem, { engine, by: "ends" });
      expect(total).toBe((await countTours(problem, { engine })).undirected);
      expect(rows.reduce((sum, { count }) => sum + count, 0n)).toBe(problem.closed ? 2n * total : total);
      for (const { value, count } of rows) {
        const [start, end] = value.split("-");
        expect(count).toBe((await countTours({ ...problem, start, end }, { engine })).undirected);
      }
    },
  );

  it("agrees with the reference on every kind of problem", () =>
    forAll(problems(boards(15, 5)), 100, (problem) => expectAsReference(problem, engine)));

  it.each([
    ["full", { width: 3, holes: ["b2"], closed: true }],
    ["both mirrors", { ...shape({ width: 5, height: 3 }, "a2 c1 e2 c3"), closed: true }],
    ["both diagonals", { ...shape({ width: 4 }, "a1 b3 d4 c2"), closed: true }],
    ["mirror", shape({ width: 3 }, "a1 b3 c1")],
    ["diagonal", shape({ width: 3 }, "b3 a1 c2")],
    ["half-turn", { width: 4, height: 3 }],
  ])("knows the symmetry %s", async (name, problem) => {
    expect(await tallyShards(problem, "symmetry", 1, engine)).toHaveProperty(name);
    await expectAsReference(problem, engine);
  });

  it("takes a board of more than 64 squares", async () => {
    const problem = { width: 3, height: 24, start: "a1", holes: ["b17", "a23", "a24", "b23", "c5", "b8"] };
    const tours = Array.from(enumerateTours(problem), ({ squares }) => squares);
    expect(tours.length).toBeGreaterThan(0);
    expect(BigInt(tours.length)).toBe((await countTours(problem)).directed);
    await expectAsReference(problem, engine, tours);
  });
});

describe("a census", () => {
  it("visits tours both ways, or one of each class", async () => {
    expect((await takeCensus({ width: 5 }, { by: "crossings", directed: true })).total).toBe(1728n);
    expect(countsOf(await takeCensus(CLOSED_6X6, { by: "symmetry", upToSymmetry: true, shards: 4 }))).toEqual({
      "quarter-turn": 5n,
      "half-turn": 17n,
      none: 1223n,
    });
  });

  it("takes a module's values, in order, and leaves out tours with none", async () => {
    const module = scratchFile(
      "last.mjs",
      `const values = { 0: "x10", 2: "x9", 4: 10, 6: 9, 8: true };
      export default ({ count, length, indices }, { width }) =>
        Array.from({ length: count }, (_, tour) => width === 5 && values[indices[(tour + 1) * length - 1]]);`,
    );
    const { total, rows } = await takeCensus({ width: 5, start: "c3" }, { module });
    expect(total).toBe(64n);
    expect(rows.map(({ value, count }) => [value, count])).toEqual([
      [10, 16n],
      ["x10", 16n],
    ]);
    const all = await takeCensus({ width: 5 }, { module, directed: true });
    expect(all.rows.map(({ value }) => value)).toEqual([true, 9, 10, "x9", "x10"]);
  });

  it.each([
    [{ width: 6, height: 7, closed: true }, { upToSymmetry: true }],
    [{ width: 6, closed: true }, { undirected: true }],
    [{ width: 5, height: 6 }, { upToSymmetry: true }],
  ])("shows a module the very tours that a listing of %o gives, however it is cut", async (problem, listing) => {
    const module = scratchFile(
      "ninth.mjs",
      "export default ({ count, length, indices }) => Array.from({ length: count }, (_, at) => indices[at * length + 8]);",
    );
    const listed = tallyOf([...enumerateTours(problem, listing)], ({ indices }) => indices[8]);
    expect(countsOf(await takeCensus(problem, { ...listing, module, shards: 9 }))).toEqual(listed);
  });

  it("takes a module that was compiled to CommonJS", async () => {
    const module = scratchFile("one.cjs", "exports.default = ({ count }) => Array(count).fill(1);");
    expect(countsOf(await takeCensus({ width: 5 }, { module }))).toEqual({ 1: 864n });
  });

  it("heeds its signal where even one tour is slow to find", async () => {
    const census = takeCensus({ width: 4, height: 2000 }, { by: "ends", signal: AbortSignal.timeout(100) });
    await expect(census).rejects.toEqual(refusal("aborted"));
  });

  it.each([
    ["export default (", /does not load/],
    ["export default async () => [];", /cannot be async/],
    ["export const sort = () => [];", /export a function by default/],
    ["export default () => { throw new Error('oops') };", /threw Error: oops/],
    ["export default () => [1];", /a value for each/],
    ["export default ({ count }) => Array(count).fill(NaN);", /finite numbers/],
    ["export default () => process.exit(7);", /ended its thread/],
  ])("reports the module %s", async (source, message) => {
    const module = scratchFile("bad.mjs", source);
    await expect(takeCensus({ width: 5 }, { module })).rejects.toEqual(refusal("bad-module", message));
  });

  it.each([
    [{}, {}, "bad-option"],
    [{}, { by: "colour" }, "bad-option"],
    [{}, { by: "ends", module: "a.mjs" }, "bad-option"],
    [{}, { by: "ends", upToSymmetry: true }, "bad-option"],
    [{}, { by: "ends", shards: 0 }, "bad-option"],
    [{}, { by: "ends", checkpoint: "" }, "bad-option"],
    [{}, { by: "ends", redis: "127.0.0.1" }, "bad-option"],
    [{}, { module: "missing.mjs" }, "bad-module"],
    [{}, { by: "ends", memoryLimitMb: 1 }, "too-large"],
    [{ width: 101 }, { by: "ends" }, "too-large"],
    [{ start: "z9" }, { by: "ends" }, "bad-square"],
  ])("refuses %o with %o", async (problem, options, code) => {
    const error = await takeCensus({ closed: true, ...problem }, options).catch((error) => error);
    expect(error).toBeInstanceOf(KnightwiseError);
    expect(error.code).toBe(code);
  });
});

it("refuses more values than fit in its memory", () => {
  const rows = Array.from({ length: 1000 }, (_, value) => [value, "1", [0]]);
  expect(() => new Tally(100_000).add({ tours: "1000", rows })).toThrow(refusal("too-large", /memory/));
});

it("adds all of a tally or none, when there are too many values", () => {
  const tally = new Tally();
  tally.add({ tours: "1", rows: [["a", "1", [0]]] });
  const rows = Array.from({ length: 100_000 }, (_, value) => [value, "1", [0]]);
  expect(() => tally.add({ tours: "100000", rows })).toThrow(refusal("too-large"));
  expect(tally.toJSON()).toEqual({ tours: "1", rows: [["a", "1", [0]]] });
});
