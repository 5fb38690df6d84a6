import { describe, expect, it } from "vitest";
import { countTours, enumerateTours, measureTour } from "../../src/index.js";
import { takeCensus } from "../../src/node.js";
import { boards, forAll, problems } from "../support/arbitraries.js";
import { casesOf, ENGINES, published } from "../support/cases.js";
import { countsOf, PROPERTIES, tallyOf } from "../support/census.js";

describe.each(ENGINES)("a census on %s", (engine) => {
  it("totals closed 6x8 on threads, and finds its classes", async () => {
    const problem = { width: 6, height: 8, closed: true };
    const census = await takeCensus(problem, { engine, by: "symmetry" });
    expect(census.total).toBe(published("closed 6x8"));
    const { none, "half-turn": half } = countsOf(census);
    expect(countsOf(await takeCensus(problem, { engine, by: "symmetry", upToSymmetry: true }))).toEqual({
      none: none / 4n,
      "half-turn": half / 2n,
    });
  });

  it.each([{ width: 6 }, { width: 5, height: 8, start: "a1" }, { width: 6, height: 7, closed: true, end: "c3" }])(
    "agrees with countTours for each pair of ends of %o",
    async (problem) => {
      const { total, rows } = await takeCensus(problem, { engine, by: "ends", shards: 200 });
      expect(total).toBe((await countTours(problem)).undirected);
      for (const { value, count } of rows) {
        const [start, end] = value.split("-");
        expect(count).toBe((await countTours({ ...problem, start, end })).undirected);
      }
    },
  );

  it("totals as the count does, on random problems that are cut finely", () =>
    forAll(problems(boards(40, 7)), 60, async (problem) => {
      const { directed, undirected } = await countTours(problem);
      if (directed > 20_000_000n) return;
      expect((await takeCensus(problem, { engine, by: "symmetry", shards: 50 })).total).toBe(undirected);
      expect((await takeCensus(problem, { engine, by: "ends", shards: 7, directed: true })).total).toBe(directed);
    }));

  it.each([
    { width: 6, closed: true },
    { width: 5, height: 6 },
    { width: 12, height: 3, closed: true },
  ])("counts the crossings of %o as the reference does", async (problem) => {
    const tours = Array.from(enumerateTours(problem, { undirected: true }), ({ squares }) => squares);
    expect(countsOf(await takeCensus(problem, { engine, by: "crossings" }))).toEqual(
      tallyOf(tours, (tour) => PROPERTIES.crossings(tour, problem)),
    );
  });
});

it("totals as the count does past 64 squares", async () => {
  const problem = { width: 3, height: 24, closed: true, holes: ["a8", "b6", "c18", "a17", "b20", "a10"] };
  const { undirected } = await countTours(problem);
  expect(undirected).toBeGreaterThan(1000n);
  expect((await takeCensus(problem, { by: "crossings" })).total).toBe(undirected);
});

it("counts a census by symmetry whose frontier is wide", async () => {
  const { problem, undirected } = casesOf("wide-counts")[0];
  const { total, rows } = await takeCensus(problem, { by: "symmetry" });
  expect(String(total)).toBe(undirected);
  for (const { value, example } of rows) expect(measureTour(example).symmetry).toBe(value);
});
