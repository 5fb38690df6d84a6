// The branching search where small boards do not take it: its rescues, its largest endgames, and hubs of many edges.
import { describe, expect, it } from "vitest";
import { mixedProblem } from "../../bench/mixed-problems.js";
import { countTours, enumerateTours, findTour, squareName, verifyTour } from "../../src/index.js";
import { toInstance } from "../../src/problem/check.js";
import { Budget } from "../../src/runtime/budget.js";
import { listerFor, listTours } from "../../src/tours/listers.js";
import { ENGINES } from "../support/cases.js";
import { share } from "../support/depth.js";
import { countListed, fingerprint } from "../support/listing.js";

const search = { strategy: "search", undirected: true };

function solvable(count, least, most) {
  const problems = [];
  for (let seed = 0; problems.length < count; seed++) {
    const problem = mixedProblem(seed, least, most);
    if (findTour(problem, { timeoutMs: 100 }).status === "found") problems.push(problem);
  }
  return problems;
}

/** How many slices a listing yields before its first tour. */
function slicesToFirst(problem) {
  let slices = 0;
  for (const { count } of listTours(toInstance(problem), { undirected: false }, new Budget({ timeoutMs: 20_000 }))) {
    if (count > 0) break;
    slices++;
  }
  return slices;
}

describe("the branching search", () => {
  it.each(ENGINES)("lists the zebra's 80,320 closed tours of 10x10 on %s, each once", (engine) => {
    const tours = [...enumerateTours({ width: 10, leaper: "zebra", closed: true }, { engine, undirected: true })];
    expect(new Set(tours.map(({ indices }) => String.fromCharCode(...indices))).size).toBe(80_320);
    expect(tours).toHaveLength(80_320);
  });

  it("gives legal tours of mixed problems, in the same order on both engines", () => {
    for (const problem of solvable(share(300), 20, 300)) {
      const [wasm, ts] = ENGINES.map((engine) => fingerprint(problem, [{ ...search, engine, limit: 5000 }], true));
      expect(ts, JSON.stringify(problem)).toEqual(wasm);
      const tours = [...enumerateTours(problem, { strategy: "search", limit: 40 })];
      expect(new Set(tours.map(({ indices }) => String(indices))).size).toBe(tours.length);
      for (const tour of tours) expect(verifyTour(tour, problem).complete).toBe(true);
    }
  });

  // biome-ignore format: a problem a line
  it.each([
    { width: 4, height: 9 },
    { width: 4, height: 9, surface: "cylinder", start: "b5", holes: ["a1", "a2", "c4", "d8", "b9"] },
    { width: 5, height: 18, closed: true, holes: "a11 b4 b5 b6 b11 b12 c9 c16 d11 d13 e4 e5".split(" ") },
    { width: 3, height: 16, holes: ["b8"], end: "a1" },
  ])("loses no tour of %j to its rescues, whole or in shards", async (problem) => {
    const { undirected } = await countTours(problem, { strategy: "sweep" });
    const shards = [0, 1, 2].map((index) => ({ ...search, shard: { index, count: 3 } }));
    const whole = fingerprint(problem, [search]);
    expect(BigInt(whole.count)).toBe(undirected);
    expect(fingerprint(problem, shards)).toEqual(whole);
  });

  const joined = (height, isEdge) => {
    const names = Array.from({ length: height }, (_, at) => squareName(at, { width: 1, height }));
    const links = names.flatMap((from, a) => names.flatMap((to, b) => (a < b && isEdge(a, b) ? [[from, to]] : [])));
    return { width: 1, height, leaper: [], links, closed: true };
  };

  it.each(ENGINES)("lists the 9!/2 cycles of a complete graph on %s, whose endgames are too many to keep", (engine) =>
    expect(
      countListed(
        joined(10, () => true),
        { ...search, engine },
      ),
    ).toBe(181_440),
  );

  it.each(ENGINES)("lists the 30 cycles of a wheel with 30 spokes on %s", (engine) => {
    const wheel = joined(31, (a, b) => b === 30 || b === a + 1 || b === a + 29);
    expect(countListed(wheel, { ...search, engine })).toBe(30);
  });
});

describe("the first tour", () => {
  // biome-ignore format: a problem a line
  it.each([
    { width: 11, height: 12, closed: true, start: "e10" },
    { width: 8, height: 10, surface: "cylinder", closed: true },
    { width: 6, height: 9, surface: "cylinder", closed: true },
    { width: 4, height: 22, surface: "cylinder" },
    { width: 14, leaper: "zebra", closed: true },
  ])("of %j comes within a few slices", (problem) => expect(slicesToFirst(problem)).toBeLessThan(40));

  it("is right when one listing after another takes over the same kernel", () => {
    for (const problem of solvable(150, 20, 200)) {
      const [tour] = enumerateTours(problem, { strategy: "search", limit: 1 });
      expect(verifyTour(tour, problem).complete).toBe(true);
    }
  });

  it("of mixed problems comes within a few slices, by the same lister on both engines", () => {
    for (const problem of solvable(share(400), 40, 200)) {
      expect(slicesToFirst(problem), JSON.stringify(problem)).toBeLessThan(100);
      const [wasm, ts] = ENGINES.map((engine) => listerFor(toInstance(problem), { engine }).name);
      expect(ts).toBe(wasm);
    }
  });
});
